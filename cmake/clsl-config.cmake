# Gives clsl::clsl, clsl::static, clsl::command and clsl_add_shaders; and clsl::window, if clsl was
# built with GLFW.
include(${CMAKE_CURRENT_LIST_DIR}/clsl-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/clsl-shaders.cmake)
