foreach(name window input redefinition literals endurance tools faults threads inspecting)
  clsl_lisp_test(${name} DISPLAY)
endforeach()
