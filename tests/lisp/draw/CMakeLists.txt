foreach(name data meshes textures texture-kinds bindless draws image-files mesh-files scenes inputs inspecting faults injection limits pipeline-cache)
  clsl_lisp_test(${name} DRAWS)
endforeach()
clsl_lisp_test(bad-pictures)
