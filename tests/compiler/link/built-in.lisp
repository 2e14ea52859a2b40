;;;; Outputs and inputs that the rasteriser takes or gives, by both routes to SPIR-V.

(load (project-file "tests/support/drawing.lisp"))
(load (project-file "tests/support/spirv.lisp"))

(defmacro check-sketch (expected &rest arguments)
  `(dolist (clsl::*through-shaderc* '(nil t))
     (check-equal ,expected (sketched ,@arguments))))

(define-shader white :fragment () (vec4 1))
(define-shader dot-of-two :vertex () (values (vec4 0 0 0 1) :point-size 2.0))
(define-shader dot-of-four :vertex () (values (vec4 0 0 0 1) :point-size 4.0))
(check-sketch '("...." ".ww." ".ww." "....") '(:vertex dot-of-two :fragment white)
              :topology :points :vertices 1)

(define-shader quarters :fragment () (vec4 (point-coord) 0 1))
(check-sketch '("..rr" "..rr" "ggyy" "ggyy") '(:vertex dot-of-four :fragment quarters)
              :topology :points :vertices 1)

(define-shader centre :vertex () (vec4 0 0 0 1))
(define-shader swell (:geometry :input :points :output :points :max-vertices 1) ()
  (emit-vertex (input-position 0) :point-size 2.0 :target-layer 0))
(check-sketch '("...." ".ww." ".ww." "....") '(:vertex centre :geometry swell :fragment white)
              :topology :points :vertices 1)

(define-function corner ()
  (vec4 (- (* 4 (logand (vertex-index) 1)) 1) (- (* 2 (logand (vertex-index) 2)) 1) 0.5 1))
(define-shader cut :vertex ()
  (values (corner) :clip-distances (vector (x (corner)) (y (corner)))))
(check-sketch '("..ww" "..ww" "...." "....") '(:vertex cut :fragment white) :vertices 3)

(define-shader first-draw :vertex () (values (corner) :index (draw-index) :target-layer (uint 0)))
(define-shader red-if-zero :fragment ((index :int)) (vec4 (if (zerop index) 1 0) 0 0 1))
(check-sketch '("rrrr" "rrrr" "rrrr" "rrrr") '(:vertex first-draw :fragment red-if-zero) :vertices 3)

;;; Each instance draws into a layer of its own.
(define-shader by-layer :vertex () (values (corner) :target-layer (instance-index) :index (instance-index)))
(define-shader numbered :fragment ((index :int)) (vec4 (1+ index)))
(dolist (clsl::*through-shaderc* '(nil t))
  (let ((layers (make-texture 2 2 (constantly 0) :layers 3 :format :r32f :mipmaps nil)))
    (render '(:vertex by-layer :fragment numbered) :vertices 3 :instances 3 :into layers)
    (check-equal '(1.0 2.0 3.0)
                 (loop for layer below 3 collect (aref (pixel (texture-image layers :layer layer) 0 0) 0)))))

;;; One sample in four is lit.
(define-shader one-sample :fragment () (vec4 (if (= (sample-index) 2) 1 0)))
(check-near #(0.25 0.25 0.25 0.25) (only-pixel 'one-sample :samples 4 :format :rgba8) 0.01)

;;; The left of each quad is discarded, and the right sees that it has become a helper.
(define-shader helpers :fragment ()
  (let ((before (helper-invocation-p)))
    (when (evenp (floor (x (fragment-coord)))) (discard))
    (vec4 (abs (dfdx (if (helper-invocation-p) 1.0 0.0))) (if before 1 0) 0 1)))
(check-sketch '(".r.r" ".r.r" ".r.r" ".r.r") 'helpers)

;;; A later stage's input makes the name an ordinary one.
(define-shader sized :fragment ((point-size :float)) (vec4 point-size))
(check-equal #(4.0 4.0 4.0 4.0) (only-pixel '(:vertex dot-of-four :fragment sized) :topology :points :vertices 1))
(check-equal 1 (count #\w (format nil "~{~a~}" (sketched '(:vertex dot-of-four :fragment sized)
                                                         :topology :points :vertices 1))))
(check-equal '() (getf (program-interface 'dot-of-four) :outputs))

(define-shader whole-dot :vertex () (values (vec4 0) :point-size 8))
(check-signals shader-warning (compile-program '(:vertex whole-dot :fragment white)) "does nothing" "8.0")
(define-shader vector-cut :vertex () (values (vec4 0) :clip-distances (vec2 1)))
(check-signals shader-warning (compile-program '(:vertex vector-cut :fragment white)) "(VECTOR a b)")
(check-signals shader-warning (compile-program '(:vertex dot-of-two :geometry swell :fragment white))
               "DOT-OF-TWO" "only the last stage")
(check-signals shader-warning (compile-program 'dot-of-two :target :wgsl) ":WGSL has no such output")

;;; Position is invariant.
(check (find 18 (instructions (program-code 'centre :vertex) :decorate) :key #'second))
(check-mentions (program-code (compile-program 'centre :target :glsl) :vertex) "invariant gl_Position;")
(check-mentions (program-code (compile-program 'centre :target :wgsl) :vertex) "@invariant")

;;; With early tests, a hidden fragment does not run, and so stores nothing.
(define-shader-constant early nil)
(define-shader count-runs (:fragment :early-tests early) (&uniform (runs :int :storage :read-write))
  (atomic-incf runs 1)
  (vec4 1))
(define-shader twice :vertex () (corner))

(defun runs ()
  (let ((runs (make-buffer :int 0)))
    (render '(:vertex twice :fragment count-runs) :width 2 :height 2 :vertices 3 :instances 2 :depth :less
                                                  :uniforms (list :runs runs))
    (buffer-contents runs)))

(check-equal 8 (runs))
(define-shader-constant early t)
(dolist (clsl::*through-shaderc* '(nil t))
  (check-equal 4 (runs)))
(check-signals shader-error (compile-program 'count-runs :target :wgsl) ":EARLY-TESTS")
(check-signals shader-error (define-shader deep (:fragment :early-tests t) () (values (vec4 1) :depth 0.5))
               "Leave out one")

(dolist (program '(dot-of-two cut first-draw helpers one-sample count-runs swell quarters))
  (keep-program program program))
(check-modules)
