include(ecl.cmake)
include(embed.cmake)
clsl_embed(embedded.c demos/*.lisp demos/*.obj lisp/*.lisp lisp/*/*.lisp
           lisp/export/page.html lisp/export/player.js
           runtime/compiler/frontend/check/builtins.def)

add_library(clsl_host STATIC embedded.c crashes.c files.c finalizers.c guest.c header.c intern.c
                             internals.c native.c options.c output.c queue.c reader.c runtime.c
                             scanner.c signals.c)
target_include_directories(clsl_host PUBLIC ${PROJECT_SOURCE_DIR}/runtime)
target_compile_definitions(clsl_host PRIVATE _GNU_SOURCE CLSL_VERSION="${PROJECT_VERSION}")
target_link_libraries(clsl_host PRIVATE clsl_ecl clsl_lisp)

add_subdirectory(compiler)
add_subdirectory(gpu)
