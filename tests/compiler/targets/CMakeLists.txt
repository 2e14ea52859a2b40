# clsl with natives that put HLSL through glslang, and the result in a program.
add_executable(clsl_with_hlsl hlsl_natives.c)
target_link_libraries(clsl_with_hlsl PRIVATE clsl_host clsl_compiler clsl_ecl)

clsl_lisp_test(opengl DRAWS)
clsl_lisp_test(hlsl DRAWS PROGRAM clsl_with_hlsl)
clsl_lisp_test(older-vulkan DRAWS ARGUMENTS $<TARGET_FILE:validate_spirv>)
clsl_lisp_test(corpus PROGRAM clsl_with_hlsl)
clsl_lisp_test(bindings ARGUMENTS ${CMAKE_C_COMPILER})
clsl_lisp_test(refusals)
clsl_lisp_test(debug DRAWS ARGUMENTS $<TARGET_FILE:validate_spirv>)
