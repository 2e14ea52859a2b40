;;;; The interface, the C header and the JSON give the numbers that each target's code really has.

(write-lines "scene.lisp" "
(define-shader place :vertex
    ((position :vec3) &uniform (view :mat4) (bones (:array :mat4) :storage :read) (heights :sampler2d))
  (values (* view (aref bones 1) (vec4 position (x (sample heights (vec2 0))))) :uv (swizzle position :xy) :spare 1.0))
(define-shader paint :fragment
    ((uv :vec2) &uniform (input :sampler2d :binding 5) (heights :sampler2d) (tint :vec4 :push t) (gain :float))
  (* gain tint (sample input uv) (sample heights uv)))
(define-program lit :vertex place :fragment paint)
(define-shader work (:compute :workgroup-size (8))
    (&uniform (out (:array :vec4) :storage :read-write) (canvas :image2d :format :rgba8 :access :write)
              (in (:array :vec4) :storage :read) (picture :sampler2d) (|Gain \"x\"| :float))
  (image-store canvas (ivec2 0) (* |Gain \"x\"| (sample picture (vec2 0))))
  (setf (aref out 0) (aref in 1)))
(define-shader bindless :fragment
    ((n :int) &uniform (many (:array :texture2d)) (more (:array :texture2d)) (few (:array :sampler2d 3)) (how :sampler))
  (+ (sample (aref many n) (vec2 0) :sampler how) (fetch (aref more n) (ivec2 0)) (sample (aref few 2) (vec2 0))))")
(load "scene.lisp")

(defun places (program &rest keys)
  (loop for uniform in (getf (program-interface program) :uniforms)
        collect (mapcar (lambda (key) (getf uniform key)) (cons :name keys))))

(let ((hlsl (compile-program 'lit :target :hlsl)))
  (check-equal '((:view 0) (:bones 1) (:heights 0) (:input 5) (:tint 1) (:gain 0)) (places hlsl :binding))
  (check-equal 5.0 (getf (program-interface hlsl) :version))
  (check-mentions (program-code hlsl :vertex) "bones_ : register(t1)" "heights_ : register(t0)"
                  "_sampler : register(s0)" "Uniforms_ : register(b0)")
  (check-mentions (program-code hlsl :fragment) "input_ : register(t5)" "_sampler : register(s5)"
                  "register(b1)" "gain_ : packoffset(c4)"
                  ;; Direct3D needs the input that nothing reads.
                  "spare_ : TEXCOORD1"))

(let ((hlsl (compile-program 'bindless :target :hlsl)))
  (check-equal '((:many 0 3) (:more 1 0) (:few 0 0) (:how 0 3)) (places hlsl :set :binding))
  (check-equal 5.1 (getf (program-interface hlsl) :version))
  (check-mentions (program-code hlsl :fragment) "many_[] : register(t3, space0)" "more_[] : register(t0, space1)"
                  "how_ : register(s3, space0)" "many_[NonUniformResourceIndex("))

(let ((msl (compile-program 'lit :target :msl)))
  (check-equal '((:view 0 0) (:bones 2 nil) (:heights 0 nil) (:bones-length 0 64) (:input 5 nil) (:tint 1 0) (:gain 0 68))
               (places msl :binding :offset))
  (check-equal "main0" (getf (program-interface msl) :entry-point))
  (check-mentions (program-code msl :vertex) "bones_ [[buffer(2)]]" "uniforms_ [[buffer(0)]]" "heights_ [[texture(0)]]")
  (check-mentions (program-code msl :fragment) "input_ [[texture(5)]]" "input_Smplr [[sampler(5)]]" "[[buffer(1)]]")
  (check (not (search "spvBufferSize" (program-code msl :vertex)))))

(let ((opengl (compile-program 'lit :target :opengl)))
  (check-equal '((:view 0 "Uniforms") (:bones 0 "Bones") (:heights 0 "heights") (:input 5 "input_")
                 (:tint 1 "Uniforms_2") (:gain 0 "Uniforms"))
               (places opengl :binding :identifier))
  (check-mentions (program-code opengl :vertex) "#version 430" "layout(binding = 0, std430) readonly buffer Bones")
  (check-mentions (program-code opengl :fragment) "layout(binding = 5) uniform sampler2D input_;"
                  "layout(binding = 1, std140) uniform Uniforms_2"))
(check-mentions (program-code (compile-program 'paint :target :opengl) :fragment) "#version 330")

;;; SDL

(load (project-file "tests/support/spirv.lisp"))

(defun decorated-places (code)
  "(set binding) for each variable of CODE."
  (let ((all (instructions code :decorate)))
    (loop for (id decoration number) in all
          when (= decoration 34)
            collect (list number (third (find-if (lambda (other) (equal (butlast other) (list id 33))) all))))))

(let ((vulkan (compile-program 'lit :convention :sdl)))
  (check-equal '((:view 1 0 0 (:vertex)) (:bones 0 1 0 (:vertex)) (:heights 0 0 0 (:vertex)) (:gain 1 0 0 (:vertex))
                 (:view 3 0 0 (:fragment)) (:heights 2 0 0 (:fragment)) (:input 2 1 1 (:fragment))
                 (:tint 3 1 1 (:fragment)) (:gain 3 0 0 (:fragment)))
               (places vulkan :set :binding :slot :stages))
  (check-equal '((1 0) (0 1) (0 0)) (decorated-places (program-code vulkan :vertex)))
  (check-equal '((2 0) (2 1) (3 1) (3 0)) (decorated-places (program-code vulkan :fragment)))
  (check-equal #x10000 (aref (program-code vulkan :vertex) 1))
  (check-signals error (render vulkan :vertices 3) "only SDL"))

(check-equal '((1 1) (1 0) (0 1) (0 0) (2 0))
             (decorated-places (program-code (compile-program 'work :convention :sdl) :compute)))
(check-mentions (program-code (compile-program 'work :target :hlsl :convention :sdl) :compute)
                "out_ : register(u1, space1)" "canvas_ : register(u0, space1)" "in_ : register(t1, space0)"
                "picture_ : register(t0, space0)" "register(s0, space0)" "register(b0, space2)")
(check-mentions (program-code (compile-program 'work :target :msl :convention :sdl) :compute)
                "uniforms_ [[buffer(0)]]" "in_ [[buffer(1)]]" "out_ [[buffer(2)]]" "picture_ [[texture(0)]]"
                "canvas_ [[texture(1)]]")

;;; The command

(check-run 0 (run-clsl "compile" "scene.lisp" "lit" "--target" "msl" "--convention" "sdl" "--header" "-o" "lit.h"))
(check-run 0 (run-clsl "compile" "scene.lisp" "paint" "--target" "glsl-es" "--header" "-o" "paint.h"))
(check-run 0 (run-clsl "compile" "scene.lisp" "work" "--target" "c" "--convention" "sdl" "-o" "work.h"))
(write-lines "main.c" "#include \"lit.h\"" "#include \"paint.h\"" "#include \"work.h\"" "#include <stdio.h>"
             "int main(void) {"
             "    lit_fragment_uniforms_0 uniforms = {.gain = 2};"
             "    printf(\"%d %d %d %d %d %s %d %g %s\", LIT_FRAGMENT_NUM_SAMPLERS, LIT_VERTEX_NUM_STORAGE_BUFFERS,"
             "           LIT_SLOT_FRAGMENT_INPUT, LIT_BINDING_VERTEX_BONES, WORK_COMPUTE_NUM_READWRITE_STORAGE_BUFFERS,"
             "           PAINT_NAME_INPUT, PAINT_BINDING_INPUT, uniforms.gain, lit_vertex_msl);"
             "}")
(check-run 0 (run (first *arguments*) "-std=c11" "-Wall" "-Wpedantic" "-Werror" "main.c" "-o" "main"))
(check-run 0 (run "./main") "2 1 1 1 1 input_ 5 2"
           (program-code (compile-program 'lit :target :msl :convention :sdl) :vertex))

(check-run 0 (run-clsl "compile" "scene.lisp" "work" "--target" "hlsl" "--target-version" "6.0" "-o" "work.hlsl"
                       "--reflect" "work.json"))
(check-run 0 (run "node" "-e" "const w = require('./work.json'), last = w.uniforms.at(-1);
                               console.log(w.target, w.version, w.entryPoint, w.workgroupSize.join('x'),
                                           w.uniforms[0].type.join('/'), last.name, last.offset, w.inputs.length)")
           "hlsl 6.0 main 8x1x1 array/vec4 Gain \"x\" 0 0")
(check-run 0 (run-clsl "compile" "scene.lisp" "work" "-o" "work.spv" "--reflect" "-") "\"target\": \"vulkan\"")
(check-run 2 (run-clsl "compile" "scene.lisp" "work" "-o" "work.spv" "--reflect" "scene.lisp") "overwrite")
(check-run 2 (run-clsl "compile" "scene.lisp" "work" "-o" "same" "--reflect" "same") "both name")
