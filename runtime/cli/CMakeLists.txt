pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)

add_executable(clsl main.c terminal.c)
add_executable(clsl::command ALIAS clsl)
target_compile_definitions(clsl PRIVATE _GNU_SOURCE)
target_link_libraries(clsl PRIVATE clsl_host clsl_ecl PkgConfig::LIBEDIT)
set_target_properties(clsl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                      EXPORT_NAME command)
