# Nothing links the Vulkan loader: volk looks for it when a device is first wanted.
set(sdk $ENV{VULKAN_SDK}/include)
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h HINTS ${sdk} REQUIRED)
find_path(VOLK_INCLUDE_DIR volk.c HINTS ${sdk} PATH_SUFFIXES volk Volk REQUIRED)
find_path(SPIRV_INCLUDE_DIR spirv/unified1/spirv.h HINTS ${sdk} REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(EXIF_INCLUDE_DIR libexif/exif-data.h REQUIRED)
find_library(EXIF_LIBRARY exif REQUIRED)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)

file(READ ${VOLK_INCLUDE_DIR}/volk.h volk)
string(REGEX MATCHALL "extern PFN_vk[A-Za-z0-9]+|volk[A-Z][A-Za-z]+" names "${volk}")
list(TRANSFORM names REPLACE "^(extern PFN_)?(.+)$" "#define \\2 clsl_\\2\n")
list(JOIN names "" renames)
file(CONFIGURE OUTPUT volk_names.h CONTENT "${renames}")

add_library(clsl_vk STATIC
  adopted.c bind.c buffer.c choice.c command_buffer.c descriptors.c device.c device_features.c
  dispatch.c draw.c enums.c error.c graphics.c image_file.c inputs.c instance.c limits.c loader.c
  memory.c mipmaps.c object.c pipeline.c pipeline_cache.c png.c pso.c recent_psos.c record.c sampler.c
  scratch.c stamp.c state.c stb.c texel.c texture.c timer.c transfer.c)
set_source_files_properties(stb.c PROPERTIES COMPILE_OPTIONS "-w")
set_source_files_properties(png.c PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
target_compile_definitions(clsl_vk PRIVATE _GNU_SOURCE VK_NO_PROTOTYPES)
target_include_directories(clsl_vk INTERFACE ${PROJECT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(clsl_vk SYSTEM PUBLIC ${VULKAN_INCLUDE_DIR}
  PRIVATE ${VOLK_INCLUDE_DIR} ${SPIRV_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR}
          ${EXIF_INCLUDE_DIR} ${DEFLATE_INCLUDE_DIR})
target_link_libraries(clsl_vk PRIVATE clsl_compiler ${EXIF_LIBRARY} ${DEFLATE_LIBRARY} Threads::Threads
                                      ${CMAKE_DL_LIBS} m)

# Apart, so that the C library needs no GLFW.
if(CLSL_GLFW_FOUND)
  add_library(clsl_window STATIC display.c main_thread.c presenter.c surface.c swapchain.c window.c
                                 window_input.c x_image.c)
  target_compile_definitions(clsl_window PRIVATE _GNU_SOURCE GLFW_INCLUDE_NONE VK_NO_PROTOTYPES)
  target_include_directories(clsl_window SYSTEM PRIVATE ${VOLK_INCLUDE_DIR})
  target_link_libraries(clsl_window PUBLIC clsl_vk PRIVATE clsl_compiler PkgConfig::CLSL_GLFW)
endif()
