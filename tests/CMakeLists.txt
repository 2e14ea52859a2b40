pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(SPIRV_TOOLS REQUIRED IMPORTED_TARGET SPIRV-Tools)
find_library(VULKAN_LIBRARY vulkan HINTS $ENV{VULKAN_SDK}/lib REQUIRED)
set_property(GLOBAL PROPERTY clsl_last_display 100)

# Neither clsl nor a driver is to leave anything in the user's own cache, or reach the desktop.
set(test_cache XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
set(no_desktop DISPLAY= WAYLAND_DISPLAY=)

# A folder's tests are named after its path under this one.
macro(clsl_test_folder variable)
  file(RELATIVE_PATH ${variable} ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
endmacro()

# clsl_lisp_test(NAME [DRAWS] [DISPLAY] [FILE file] [ARGUMENTS ...]) runs NAME.lisp, or the file, as
# the test FOLDER/NAME, in an empty folder of its own, with the IR's verifier on. DRAWS turns the
# validation layer on, and any message from it fails the test. DISPLAY also gives it an X server.
# PROGRAM names a target to run it in place of clsl.
function(clsl_lisp_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "DRAWS;DISPLAY" "FILE;PROGRAM" "ARGUMENTS")
  if(NOT test_PROGRAM)
    set(test_PROGRAM clsl)
  endif()
  if(NOT test_FILE)
    set(test_FILE ${name}.lisp)
  endif()
  clsl_test_folder(folder)
  if(test_DISPLAY)
    # Two that start together and look from the same number would both take it.
    get_property(display GLOBAL PROPERTY clsl_last_display)
    math(EXPR display "${display} + 10")
    set_property(GLOBAL PROPERTY clsl_last_display ${display})
    set(launcher ${PROJECT_SOURCE_DIR}/tests/support/on-xvfb ${display})
  endif()
  add_test(NAME ${folder}/${name}
           COMMAND ${launcher} $<TARGET_FILE:${test_PROGRAM}> run
                   ${PROJECT_SOURCE_DIR}/tests/support/run.lisp
                   ${CMAKE_CURRENT_SOURCE_DIR}/${test_FILE} ${test_ARGUMENTS})
  set_tests_properties(${folder}/${name} PROPERTIES
                       TIMEOUT 300 SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "validation: ")
  set_property(TEST ${folder}/${name} PROPERTY ENVIRONMENT ${test_cache} ${no_desktop} CLSL_VERIFY_IR=1)
  if(test_DRAWS OR test_DISPLAY)
    set_property(TEST ${folder}/${name} APPEND PROPERTY ENVIRONMENT CLSL_VALIDATE=1)
  endif()
  if(CLSL_SANITIZE)
    # The collector must see every stack frame, and leaves what it has not finalized at exit.
    set_property(TEST ${folder}/${name} APPEND PROPERTY ENVIRONMENT
                 ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0)
  endif()
endfunction()

# clsl_c_test(NAME [SOURCES ...] [LIBRARIES ...]) builds NAME.c with cmocka, as the target
# test_FOLDER_NAME and the test FOLDER/NAME.
function(clsl_c_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  clsl_test_folder(folder)
  string(MAKE_C_IDENTIFIER test_${folder}_${name} target)
  add_executable(${target} ${name}.c ${test_SOURCES})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE PkgConfig::CMOCKA ${test_LIBRARIES})
  add_test(NAME ${folder}/${name} COMMAND ${target})
  set_tests_properties(${folder}/${name} PROPERTIES
                       TIMEOUT 300 ENVIRONMENT "CLSL_VALIDATE=1;${test_cache}"
                       FAIL_REGULAR_EXPRESSION "validation: ")
endfunction()

# Helpers and data are in support/ and cases/. The other folders are named as the source's are.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
