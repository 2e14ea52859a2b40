# Syntax trees to code. It knows neither Lisp nor Vulkan. Each folder is a phase.
include(shaderc.cmake)
include(spirv-cross.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(clsl_compiler STATIC ${sources})
target_include_directories(clsl_compiler PUBLIC . ../include)
target_link_libraries(clsl_compiler PUBLIC m clsl_shaderc clsl_spirv_cross Threads::Threads)
