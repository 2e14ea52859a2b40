# These run without the validation layer, since spirv/cases validates the same code.
file(GLOB files CONFIGURE_DEPENDS *.sexp)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  clsl_lisp_test(${name} FILE run.lisp ARGUMENTS ${name})
  set_property(TEST cases/${name} APPEND PROPERTY ENVIRONMENT CLSL_VERIFY_IR=1)
endforeach()
