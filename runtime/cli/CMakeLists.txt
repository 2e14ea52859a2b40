add_executable(clsl main.c)
target_link_libraries(clsl PRIVATE clsl_host)
set_target_properties(clsl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
