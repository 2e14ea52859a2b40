# clsl_lisp_library(TARGET FILE...) makes a static library of Lisp files, named without ".lisp".
# context.lisp works out what each file needs from earlier ones, translate.lisp turns it into C,
# and CMake compiles that. A file is translated again only if it or its context has changed.
function(clsl_lisp_library target)
  set(scripts ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(from ${CMAKE_CURRENT_SOURCE_DIR})
  set(to ${CMAKE_CURRENT_BINARY_DIR})

  foreach(file IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "clsl_lisp_${file}" entry)
    add_custom_command(
      OUTPUT ${to}/${file}.c
      BYPRODUCTS ${to}/${file}.eclh ${to}/${file}.data ${to}/${file}.calls
      COMMAND ${ECL_PROGRAM} --norc --shell ${scripts}/translate.lisp
              -- ${from}/${file}.lisp ${to}/${file}.context ${entry}
      DEPENDS ${from}/${file}.lisp ${to}/${file}.context ${scripts}/translate.lisp
      COMMENT "Translating lisp/${file}.lisp" VERBATIM)
    list(APPEND sources ${from}/${file}.lisp)
    list(APPEND contexts ${to}/${file}.context)
    list(APPEND translations ${to}/${file}.c)
    string(APPEND declarations "void ${entry}(cl_object);\n")
    string(APPEND entries "${entry}, ")
  endforeach()

  add_custom_command(
    OUTPUT ${to}/contexts.stamp
    BYPRODUCTS ${contexts}
    COMMAND ${ECL_PROGRAM} --norc --shell ${scripts}/context.lisp -- ${from}/ ${to}/ ${ARGN}
    COMMAND ${CMAKE_COMMAND} -E touch ${to}/contexts.stamp
    DEPENDS ${sources} ${scripts}/context.lisp
    COMMENT "Finding what each Lisp file needs" VERBATIM)
  add_custom_target(${target}_contexts DEPENDS ${to}/contexts.stamp)

  file(CONFIGURE OUTPUT ${to}/modules.c CONTENT "#include <ecl/ecl.h>\n${declarations}\
void (*const host_lisp_modules[])(cl_object) = {${entries}NULL};\n")

  add_library(${target} STATIC ${translations} ${to}/modules.c)
  add_dependencies(${target} ${target}_contexts)
  target_link_libraries(${target} PRIVATE clsl_ecl)
  target_include_directories(${target} PRIVATE ${to})
  # The code is ECL's, and mostly calls into its library: more optimising only takes longer.
  target_compile_options(${target} PRIVATE -w -O1 -g0 -fno-strict-aliasing)
endfunction()
