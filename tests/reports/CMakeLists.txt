clsl_lisp_test(wording)
