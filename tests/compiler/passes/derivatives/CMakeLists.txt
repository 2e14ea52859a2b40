foreach(name functions screen pictures)
  clsl_lisp_test(${name} DRAWS)
endforeach()
clsl_lisp_test(random)
clsl_lisp_test(rules)
clsl_lisp_test(reports)
clsl_lisp_test(remedy-wgsl FILE remedy.lisp
               ARGUMENTS $<TARGET_FILE:validate_spirv> ${PROJECT_BINARY_DIR}/tests/compiler/backend)
set_tests_properties(compiler/passes/derivatives/remedy-wgsl PROPERTIES FIXTURES_REQUIRED webgpu)
