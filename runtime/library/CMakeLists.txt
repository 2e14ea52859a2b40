# The C library: clsl::clsl is shared and clsl::static is not. Both link ECL dynamically.
add_library(clsl_library OBJECT diagnostics.c draw.c handles.c lifetime.c lisp.c pipeline.c program.c
                                resources.c uniforms.c vulkan.c watch.c window.c)
target_compile_definitions(clsl_library PRIVATE _GNU_SOURCE CLSL_VERSION="${PROJECT_VERSION}")
target_link_libraries(clsl_library PRIVATE clsl_host clsl_compiler clsl_render clsl_ecl)

# One object of all that the interface needs, in which no other name can clash with an application's.
# It keeps its own copies of C++'s inline functions, which the archives could no longer share.
# That takes GNU ld, where CMake might choose an older lld for clang.
find_program(CLSL_GNU_LD NAMES ld.bfd ld REQUIRED)
set(parts clsl_host clsl_lisp clsl_compiler clsl_render clsl_vk)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
add_custom_command(
  OUTPUT clsl.o
  COMMAND ${CLSL_GNU_LD} -r --force-group-allocation -o clsl.o $<TARGET_OBJECTS:clsl_library>
          --start-group ${archives} --end-group
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden --wildcard --keep-global-symbol=clsl_* clsl.o
  DEPENDS clsl_library $<TARGET_OBJECTS:clsl_library> ${parts}
  COMMENT "Joining the C library into one object" COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(clsl_object DEPENDS clsl.o)

get_target_property(shaderc clsl_shaderc INTERFACE_LINK_LIBRARIES)
get_target_property(spirv_cross clsl_spirv_cross INTERFACE_LINK_LIBRARIES)
# CMake keeps only the first mention of a library, and libstdc++ must follow all the archives.
set(cxx_libraries ${spirv_cross} ${shaderc})
list(REMOVE_ITEM cxx_libraries stdc++)
set(CLSL_SYSTEM_LIBRARIES ${cxx_libraries} stdc++ ${ECL_LIBRARY} ${GC_LIBRARY} ${EXIF_LIBRARY}
                          ${DEFLATE_LIBRARY} pthread ${CMAKE_DL_LIBS} m)
set(CLSL_SYSTEM_LIBRARIES ${CLSL_SYSTEM_LIBRARIES} PARENT_SCOPE)

foreach(kind SHARED STATIC)
  string(TOLOWER clsl_${kind} target)
  add_library(${target} ${kind} ${CMAKE_CURRENT_BINARY_DIR}/clsl.o)
  add_dependencies(${target} clsl_object)
  target_include_directories(${target} INTERFACE
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>)
  target_link_libraries(${target} PRIVATE ${CLSL_SYSTEM_LIBRARIES})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME clsl LINKER_LANGUAGE C
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()

# Descriptors may grow with a minor version. Lisp's thread never ends, so its code is never unloaded.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set(shared_options LINKER:--version-script=${exports} LINKER:-z,nodelete)
# clang leaves the sanitizers' own functions for the program to define.
if(NOT CLSL_SANITIZE)
  list(APPEND shared_options LINKER:--no-undefined)
endif()
set_target_properties(clsl_shared PROPERTIES EXPORT_NAME clsl LINK_DEPENDS ${exports}
                      VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_options(clsl_shared PRIVATE ${shared_options})
set_target_properties(clsl_static PROPERTIES EXPORT_NAME static)
add_library(clsl::clsl ALIAS clsl_shared)
add_library(clsl::static ALIAS clsl_static)

# clsl::window adds clsl_open_window to the shared one.
if(CLSL_GLFW_FOUND)
  add_library(clsl_window_shared SHARED window_system.c)
  target_compile_definitions(clsl_window_shared PRIVATE _GNU_SOURCE CLSL_VERSION="${PROJECT_VERSION}")
  target_link_libraries(clsl_window_shared PUBLIC clsl_shared PRIVATE clsl_window)
  target_link_options(clsl_window_shared PRIVATE ${shared_options} LINKER:--as-needed)
  set_target_properties(clsl_window_shared PROPERTIES OUTPUT_NAME clsl-window EXPORT_NAME window
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH $ORIGIN
                        VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  add_library(clsl::window ALIAS clsl_window_shared)
endif()
