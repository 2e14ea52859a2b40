cmake_minimum_required(VERSION 3.21)
project(clsl VERSION 0.2.0 DESCRIPTION "Shaders in Common Lisp" LANGUAGES C CXX)

option(CLSL_BUILD_TESTS "Build clsl's tests" ${PROJECT_IS_TOP_LEVEL})
option(CLSL_INSTALL "Have `cmake --install` install clsl" ${PROJECT_IS_TOP_LEVEL})
option(CLSL_WERROR "Treat the C compiler's warnings as errors" OFF)
option(CLSL_SANITIZE "Build the shader compiler with ASan and UBSan" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    # Optimised, but unlike Release it keeps the assertions.
    add_compile_options(-O2 -g1)
  endif()
endif()

# These are scoped to this folder, so a project that fetches clsl keeps its own.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2 -Wundef
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    $<$<BOOL:${CLSL_WERROR}>:-Werror>)
# Calls into ECL and the C library are many and short, so each goes straight to its function.
add_compile_options(-fno-plt)
include_directories(runtime/include)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
include(GNUInstallDirs)
include(cmake/clsl-shaders.cmake)

# Only the command and the window library use these, which can do without unless they are tested.
set(required_by_tests "")
if(CLSL_BUILD_TESTS)
  set(required_by_tests REQUIRED)
endif()
pkg_check_modules(CLSL_GLFW ${required_by_tests} IMPORTED_TARGET glfw3>=3.3 x11>=1.7 xcb)
pkg_check_modules(CLSL_LIBEDIT ${required_by_tests} IMPORTED_TARGET libedit)
pkg_check_modules(CLSL_ASSIMP ${required_by_tests} IMPORTED_TARGET assimp>=5)

add_subdirectory(runtime/compiler)
add_subdirectory(vk)
add_subdirectory(runtime/render)
add_subdirectory(runtime/host)
add_subdirectory(lisp)
add_subdirectory(runtime/cli)
add_subdirectory(runtime/library)

if(CLSL_SANITIZE)
  # Not its C++, whose checks would need a runtime that programs in C do not link.
  set(checks -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(clsl_compiler PRIVATE -O1 -g "$<$<COMPILE_LANGUAGE:C>:${checks}>")
  target_compile_definitions(clsl_compiler PRIVATE CLSL_NO_PAGES)
  target_link_options(clsl_compiler INTERFACE -fsanitize=address,undefined)
  target_link_options(clsl_shared PUBLIC -fsanitize=address,undefined)
  target_link_options(clsl_static INTERFACE -fsanitize=address,undefined)
endif()

if(CLSL_INSTALL)
  include(cmake/install.cmake)
endif()

if(CLSL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
