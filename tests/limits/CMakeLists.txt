clsl_lisp_test(documented)
clsl_lisp_test(forms DRAWS)
clsl_lisp_test(text)
