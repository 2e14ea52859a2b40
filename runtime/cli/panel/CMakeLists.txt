set(folder ${CMAKE_INSTALL_LIBDIR}/clsl)
file(RELATIVE_PATH from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/clsl)
target_sources(clsl PRIVATE natives.c)
target_compile_definitions(clsl PRIVATE PANEL_FOLDER="${from_command}")

pkg_check_modules(CLSL_IMGUI ${required_by_tests} IMPORTED_TARGET imgui>=1.86)
if(NOT CLSL_IMGUI_FOUND)
  message(STATUS "Without Dear ImGui, the clsl command's windows will have no panel")
  return()
endif()

# The rest of the project's warnings are for C alone.
get_directory_property(options COMPILE_OPTIONS)
list(REMOVE_ITEM options -Wstrict-prototypes -Wmissing-prototypes)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

add_library(clsl_panel MODULE module.cpp)
target_link_libraries(clsl_panel PRIVATE PkgConfig::CLSL_IMGUI)
target_link_options(clsl_panel PRIVATE LINKER:-z,defs LINKER:--exclude-libs,ALL)
set_target_properties(clsl_panel PROPERTIES PREFIX "" OUTPUT_NAME clsl-panel CXX_VISIBILITY_PRESET hidden
                                            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(clsl clsl_panel)
if(CLSL_INSTALL)
  install(TARGETS clsl_panel DESTINATION ${folder})
endif()
