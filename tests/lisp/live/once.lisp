;;;; A :ONCE pass runs again when what it depends on changes, and only then.

(load (project-file "tests/support/windows.lisp"))

(defparameter *window* nil)

(defun fresh-p (&rest options)
  (let ((fresh (apply #'render 'baked :width 32 :height 24 :format :rgba32f options)))
    (clsl-test::same-p (pixel fresh 5 5) (pixel (window-image *window*) 5 5) 1e-3)))

(defmacro check-fresh-after (&rest edits)
  `(progn ,@(loop for edit in edits
                  collect `(let ((before (pixel (window-image *window*) 5 5)))
                             ,edit
                             (check (and ',edit (fresh-p) (not (equalp before (pixel (window-image *window*) 5 5)))))))))

(defmacro scene (&rest passes)
  `(define-scene baked ,@passes (out)))

(defun flat (level) (make-texture 1 1 (constantly level) :format :r32f))

(define-function base () 0.25)
(define-shader seed :fragment (&uniform (k :float :default 1) (frame :int)) (vec4 (+ frame (* k (base)))))
(define-shader out :fragment ((uv :vec2) &uniform (seed :sampler2d)) (sample seed uv))
(define-shader plain :fragment () (vec4 0.3))
(define-shader relay :fragment ((uv :vec2) &uniform (p :sampler2d)) (+ (sample p uv) 1))
(define-shader tally (:compute :workgroup-size (1)) (&uniform (cell (:array :float) :storage :read-write))
  (setf (aref cell 0) (base)))
(define-shader spill :fragment (&uniform (cell (:array :float) :storage :read)) (vec4 (aref cell 0)))
(define-shader sized :fragment (&uniform (resolution :vec2)) (vec4 resolution 0 0))
(scene (seed :once t))
(setf *window* (show-quietly 'baked :format :rgba32f))

(check-fresh-after
 (define-function base () 0.5)
 (define-shader seed :fragment (&uniform (k :float :default 0.5) (frame :int)) (vec4 (+ frame (* k (base)))))
 (scene (seed :once t :uniforms '(:k 0.1)))
 (scene :uniforms '(:k 3) (seed :once t))
 (scene (seed :once t) (plain :once t :over t :blend :add))
 (define-shader plain :fragment () (vec4 0.4))
 (scene (seed :once t))
 (define-shader seed :fragment (&uniform (k :float :constant 4)) (vec4 (* k (base))))
 (define-shader seed :fragment (&uniform (k :float :constant 5)) (vec4 (* k (base))))
 (scene (plain :as 'p :once t) (relay :as 'seed :once t))
 (define-shader plain :fragment () (vec4 0.9))
 (scene (seed :as 'p) (relay :as 'seed :once t))
 (define-function base () 0.75)
 (scene (relay :as 'seed :once t :repeat 3 :uniforms '(:p seed)))
 (scene (relay :as 'seed :once t :repeat 2 :uniforms '(:p seed)))
 (scene (relay :as 'seed :once t :uniforms (list :p (flat 7))))
 (scene (relay :as 'seed :once t :uniforms (list :p (flat 8))))
 (scene :uniforms (list :cell (make-buffer '(:array :float) 1)) (tally :groups 1 :once t) (spill :as 'seed :once t))
 (define-function base () 0.125)
 (scene (sized :as 'seed :once t))
 (scene (sized :as 'seed :once t :scale 1/2)))

(xdotool "windowsize" (find-window "baked") 40 20)
(check (soon (equalp #(20 10 0 0) (corner *window*))))

(define-shader seed :fragment (&uniform (k :float :default 1)) (vec4 k))
(scene (seed :as 'p :once t) (relay :as 'seed :once t))
(check-near #(2 2 2 2) (corner *window*))
(setf (window-uniform *window* :k) 6)
(check-near #(7 7 7 7) (corner *window*))

;; A simulation is not seeded again by an edit of its step, or by the same scene with new textures.
(defmacro simulation (level)
  `(scene :uniforms (list :unrelated ,level)
          (relay :as 'seed :once t :format :rgba32f :uniforms (list :p (flat 0)))
          (advance :as 'seed)))
(define-shader advance :fragment ((uv :vec2) &uniform (seed :sampler2d) (unrelated :float)) (+ (sample seed uv) 1000))
(simulation 1)
(check (soon (> (aref (corner *window*) 0) 5000)))
(define-shader advance :fragment ((uv :vec2) &uniform (seed :sampler2d) (unrelated :float)) (sample seed uv))
(let ((state (corner *window*)))
  (check (> (aref state 0) 5000))
  (simulation 2)
  (check-near state (corner *window*))
  (xdotool "windowsize" (find-window "baked") 50 20)
  (check (soon (= 50 (image-width (window-image *window*)))))
  (check (bakes-p *window*))
  (check-near state (corner *window*) 1))
(check-equal "" (said))
