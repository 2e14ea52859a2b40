# Gives clsl::clsl, clsl::static, clsl::command and clsl_add_shaders.
include(${CMAKE_CURRENT_LIST_DIR}/clsl-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/clsl-shaders.cmake)
