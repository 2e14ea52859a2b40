;;;; Stages in existing GLSL, which go through shaderc, and optimised builds.

(load (project-file "tests/support/interface.lisp"))

(defun glsl (name &rest lines)
  (apply #'write-lines name "#version 460" lines)
  (pathname name))

(defun centre (program &rest options)
  (pixel (apply #'render program :width 4 :height 4 :format :rgba32f options) 2 2))

(write-lines "cover.glsl"
             "vec4 cover() {"
             "    return vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);"
             "}")

(defparameter *vertex*
  (glsl "mesh.vert"
        "#include \"cover.glsl\""
        "layout(location = 2) in float weight;"
        "layout(set = 0, binding = 0) uniform Scene { float unused; vec3 light_dir; float gain; };"
        "layout(push_constant) uniform Draw { float lift; } draw;"
        "layout(constant_id = 3) const int steps = 2;"
        "layout(location = 5) out vec3 lit_color;"
        "layout(location = 1) flat out int layer;"
        "void main() {"
        "    gl_Position = cover();"
        "    lit_color = light_dir * weight + draw.lift;"
        "    layer = steps;"
        "}"))

;;; A GLSL vertex stage feeds a shader, which shares its uniforms and adds its own.

(define-shader paint :fragment
    ((lit-color :vec3) (layer :int)
     &uniform (own :float) (gain :float) (light-dir :vec3) (lift :float) (late :float :push t)
              (bonus :int :constant 10))
  (vec4 (* gain lit-color) (+ layer bonus own lift late (z light-dir))))

(dolist (optimize '(nil t))
  (let ((program (compile-program (list :vertex *vertex* :fragment 'paint) :optimize optimize)))
    (check-near #(1 2 3 126.25)
                (centre program :vertices '(:weight (0.5 0.5 0.5))
                                :uniforms '(:unused 0 :light-dir #(0.5 1.5 2.5) :gain 2 :lift 0.25
                                            :own 100 :late 8.5 :steps 5)))
    (check-equal '((:weight 2)) (locations program :inputs))
    (check-equal '(0 0 28) (place program :gain))
    (check-equal '(0 1 0) (place program :own))
    (check-equal '(nil nil 4) (place program :late))))

;;; A shader feeds a GLSL fragment stage, with a texture and a buffer.

(define-shader cover :vertex ()
  (let ((i (vertex-index)))
    (values (vec4 (if (= i 1) 3 -1) (if (= i 2) 3 -1) 0 1) :spare (mat2 1) :tint (vec3 1 2 3) :k 1)))

(defparameter *fragment*
  (glsl "paint.frag"
        "layout(location = 1) in vec3 tint;"
        "layout(location = 0) flat in int k;"
        "layout(set = 1, binding = 2) uniform sampler2D base_map;"
        "struct Light { vec3 color; float power; mat2 turn; };"
        "layout(binding = 4, std430) readonly buffer Lights { Light lights[]; };"
        "layout(location = 0) out vec4 color;"
        "void main() {"
        "    color = vec4(tint * texture(base_map, vec2(0.5)).r, lights[k].power + lights[k].turn[1][0]);"
        "}"))

(define-struct light (color :vec3) (power :float) (turn :mat2))

(let ((program (compile-program (list :vertex 'cover :fragment *fragment*)))
      (lights (make-buffer '(:array light)
                           (vector '(:color #(0 0 0) :power 1 :turn #(#(0 0) #(0 0)))
                                   '(:color #(0 0 0) :power 7 :turn #(#(1 2) #(30 4)))))))
  (check-near #(0.5 1 1.5 37)
              (centre program :vertices 3
                              :uniforms (list :lights lights
                                              :base-map (make-texture 1 1 (constantly #(0.5 0 0 1))
                                                                      :format :rgba32f))))
  (check-equal '(1 2) (butlast (place program :base-map))))

;;; Two GLSL stages meet by location, and one may stand alone.

(let ((fragment (glsl "plain.frag"
                      "layout(location = 5) in vec3 renamed;"
                      "layout(location = 0) out vec4 color;"
                      "void main() { color = vec4(renamed, 1); }")))
  (check-near #(1 2 3 1)
              (centre (list :vertex *vertex* :fragment fragment)
                      :vertices '(:weight (1 1 1))
                      :uniforms '(:unused 0 :light-dir #(1 2 3) :gain 0 :lift 0))))

(let ((data (make-buffer '(:array :uint) #(1 2 3 4))))
  (dispatch (list :compute (glsl "double.comp"
                                 "layout(local_size_x = 2) in;"
                                 "layout(binding = 0) buffer Data { uint data[]; };"
                                 "void main() { data[gl_GlobalInvocationID.x] *= 2; }"))
            2 :uniforms (list :data data))
  (check-equal #(2 4 6 8) (buffer-contents data)))

(check-equal (file-text "mesh.vert")
             (program-code (compile-program (list :vertex *vertex* :fragment 'paint) :target :glsl)
                           :vertex))

;;; Faults

(defun fault-at (stages)
  (handler-case (compile-program stages)
    (shader-error (error)
      (let ((location (diagnostic-location error)))
        (list (file-namestring (location-file location)) (location-line location))))))

(let ((broken (list :vertex (glsl "broken.vert" "" "void main() {" "  gl_Position = nothing;" "}"))))
  (check-signals shader-error (compile-program broken) "nothing" "undeclared")
  (check-equal '("broken.vert" 4) (fault-at broken)))
(write-lines "broken.glsl" "" "float f() { return nothing; }")
(check-equal '("broken.glsl" 2) (fault-at (list :vertex (glsl "a.vert" "#include \"broken.glsl\""))))
(check-equal '("b.vert" 2) (fault-at (list :vertex (glsl "b.vert" "#include \"absent.glsl\""))))
(check-signals shader-error (compile-program (list :vertex (glsl "c.vert" "#include \"c.glsl\"")))
               (progn (write-lines "c.glsl" "#include \"c.glsl\"") "c.glsl"))
(check-signals shader-error (compile-program (list :vertex *vertex*) :target :wgsl) "mesh.vert" "WGSL")

(define-shader wants-uv :fragment ((uv :vec2)) (vec4 uv 0 1))
(define-shader other-gain :fragment (&uniform (gain :vec2)) (vec4 gain 0 1))
(define-shader same-binding :fragment (&uniform (map :sampler2d :binding 0)) (sample map (vec2 0)))
(loop for (shader . mentions) in '((wants-uv "UV" "LIT-COLOR (:VEC3)") (other-gain "GAIN" "disagree")
                                   (same-binding "MAP" "set 0, binding 0"))
      do (check-signals shader-error (compile-program (list :vertex *vertex* :fragment shader))
                        "mesh.vert" (string shader) (first mentions) (second mentions)))

(loop for (declaration mention)
        in '(("layout(binding = 0) uniform sampler2D maps[4][2];" "(maps)")
             ("layout(binding = 0) uniform sampler1D row;" "(row)")
             ("layout(binding = 0, rgba16) uniform image2D wide;" "(wide)")
             ("layout(binding = 0) uniform B { double wide; };" "32-bit numbers (wide)")
             ("layout(binding = 0, row_major) uniform B { mat4 m; };" "row-major")
             ("layout(binding = 0) uniform B { float f; } blocks[2];" "array of blocks"))
      do (check-signals shader-error
                        (compile-program (list :vertex (glsl "odd.vert" declaration "void main() {}")))
                        "odd.vert" mention))

;;; A file with a byte-order mark and CRLF line ends

(clsl::write-file "saved.vert" (format nil "~c#version 460~c~%void main() {}~:*~c~%"
                                       (code-char #xfeff) #\Return))
(check-equal '(:vertex) (program-stages (compile-program '(:vertex #p"saved.vert"))))
