# clsl_embed(OUTPUT PATTERN...) writes the C file that defines host_embedded_files, from the files
# that match the patterns under the project's root. The assembler reads them.
function(clsl_embed output)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  foreach(file IN LISTS files)
    string(MAKE_C_IDENTIFIER embedded_${file} name)
    string(APPEND contents "EMBED(${name}, \"${PROJECT_SOURCE_DIR}/${file}\")\n")
    string(APPEND rows "{\"${file}\", ${name}, ${name}_end},\n")
    list(APPEND paths ${PROJECT_SOURCE_DIR}/${file})
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "host/modules.h"
#define EMBED(name, path) \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name "_end:\n.popsection"); \
    extern __attribute__((visibility("hidden"))) const unsigned char name[], name##_end[];
@contents@
const host_embedded_file host_embedded_files[] = {
@rows@{0}};
]])
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${output} PROPERTIES OBJECT_DEPENDS "${paths}")
endfunction()
