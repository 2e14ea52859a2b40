# The Lisp files, in the order in which they load. Each may use the macros, structs and variables
# of those above it, and the functions of any.

# All that it takes to check and compile a file of definitions. These use nothing below without
# having it loaded.
set(first
  package errors printing files boot
  source/nesting source/text source/spans source/locate source/read source/load
  compile/conditions compile/core compile/expand compile/definitions compile/variants
  compile/program compile/drawable compile/ir
  compile/debug compile/describe
  shell/report shell/main shell/output shell/json shell/check shell/compile
  library/package library/support library/noise library/cells library/random library/space
  library/distances library/marching library/rays library/surfaces library/colour
  library/antialiasing)

# LOAD-REPAIR loads these once the core has something to report.
set(repair
  repair/nodes repair/layout repair/scopes repair/hoist repair/search repair/offer repair/explain
  repair/respell repair/conditionals repair/fix)

# LOAD-THE-REST loads these as soon as anything else is to be done.
set(rest
  draw/device draw/options draw/image draw/texels draw/texture draw/buffer draw/mesh-file draw/scene
  draw/graph draw/compiled draw/state draw/mesh draw/inspection draw/hazards draw/lavapipe
  draw/uniforms draw/revisions draw/watch draw/frame
  draw/render draw/video
  compile/gpu-eval
  live/window live/watchdog live/input live/overlay live/badge live/defaults live/panel
  live/reload-thread live/renderer live/drawing live/render-thread live/show live/fresh-start
  live/view
  shell/repl shell/check-scenes shell/render shell/drawing shell/completion shell/sources shell/swank
  export/resources export/uniforms export/draw export/graph export/page
  embed/guest embed/programs embed/scenes embed/watch)

# LOAD-PRELUDE loads these when a shader first calls a name that neither the user nor the core has.
set(prelude
  prelude/package prelude/table prelude/operands prelude/control prelude/places prelude/types
  prelude/sequences prelude/arrays prelude/integers prelude/floats)

include(build/library.cmake)
clsl_lisp_library(clsl_lisp ${first} ${repair} ${rest} ${prelude})
foreach(group IN ITEMS first repair rest prelude)
  list(LENGTH ${group} count)
  string(TOUPPER ${group} name)
  target_compile_definitions(clsl_host PRIVATE ${name}_MODULE_COUNT=${count})
endforeach()
