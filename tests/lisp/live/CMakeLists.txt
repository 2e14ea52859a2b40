foreach(name window input redefinition literals derivatives endurance tools faults threads inspecting
             fresh-start once stuck slow-builds panel mesh)
  clsl_lisp_test(${name} DISPLAY)
endforeach()
