add_library(clsl_render STATIC
  arguments.c background.c builder.c camera.c graph.c inputs.c layout.c pass.c pipeline.c program.c
  reruns.c targets.c threads.c uniforms.c version.c)
target_compile_definitions(clsl_render PRIVATE _GNU_SOURCE)
target_include_directories(clsl_render INTERFACE ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(clsl_render PUBLIC clsl_vk PRIVATE clsl_compiler Threads::Threads m)
