find_program(ECL_PROGRAM ecl REQUIRED)
find_path(ECL_INCLUDE_DIR ecl/ecl.h REQUIRED)
find_library(ECL_LIBRARY ecl REQUIRED)
find_library(GC_LIBRARY gc REQUIRED)

add_library(clsl_ecl INTERFACE)
target_include_directories(clsl_ecl SYSTEM INTERFACE ${ECL_INCLUDE_DIR})
target_link_libraries(clsl_ecl INTERFACE ${ECL_LIBRARY} ${GC_LIBRARY} Threads::Threads m)

include(embed.cmake)
clsl_embed(embedded.c demos/*.lisp lisp/editor/*.lisp)

add_library(clsl_host STATIC embedded.c files.c guest.c header.c native.c options.c queue.c
                             reader.c runtime.c signals.c stacks.c)
target_include_directories(clsl_host PUBLIC ${PROJECT_SOURCE_DIR}/runtime)
target_compile_definitions(clsl_host PRIVATE _GNU_SOURCE CLSL_VERSION="${PROJECT_VERSION}")
target_link_libraries(clsl_host PRIVATE clsl_ecl clsl_lisp)

add_subdirectory(compiler)
add_subdirectory(gpu)
