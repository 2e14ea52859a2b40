clsl_lisp_test(values DRAWS)
clsl_lisp_test(light DRAWS)
clsl_lisp_test(use)
