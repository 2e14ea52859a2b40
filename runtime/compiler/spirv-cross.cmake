# Defines clsl_spirv_cross. It is linked from archives, since loading it as a shared library would
# slow every start of the process.
find_path(SPIRV_CROSS_INCLUDE_DIR spirv_cross/spirv_cross_c.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)
add_library(clsl_spirv_cross INTERFACE IMPORTED GLOBAL)
target_include_directories(clsl_spirv_cross INTERFACE ${SPIRV_CROSS_INCLUDE_DIR})
foreach(part c cpp reflect msl hlsl glsl core)
  find_library(SPIRV_CROSS_LIBRARY_${part} spirv-cross-${part} HINTS $ENV{VULKAN_SDK}/lib REQUIRED)
  mark_as_advanced(SPIRV_CROSS_LIBRARY_${part})
  target_link_libraries(clsl_spirv_cross INTERFACE ${SPIRV_CROSS_LIBRARY_${part}})
endforeach()
target_link_libraries(clsl_spirv_cross INTERFACE stdc++)
