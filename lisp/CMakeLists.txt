# The Lisp files, in the order in which they load. Each may use the macros, structs and variables
# of those above it, and the functions of any.
set(files
  package
  errors
  files
  boot

  # lisp/source/
  source/nesting
  source/text
  source/spans
  source/locate
  source/read
  source/load

  # lisp/compile/
  compile/conditions
  compile/core
  compile/definitions
  compile/program
  compile/drawable
  compile/ir
  compile/describe

  # lisp/draw/
  draw/device
  draw/options
  draw/image
  draw/texture
  draw/buffer
  draw/scene
  draw/task
  draw/mesh
  draw/pictures
  draw/uniforms
  draw/inspection
  draw/playback
  draw/render
  compile/gpu-eval

  # lisp/live/
  live/baker
  live/window
  live/builder
  live/painter
  live/show
  live/view

  # lisp/shell/
  shell/report
  shell/main
  shell/repl
  shell/check
  shell/compile
  shell/drawing
  shell/completion
  shell/swank
)

include(repair/files.cmake OPTIONAL)
include(library/files.cmake OPTIONAL)
include(embed/files.cmake OPTIONAL)

include(build/library.cmake)
clsl_lisp_library(clsl_lisp ${files})
