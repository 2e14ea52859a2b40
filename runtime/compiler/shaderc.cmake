# Defines clsl_shaderc, which brings SPIRV-Tools with it. Distributions differ in which of shaderc's
# libraries work, and some link but then crash, so each way is tried on a program that compiles a shader.
include(CheckSourceRuns)
include(CMakePushCheckState)

find_path(SHADERC_INCLUDE_DIR shaderc/shaderc.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)

# Sets RESULT to those of the libraries that exist.
function(clsl_find_libraries result)
  set(found)
  foreach(name ${ARGN})
    find_library(SHADERC_LIBRARY_${name} ${name} HINTS $ENV{VULKAN_SDK}/lib)
    mark_as_advanced(SHADERC_LIBRARY_${name})
    if(SHADERC_LIBRARY_${name})
      list(APPEND found ${SHADERC_LIBRARY_${name}})
    endif()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# The archives come first: loading a shared library this large slows every start of the process.
clsl_find_libraries(archives shaderc_combined glslang MachineIndependent OSDependent OGLCompiler
                    GenericCodeGen SPIRV HLSL SPIRV-Tools-opt SPIRV-Tools)
list(JOIN archives "," archives)
set(shaderc_archives "-Wl,--start-group,${archives},--end-group" stdc++ m)
clsl_find_libraries(shaderc_shared shaderc_shared shaderc SPIRV-Tools-opt SPIRV-Tools)
list(APPEND shaderc_shared stdc++ m)

foreach(way archives shared)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_INCLUDES ${SHADERC_INCLUDE_DIR})
  set(CMAKE_REQUIRED_LIBRARIES ${shaderc_${way}} Threads::Threads)
  check_source_runs(C [[
    #include <shaderc/shaderc.h>
    int main(void) {
        static const char text[] = "#version 460\nvoid main() {}";
        return shaderc_result_get_compilation_status(shaderc_compile_into_spv(
            shaderc_compiler_initialize(), text, sizeof text - 1, shaderc_vertex_shader,
            "probe", "main", 0));
    }
    const char *__asan_default_options(void) { return "detect_leaks=0"; }
  ]] SHADERC_WORKS_AS_${way})
  cmake_pop_check_state()
  if(SHADERC_WORKS_AS_${way})
    add_library(clsl_shaderc INTERFACE IMPORTED GLOBAL)
    target_include_directories(clsl_shaderc INTERFACE ${SHADERC_INCLUDE_DIR})
    target_link_libraries(clsl_shaderc INTERFACE ${shaderc_${way}})
    return()
  endif()
  unset(SHADERC_WORKS_AS_${way} CACHE) # so that installing a package is noticed
endforeach()

message(FATAL_ERROR "No working shaderc was found. On Debian and Ubuntu it needs libshaderc-dev, "
                    "glslang-dev and spirv-tools.")
