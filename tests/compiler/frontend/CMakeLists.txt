foreach(name builtins control definitions evaluation floats lambda-lists limits loops numbers places
             prelude random redefinition types variables)
  clsl_lisp_test(${name} DRAWS)
endforeach()
clsl_lisp_test(integers DRAWS)
clsl_lisp_test(precise DRAWS)
clsl_lisp_test(pcg DRAWS ARGUMENTS $<TARGET_FILE:pcg_in_c>)
clsl_lisp_test(mistakes)
clsl_lisp_test(constants DRAWS)
