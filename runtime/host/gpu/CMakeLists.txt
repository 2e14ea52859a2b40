if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/../compiler/program.h)
  target_sources(clsl_host PRIVATE bell.c data.c device.c job.c resources.c window.c)
  target_link_libraries(clsl_host PRIVATE clsl_vk)
endif()
