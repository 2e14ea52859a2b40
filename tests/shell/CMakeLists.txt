clsl_lisp_test(host)
clsl_lisp_test(source)
clsl_lisp_test(command-line)
clsl_lisp_test(repl)
