# Copy this folder anywhere, then:  cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(clsl_examples LANGUAGES C)

if(NOT TARGET clsl::clsl)
  find_package(clsl REQUIRED)
endif()
find_package(Vulkan REQUIRED)

if(TARGET clsl::window)
  add_executable(embedded embedded.c)
  target_link_libraries(embedded PRIVATE clsl::window)
endif()

add_executable(pixels pixels.c)
target_link_libraries(pixels PRIVATE clsl::clsl)

add_executable(renderer renderer.c)
target_link_libraries(renderer PRIVATE clsl::clsl Vulkan::Vulkan)

add_executable(engine engine.c)
target_link_libraries(engine PRIVATE clsl::clsl m)

add_executable(ahead ahead.c)
clsl_add_shaders(ahead ahead.lisp disc)
target_link_libraries(ahead PRIVATE Vulkan::Vulkan)
