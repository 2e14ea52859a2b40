;;;; The supplied inputs at rest, uniforms that ask for controls, and passes that are told their size
;;;; and what to read.

(load (project-file "tests/support/drawing.lisp"))
(use-package :clsl-library)

(define-shader clocks :fragment (&uniform (time-step :float) (frames-since-change :int) (mouse-wheel :float))
  (vec4 time-step frames-since-change mouse-wheel 1))
(check-near (vector 1/60 0 0 1) (only-pixel 'clocks))
(check-near #(0.04 2 0 1) (only-pixel 'clocks :frames 3 :fps 25))
(check-near #(7 0 0 1) (only-pixel 'clocks :uniforms '(:time-step 7)))

(define-shader resting :fragment (&uniform (mouse-uv :vec2) (mouse-motion :vec2) (mouse-buttons :bvec3))
  (vec4 (norm mouse-uv) (norm mouse-motion) (if (any mouse-buttons) 1 0) (if (key-down-p :w) 1 0)))
(check-near #(0 0 0 0) (only-pixel 'resting))
(check-near #(0 0 0 1) (only-pixel 'resting :uniforms '(:key-down-w t)))
(check-signals shader-error (eval '(define-shader s :fragment () (vec4 (if (key-down-p :hyper) 1 0)))) ":LEFT")

;; A default, another type or a picture keeps its meaning.
(define-shader own :fragment (&uniform (time-step :float :default 3)) (vec4 time-step))
(check-near #(3 3 3 3) (only-pixel 'own))
(define-shader own :fragment (&uniform (time-step :int)) (vec4 time-step))
(check-signals clsl-error (only-pixel 'own) "needs a value" "TIME-STEP")
(define-shader mouse-uv :fragment () (vec4 5))
(define-shader own :fragment (&uniform (mouse-uv :sampler2d)) (fetch mouse-uv (ivec2 0)))
(define-scene owned (mouse-uv) (own))
(check-near #(5 5 5 5) (only-pixel 'owned))

;;; The camera is the library's.

(define-shader lens :fragment
    (&uniform (view-matrix :mat4) (projection-matrix :mat4) (eye-position :vec3) (resolution :vec2)
              (target :vec3) (angle :float))
  (let* ((point (vec4 0.3 -0.7 0.5 1))
         (reach (distance eye-position target))
         (lens (perspective-matrix angle resolution (/ reach 100) (* reach 1000))))
    (vec4 eye-position
          (distance (* projection-matrix view-matrix point)
                    (* lens (look-at-matrix eye-position target) point)))))

(defun seen (what target angle &rest options)
  (pixel (apply #'render what :width 6 :height 4 :format :rgba32f
                              :uniforms (list :target target :angle angle) options)
         0 0))
(define-scene filmed :camera '(:eye #(3 -1 2) :target (0 1 0) :angle 0.5) (lens))
(check-near #(0 1 4 0) (seen 'lens #(0 0 0) 0.8))
(check-near #(3 -1 2 0) (seen 'filmed #(0 1 0) 0.5))
(check-near #(0 5 0 0) (seen 'filmed #(0 0 0) 0.8 :camera '(:eye #(0 5 0))))
(check (> (aref (seen 'filmed #(0 1 0) 0.6) 3) 0.1))
(dolist (camera '((:eye #(0 0 0)) (:angle 45) (:eye #(1 2)) (:up #(0 1 0)) 3))
  (check-signals clsl-error (render 'clocks :camera camera) ":CAMERA" "radians"))

;;; Controls

(define-shader dials :fragment
    (&uniform (gain :float :range (0.5 4)) (steps :int :range (-2 8) :default 3) (tint :vec3 :color t)
              (lit :bool :default t))
  (vec4 gain steps (y tint) (if lit 1 0)))
(check-near #(0.5 3 1 1) (only-pixel 'dials))
(check-equal '((:slider (0.5 4.0)) (:slider (-2 8)) (:color nil) (:check-box nil))
             (loop for uniform in (getf (program-interface 'dials) :uniforms)
                   collect (list (getf uniform :control) (getf uniform :range))))
(loop for (uniform mention) in '(((u :float :range (1 0)) "less") ((u :float :range 1) "(low high)")
                                 ((u :mat2 :range (0 1)) "scalar or a vector") ((u :vec2 :color t) ":VEC3")
                                 ((u :vec3 :color t :range (0 1)) "both") ((u :sampler2d :range (0 1)) "texture"))
      do (check-signals shader-error (eval `(define-shader s :fragment (&uniform ,uniform) (vec4 0))) mention))

;;; Passes

(define-shader size :fragment (&uniform (resolution :vec2)) (vec4 resolution 0 0))
(define-shader measure :fragment (&uniform (source :sampler2d))
  (vec4 (swizzle (fetch source (ivec2 0)) :xy) (texture-size source)))

(defun measured (width height &rest options)
  (eval `(define-scene measuring (size :as 'small ,@options) (measure :uniforms '(:source small))))
  (pixel (render 'measuring :width width :height height :format :rgba32f) 0 0))
(check-near #(8 3 8 3) (measured 16 6 :scale 1/2))
(check-near #(7 1 7 1) (measured 10 1 :scale 0.7))
(check-near #(1 1 1 1) (measured 4 4 :scale 1/100))
(check-near #(5 8 5 8) (measured 4 4 :scale 2 :width 5))
(check-signals clsl-error (measured 4 4 :scale 0) ":SCALE" "positive")
(check-signals gpu-error (measured 4 4 :scale 1e30))

(define-shader plus-one :fragment ((uv :vec2) &uniform (source :sampler2d)) (+ (sample source uv) 1))
(define-scene chain
  (plus-one :as 'a :uniforms '(:source a))
  (plus-one :as 'b :uniforms '(:source a))
  (plus-one :as 'source :uniforms '(:source b)))
(check-near #(5 5 5 5) (only-pixel 'chain :frames 3))

(define-shader fill-in (:compute :workgroup-size (1)) (&uniform (out :image2d :format :rgba16f :access :write))
  (image-store out (ivec2 0) (vec4 9)))
(define-scene filled (size :as 'a) (fill-in :uniforms '(:out a)) (plus-one :uniforms '(:source a)))
(check-near #(10 10 10 10) (only-pixel 'filled))

(define-shader beyond :fragment (&uniform (coordinates :sampler2d)) (sample coordinates (vec2 1.25 0.25)))
(define-scene clamped :wrap :clamp (coordinates :width 2 :height 2) (beyond))
(check-near 0.75 (aref (only-pixel 'clamped) 0))

(define-scene wrong (size) (plus-one :uniforms '(:source seize)))
(check-signals clsl-error (render 'wrong) "SOURCE" "SEIZE" "SIZE, PLUS-ONE")
(check-signals clsl-error (render 'plus-one :uniforms '(:source size)) "only a scene")
(write-lines "wrong.lisp" "(define-shader a :fragment (&uniform (p :sampler2d)) (fetch p (ivec2 0)))"
             "(define-scene s (a :uniforms '(:p b)))")
(check-mentions (nth-value 2 (run-clsl "check" "wrong.lisp")) "wrong.lisp:2" "given B")
