target_sources(clsl_host PRIVATE archive.c bell.c data.c device.c job.c readings.c
                                 resources.c window.c)
target_link_libraries(clsl_host PRIVATE clsl_vk)
