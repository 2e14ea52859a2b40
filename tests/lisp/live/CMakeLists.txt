foreach(name window input redefinition literals endurance tools faults threads inspecting
             fresh-start once stuck panel mesh)
  clsl_lisp_test(${name} DISPLAY)
endforeach()
