pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set_property(GLOBAL PROPERTY clsl_last_display 100)

# Neither clsl nor a driver is to leave anything in the user's own cache.
set(test_cache XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)

# clsl_lisp_test(NAME [DRAWS] [DISPLAY] [FILE file] [ARGUMENTS ...]) runs NAME.lisp, or the file, as
# the test FOLDER/NAME, in an empty folder of its own. DRAWS turns the validation layer on, and any
# message from it fails the test. DISPLAY also gives it an X server.
function(clsl_lisp_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "DRAWS;DISPLAY" "FILE" "ARGUMENTS")
  if(NOT test_FILE)
    set(test_FILE ${name}.lisp)
  endif()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  if(test_DISPLAY)
    # Two that start together and look from the same number would both take it.
    get_property(display GLOBAL PROPERTY clsl_last_display)
    math(EXPR display "${display} + 10")
    set_property(GLOBAL PROPERTY clsl_last_display ${display})
    set(launcher xvfb-run --auto-servernum --server-num=${display}
                 "--server-args=-screen 0 1280x1024x24")
  endif()
  add_test(NAME ${folder}/${name}
           COMMAND ${launcher} $<TARGET_FILE:clsl> run ${PROJECT_SOURCE_DIR}/tests/support/run.lisp
                   ${CMAKE_CURRENT_SOURCE_DIR}/${test_FILE} ${test_ARGUMENTS})
  set_tests_properties(${folder}/${name} PROPERTIES
                       TIMEOUT 300 SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "validation: ")
  set_property(TEST ${folder}/${name} PROPERTY ENVIRONMENT ${test_cache})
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
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(target test_${folder}_${name})
  add_executable(${target} ${name}.c ${test_SOURCES})
  target_link_libraries(${target} PRIVATE PkgConfig::CMOCKA ${test_LIBRARIES})
  add_test(NAME ${folder}/${name} COMMAND ${target})
  set_tests_properties(${folder}/${name} PROPERTIES
                       TIMEOUT 300 ENVIRONMENT "CLSL_VALIDATE=1;${test_cache}"
                       FAIL_REGULAR_EXPRESSION "validation: ")
  if(NOT TARGET test_${folder})
    add_custom_target(test_${folder})
  endif()
  add_dependencies(test_${folder} ${target})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
