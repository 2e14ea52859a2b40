clsl_lisp_test(host ARGUMENTS ${PROJECT_BINARY_DIR}/lisp/)
