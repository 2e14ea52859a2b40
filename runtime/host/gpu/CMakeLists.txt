target_sources(clsl_host PRIVATE data.c debug_buffer.c description.c device.c event.c graph.c inputs.c interface.c
                                 pipeline.c pipeline_cache.c resources.c root.c)
target_link_libraries(clsl_host PRIVATE clsl_render)
