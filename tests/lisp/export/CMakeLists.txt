# The browser is driven by an npm package that is installed with those that judge WGSL.
set(node_folder ${PROJECT_BINARY_DIR}/tests/compiler/backend)
configure_file(${PROJECT_SOURCE_DIR}/tests/support/webgpu/browser.mjs ${node_folder}/browser.mjs COPYONLY)

foreach(test IN ITEMS demos player)
  clsl_lisp_test(${test} DRAWS ARGUMENTS ${node_folder})
  set_tests_properties(lisp/export/${test} PROPERTIES FIXTURES_REQUIRED webgpu)
endforeach()
clsl_lisp_test(refusals DRAWS)
