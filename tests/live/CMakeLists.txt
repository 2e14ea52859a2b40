foreach(name window redefinition literals endurance tools)
  clsl_lisp_test(${name} DISPLAY)
endforeach()
