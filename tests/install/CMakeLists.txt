set(tools ${CMAKE_COMMAND} ${CMAKE_CPACK_COMMAND} ${CMAKE_C_COMPILER} ${PROJECT_BINARY_DIR})
if(CLSL_INSTALL AND PROJECT_IS_TOP_LEVEL AND NOT CLSL_SANITIZE)
  clsl_lisp_test(tree ARGUMENTS ${tools})
  clsl_lisp_test(package ARGUMENTS ${tools})
  # Both install from the build folder, and leave a list of files in it.
  set_tests_properties(install/tree install/package PROPERTIES RESOURCE_LOCK installing)
endif()
clsl_lisp_test(fetch ARGUMENTS ${tools})
set_tests_properties(install/fetch PROPERTIES TIMEOUT 900 COST 100)
