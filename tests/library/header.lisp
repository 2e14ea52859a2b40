;;;; `clsl compile --target c`: the header is given to the C and C++ compilers, and its data is run.

(defun compile-as (language file &rest flags)
  (apply #'run (nth (position language '(c c++)) *arguments*)
         "-x" (string-downcase language) (if (eq language 'c) "-std=c11" "-std=c++17")
         "-Wall" "-Wextra" "-Wpedantic" "-Werror" file flags))

(defun check-stands-alone (header &rest flags)
  (dolist (language '(c c++))
    (check-run 0 (apply #'compile-as language header "-c" "-o" "alone.o" flags))))

(dolist (header (directory (project-file "runtime/include/clsl/*.h")))
  (check-stands-alone (namestring header)))

;;; Layouts, against offsets worked out from the rules of std140 and std430

(write-lines "mesh.lisp"
             "(define-struct lamp (place :vec3) (weights (:array :float 2)) (on :bool))"
             "(define-struct crowd (count :int) (lamps (:array lamp)))"
             "(define-shader place :vertex ((uv :vec2) (model :mat4) (class :int)"
             "    &uniform (gain :float :default 0.1) (turn :mat3 :default (mat3 1 2 3 4 5 6 7 8 9))"
             "             (lamps (:array lamp 2)) (sizes (:array :int 2) :default (vector -1 2))"
             "             (shift :vec2 :push t) (quality :int :constant 3))"
             "  (vec4 (+ uv shift) gain 1))"
             "(define-shader paint :fragment"
             "    (&uniform (picture :sampler2d :set 1 :binding 4) (crowd crowd :storage :read)"
             "              (points (:array :vec3) :storage :read) (int :uint :push t :default 7))"
             "  (values (vec4 1) (vec4 0)))"
             "(define-program lit-mesh :vertex place :fragment paint)"
             "(define-shader sum (:compute :workgroup-size (8 4))"
             "    (&uniform (a :float :binding 3) (b :float :set 1) (c (:array :vec2 3) :storage :read-write))"
             "  (setf (aref c 0) (vec2 a b)))")
(check-run 0 (run-clsl "compile" "mesh.lisp" "lit-mesh" "--target" "c" "-o" "mesh.h"))
(check-run 0 (run-clsl "compile" "mesh.lisp" "sum" "--target" "c" "--optimize" "-o" "sum.h"))
(check-run 0 (run-clsl "compile" "mesh.lisp" "lit-mesh" "--stage" "fragment" "-o" "paint.spv"))
(check-stands-alone "mesh.h")

(write-lines "use.c" "#include \"mesh.h\"" "#include \"sum.h\"" "#include \"mesh.h\""
             "#include <stdio.h>"
             "int main(void) {"
             "    lit_mesh_uniforms u = lit_mesh_uniforms_defaults;"
             "    assert(u.gain == 0.1f && u.turn[1][0] == 4 && u.turn[2][2] == 9);"
             "    assert(u.sizes[0][0] == -1 && u.sizes[1][0] == 2);"
             "    assert(offsetof(lit_mesh_uniforms, turn) == 16 && sizeof u.lamps[0] == 64);"
             "    assert((char *)&u.lamps[1].weights[1] - (char *)&u == 160 && sizeof u == 224);"
             "    assert(lit_mesh_push_defaults.int_ == 7 && offsetof(lit_mesh_push, int_) == 8);"
             "    lit_mesh_crowd_buffer crowd;"
             "    assert((char *)&crowd.lamps[0].on - (char *)&crowd == 36 && sizeof crowd.lamps == 32);"
             "    assert(sizeof(lit_mesh_points_element) == 16 && sizeof(sum_c_buffer) == 24);"
             "    assert(LIT_MESH_LOCATION_MODEL == 1 && LIT_MESH_LOCATION_CLASS == 5);"
             "    assert(LIT_MESH_OUTPUT_COLOR_1 == 1 && LIT_MESH_CONSTANT_QUALITY == 0);"
             "    assert(LIT_MESH_SET_PICTURE == 1 && LIT_MESH_BINDING_PICTURE == 4);"
             "    assert(LIT_MESH_STAGES_PICTURE == 16 && LIT_MESH_BINDING_UNIFORMS == 0);"
             "    assert(SUM_BINDING_UNIFORMS_0_3 == 3 && sizeof(sum_uniforms_1_0) == 16);"
             "    assert(SUM_WORKGROUP_SIZE_Y == 4 && sum_compute_spirv[0] == 0x07230203);"
             "    fwrite(lit_mesh_fragment_spirv, sizeof lit_mesh_fragment_spirv, 1, fopen(\"got.spv\", \"wb\"));"
             "}")
(dolist (language '(c c++))
  (check-run 0 (compile-as language "use.c" "-o" "use"))
  (check-run 0 (run "./use"))
  (check-equal (clsl::read-file "paint.spv") (clsl::read-file "got.spv")))

;; The assertions catch a compiler that lays the structs out in another way.
(check-run 1 (compile-as 'c "mesh.h" "-fsyntax-only" "-Dfloat=double" "-D_MATH_H") "as in the shader")

;;; Users' text stays text

(defparameter *hostile* (format nil "a*/ /*\"b'\\~%#error c??/~%// d\\"))

(let ((name (intern *hostile*))
      (other (intern (format nil "~a!" *hostile*)))
      (field (intern *hostile* '#:keyword)))
  (with-open-file (out "hostile.lisp" :direction :output)
    (dolist (form `((define-struct ,name (,name :float) (,other :float) (errno :int) (|é| :int))
                    (define-function ,name ((,name :float)) ,*hostile* (* 2 ,name))
                    (define-shader ,other :vertex ((,name :vec4) (,other :vec4))
                      ,*hostile*
                      (values ,name ,field (x ,other)))
                    (define-shader paint :fragment
                        ((,name :float) &uniform (,other ,name) (1st :sampler2d) (|| :float))
                      ,*hostile*
                      (+ (sample 1st (vec2 ||)) (,name ,name)))
                    (define-program ,name :vertex ,other :fragment paint)))
      (print form out))))
(check-run 0 (run-clsl "compile" "hostile.lisp" *hostile* "--target" "c" "-o" "hostile.h"))
(check-stands-alone "hostile.h")
(dolist (target '("glsl" "wgsl"))
  (check-run 0 (run-clsl "compile" "hostile.lisp" *hostile* "--target" target
                         "-o" (format nil "hostile.~a" target))))
(check-run 0 (run "glslc" "--target-env=vulkan1.3" "-fshader-stage=vert" "-c" "hostile.vert.glsl"))
(check-run 0 (run "glslc" "--target-env=vulkan1.3" "-fshader-stage=frag" "-c" "hostile.frag.glsl"))

(defun code-of (file)
  "FILE without its line comments."
  (format nil "~{~a~%~}" (mapcar (lambda (line) (subseq line 0 (search "//" line)))
                                 (clsl::split-string #\Newline (file-text file)))))

(dolist (file '("hostile.vert.glsl" "hostile.frag.glsl" "hostile.vert.wgsl" "hostile.frag.wgsl"))
  (check-equal '() (remove-if-not (lambda (text) (search text (code-of file)))
                                  '("*/" "/*" "\"" "'" "\\" "#error"))))

;;; The depfile, and wrong calls

(ensure-directories-exist "in folder/")
(write-lines "in folder/more$#.lisp" "(define-shader white :fragment () (vec4 1))")
(write-lines "in folder/shape.vert" "#version 460" " # include \"part.glsl\"")
(write-lines "in folder/part.glsl" "void main() { gl_Position = vec4(0); }")
(write-lines "in folder/all.lisp" "(load (merge-pathnames \"more$#.lisp\" *load-truename*))"
             "(define-program both :vertex #p\"shape.vert\" :fragment white)")
(check-run 0 (run-clsl "compile" "in folder/all.lisp" "both" "--target" "c" "-o" "b.h" "--depfile" "b.d"))
(check-mentions (file-text "b.d") "b.h: \\" "/in\\ folder/all.lisp" "/in\\ folder/more$$\\#.lisp"
                "/in\\ folder/shape.vert" "/in\\ folder/part.glsl")
(check-run 0 (run-clsl "compile" "mesh.lisp" "lit-mesh" "-o" "m.spv" "--depfile" "m.d"))
(check-mentions (file-text "m.d") "m.vert.spv m.frag.spv:")
(check-run 2 (run-clsl "compile" "mesh.lisp" "sum" "--target" "c" "--stage" "compute" "-o" "x") "--stage")
(check-run 2 (run-clsl "compile" "mesh.lisp" "sum" "-o" "x" "--depfile" "mesh.lisp") "overwrite")
