foreach(name probe divergence watch)
  clsl_lisp_test(${name} DRAWS)
endforeach()
clsl_lisp_test(window DISPLAY)
clsl_lisp_test(cases ARGUMENTS $<TARGET_FILE:validate_spirv>)
set_property(TEST inspect/probe inspect/divergence inspect/watch inspect/cases APPEND PROPERTY
             ENVIRONMENT CLSL_VERIFY_IR=1)
