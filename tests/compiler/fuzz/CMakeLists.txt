option(CLSL_FUZZ "Build fuzz_guided, which needs clang and its libFuzzer" OFF)
set(harness exercise.c forms.c host.c mutate.c)

add_executable(fuzz_round round.c ${harness})
target_link_libraries(fuzz_round PRIVATE clsl_compiler PkgConfig::SPIRV_TOOLS)

# Under the sanitizers, forms nested to the limit need more than the usual stack.
add_test(NAME compiler/fuzz
         COMMAND sh -c [[ulimit -s 65536 && rm -rf seeds && "$0" run "$2/seeds.lisp" seeds/ &&
                         "$1" 0 "$2"/regressions/* && "$1" 3000 seeds/*]]
                 $<TARGET_FILE:clsl> $<TARGET_FILE:fuzz_round> ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(compiler/fuzz PROPERTIES TIMEOUT 300 ENVIRONMENT
                     "LC_ALL=C;ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0")

# Every build compiles this, though only one with libFuzzer can link it.
add_library(fuzz_entries OBJECT guided.c)
target_include_directories(fuzz_entries PRIVATE ${PROJECT_SOURCE_DIR}/runtime/compiler)

if(CLSL_FUZZ)
  get_target_property(sources clsl_compiler SOURCES)
  add_executable(fuzz_guided $<TARGET_OBJECTS:fuzz_entries> ${harness} ${sources})
  target_include_directories(fuzz_guided PRIVATE ${PROJECT_SOURCE_DIR}/runtime/compiler)
  target_compile_definitions(fuzz_guided PRIVATE CLSL_CHUNK_A_PIECE CLSL_NO_PAGES)
  target_compile_options(fuzz_guided PRIVATE -O1 -fsanitize=address,undefined
                                             -fno-sanitize-recover=all)
  # Only the compiler's coverage guides the search.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS
                              "-fsanitize=fuzzer-no-link;-fno-sanitize-coverage=trace-cmp")
  target_link_options(fuzz_guided PRIVATE -fsanitize=fuzzer,address,undefined)
  target_link_libraries(fuzz_guided PRIVATE clsl_shaderc clsl_spirv_cross PkgConfig::SPIRV_TOOLS)
endif()
