# clsl_embed(OUTPUT PATTERN...) writes the C file that defines host_embedded_files, from the files
# that match the patterns under the project's root.
function(clsl_embed output)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
    file(READ ${PROJECT_SOURCE_DIR}/${file} bytes HEX)
    file(SIZE ${PROJECT_SOURCE_DIR}/${file} size)
    string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
    string(APPEND rows "{\"${file}\", (const unsigned char[]){${bytes}0}, ${size}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "#include \"host/modules.h\"
const host_embedded_file host_embedded_files[] = {\n${rows}{0}};\n")
endfunction()
