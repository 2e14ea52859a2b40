clsl_lisp_test(uniformity)
clsl_lisp_test(wording)
clsl_lisp_test(blame DRAWS)
clsl_c_test(verify LIBRARIES clsl_compiler)
