# The sanitizers take over the signals and the allocator, which these tests look at.
if(CLSL_SANITIZE)
  return()
endif()

include_directories(SYSTEM ${VULKAN_INCLUDE_DIR})
add_compile_definitions(_GNU_SOURCE)

clsl_c_test(embedded LIBRARIES clsl::clsl)
clsl_c_test(faults LIBRARIES clsl::clsl)
clsl_c_test(isolation LIBRARIES clsl::clsl m)
clsl_c_test(threads LIBRARIES clsl::clsl Threads::Threads)
clsl_c_test(scenes LIBRARIES clsl::clsl)
target_compile_definitions(test_library_scenes PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                                       BUILD_FOLDER="${PROJECT_BINARY_DIR}")
clsl_c_test(literals LIBRARIES clsl_library clsl_render ${VULKAN_LIBRARY})
clsl_c_test(leaks LIBRARIES clsl::clsl)
target_link_options(test_library_leaks PRIVATE -fsanitize=leak)
clsl_c_test(draws LIBRARIES clsl::clsl)
clsl_c_test(files LIBRARIES clsl::clsl)
target_compile_definitions(test_library_files PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                                      BUILD_FOLDER="${PROJECT_BINARY_DIR}")
clsl_c_test(memory LIBRARIES clsl::static)
clsl_lisp_test(header ARGUMENTS ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
clsl_c_test(recorded_draws LIBRARIES clsl::clsl ${VULKAN_LIBRARY})
clsl_c_test(renderer LIBRARIES clsl::clsl ${VULKAN_LIBRARY} Threads::Threads)
# The validation layer keeps some memory for each object that it has ever seen.
set_tests_properties(library/memory PROPERTIES ENVIRONMENT "CLSL_VALIDATE=0;${test_cache}")

# The examples check their own pixels.
add_subdirectory(${PROJECT_SOURCE_DIR}/demos/c ${PROJECT_BINARY_DIR}/demos/c)
function(example_test name)
  add_test(NAME library/example-${name} COMMAND ${ARGN})
  set_tests_properties(library/example-${name} PROPERTIES
                       ENVIRONMENT "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation;${test_cache}"
                       FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
endfunction()
foreach(example pixels renderer ahead engine)
  example_test(${example} ${example})
endforeach()
example_test(engine-without-bindless engine --no-bindless)
set_tests_properties(library/example-engine PROPERTIES SKIP_RETURN_CODE 77)
clsl_lisp_test(window DISPLAY ARGUMENTS $<TARGET_FILE:embedded>)
