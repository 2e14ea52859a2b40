# clsl_add_shaders(TARGET FILE NAME... [OPTIMIZE] [FLAGS flag...]) compiles each program or shader NAME of the Lisp
# FILE to the header NAME.h, which TARGET can then include. In the header's name, any character but
# a letter, a digit, "-" or "." becomes "_". A header is written again when a file that went into it
# changes. TARGET links nothing of clsl. FLAGS go to `clsl compile`.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(clsl_add_shaders target file)
  cmake_parse_arguments(PARSE_ARGV 2 shaders "OPTIMIZE" "" "FLAGS")
  if(NOT DEFINED shaders_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "clsl_add_shaders needs the name of a program or shader after ${file}.")
  endif()
  set(flags --header ${shaders_FLAGS})
  if(shaders_OPTIMIZE)
    list(APPEND flags --optimize)
  endif()
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  cmake_path(GET file PARENT_PATH file_folder)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)

  foreach(name IN LISTS shaders_UNPARSED_ARGUMENTS)
    string(REGEX REPLACE "[^A-Za-z0-9.-]" "_" stem "${name}")
    set(header ${folder}/${stem}.h)
    add_custom_command(
      OUTPUT ${header}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
      COMMAND clsl::command compile ${flags} -o ${header} --depfile ${header}.d -- ${file} ${name}
      DEPENDS ${file} clsl::command
      DEPFILE ${header}.d
      WORKING_DIRECTORY ${file_folder}
      COMMENT "Compiling the shaders of ${stem}.h" VERBATIM)
    # Through a target, the rule also serves a TARGET that another folder made.
    add_custom_target(${target}_${stem}_h DEPENDS ${header})
    add_dependencies(${target} ${target}_${stem}_h)
  endforeach()
  target_include_directories(${target} PRIVATE ${folder})
endfunction()

cmake_policy(POP)
