foreach(name window redefinition literals endurance tools faults threads)
  clsl_lisp_test(${name} DISPLAY)
endforeach()
