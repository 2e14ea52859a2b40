clsl_lisp_test(spirv-cases ARGUMENTS $<TARGET_FILE:validate_spirv>)
clsl_lisp_test(spirv-forms ARGUMENTS $<TARGET_FILE:validate_spirv>)
clsl_lisp_test(spirv-code)
clsl_lisp_test(texture-arrays ARGUMENTS $<TARGET_FILE:validate_spirv>)
clsl_lisp_test(spirv-running DRAWS)
clsl_lisp_test(text)
clsl_lisp_test(glsl)
clsl_lisp_test(optimized DRAWS ARGUMENTS $<TARGET_FILE:validate_spirv>)
clsl_lisp_test(boolean-phis DRAWS)

# WGSL is judged by Tint and run by Dawn, both from the npm package webgpu. It is installed into the
# build folder by the first test that needs it, so that building clsl needs no network.
foreach(file IN ITEMS package.json package-lock.json tint.mjs dawn.mjs)
  configure_file(${PROJECT_SOURCE_DIR}/tests/support/webgpu/${file} ${file} COPYONLY)
endforeach()
add_test(NAME compiler/backend/install-webgpu
         COMMAND sh -c "cmp -s package-lock.json node_modules/.installed ||
                        { npm ci --no-audit --no-fund && cp package-lock.json node_modules/.installed; }")
set_tests_properties(compiler/backend/install-webgpu PROPERTIES FIXTURES_SETUP webgpu TIMEOUT 300)

foreach(test IN ITEMS wgsl wgsl-values wgsl-layout)
  clsl_lisp_test(${test} ARGUMENTS ${CMAKE_CURRENT_BINARY_DIR})
  set_tests_properties(compiler/backend/${test} PROPERTIES FIXTURES_REQUIRED webgpu)
endforeach()
