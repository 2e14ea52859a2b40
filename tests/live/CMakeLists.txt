foreach(name window redefinition endurance tools)
  clsl_lisp_test(${name} DISPLAY)
endforeach()
