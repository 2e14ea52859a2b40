;;;; A window follows every kind of definition, and outlasts every kind of mistake.

(load (project-file "tests/support/windows.lisp"))

(define-shader-constant +base+ 1.0)
(define-struct pair (low :float) (high :float))
(defmacro boosted (form) `(+ ,form 0))
(define-function level () (boosted +base+))
(define-shader gauge :fragment (&uniform (given pair) (picture :sampler2d) (frame :int))
  (vec4 (level) (pair-high given) frame (x (fetch picture (ivec2 0)))))
(define-shader bystander :fragment () (vec4 0.125))

(defparameter *window*
  (show-quietly 'gauge :format :rgba32f
                       :uniforms (list :given '(:low 1 :high 2)
                                       :picture (make-texture 1 1 (constantly 9) :format :r32f))))
(defparameter *bystander* (show-quietly 'bystander))

(defun readings ()
  (let ((corner (corner *window*)))
    (list (aref corner 0) (aref corner 1) (aref corner 3))))

(defun running-p ()
  (let ((frame (aref (corner *window*) 2)))
    (soon (> (aref (corner *window*) 2) (+ frame 30)))))

(defun settled-pipelines ()
  (check (and (bakes-p *window*) (bakes-p *bystander*)))
  (pipelines-built))

(check-near '(1 2 9) (readings))
(define-shader-constant +base+ 3.0)
(check-near '(3 2 9) (readings))
(defmacro boosted (form) `(+ ,form 10))
(check (soon (= 13 (first (readings)))))
(define-struct pair (high :float) (low :float))
(check-near '(13 2 9) (readings))

;; Each new shape of code is built twice: with live literals, and baked.
(let ((before (settled-pipelines)))
  (define-function level () (sqrt (boosted 6.0)))
  (check-near '(4 2 9) (readings))
  (check-equal (+ before 2) (settled-pipelines))
  (define-function level () (boosted +base+))
  (check-near '(13 2 9) (readings))
  (check-equal (+ before 2) (settled-pipelines)))

;;; Mistakes

(check-signals shader-error (define-function level () (boosted nil)))
(check (titled-p "gauge" "refused"))
(check-near '(13 2 9) (readings))
(define-function level () (boosted 1.0))
(check (titled-p "gauge" " ms"))
(check-equal "" (said))

(defmacro boosted (form) `(+ ,form undefined-thing))
(check (titled-p "gauge" "refused"))
(check (running-p))
(check-near '(11 2 9) (readings))
(check-equal 1 (occurrences "gauge:" (said)))
(defmacro boosted (form) form)
(check (titled-p "gauge" " ms"))

;; The compiler tells of a function that gets a shader refused, so the window need not.
(let ((warnings 0))
  (handler-bind ((warning (lambda (warning) (incf warnings) (muffle-warning warning))))
    (define-function level () (vec2 1)))
  (check (running-p))
  (check-equal '(1 "") (list warnings (said)))
  (check (titled-p "gauge" "refused")))

(define-function level (&uniform (extra :float)) extra)
(check (running-p))
(check-near '(1 2 9) (readings))
(check-equal 1 (occurrences "EXTRA" (said)))
(setf (window-uniform *window* :extra) 5)
(check-near '(5 2 9) (readings))
(close-window *window*)
(close-window *bystander*)

;;; What a scene has built up survives

(define-shader tick (:compute :workgroup-size (1)) (&uniform (ticks (:array :int) :storage :read-write))
  (incf (aref ticks 0)))
(define-shader total :fragment ((uv :vec2) &uniform (total :sampler2d))
  (+ (sample total uv) 1))
(define-shader seed :fragment () (vec4 0))
(define-shader report :fragment ((uv :vec2) &uniform (total :sampler2d) (ticks (:array :int) :storage :read)
                                 (frame :int) (mark :float))
  (vec4 (- (x (sample total uv)) frame) (- (aref ticks 0) frame) mark frame))

(defun define-history (mark)
  (define-scene history
    :uniforms (list :ticks (make-buffer '(:array :int) 1) :mark (or mark (error "No mark.")))
    (tick :groups 1)
    (seed :as 'total :once t :format :rgba32f)
    (total)
    (report :format :rgba32f)))

(define-history 1)
(setf *window* (show-quietly 'history))

(defun history ()
  (soon (> (aref (corner *window*) 3) 10))
  (subseq (corner *window*) 0 3))

(check-near #(1 1 1) (history))
(define-history 2)
(define-shader seed :fragment () (vec4 0))
(check-near #(1 1 2) (history))
(xdotool "windowsize" (find-window "history") 64 48)
(check (soon (= 64 (image-width (window-image *window*)))))
(check-near #(1 1 2) (history) 0.01)
(define-history nil)
(check-near #(1 1 2) (history) 0.01)
(check-equal (format nil "history: No mark.~%") (said))
(define-history 3)
(define-shader seed :fragment () (vec4 100000))
(check (> (aref (history) 0) 90000))
(check-near #(1 3) (subseq (history) 1))

;;; Variants are shown side by side, and each follows.

(define-shader-constant +gain+ 1.0)
(define-function amplified () +gain+)
(define-shader meter :fragment () (vec4 (amplified)))
(let ((windows (list (show-quietly (compile-program 'meter :constants '(+gain+ 5.0)) :format :rgba32f)
                     (show-quietly 'meter :constants '(+gain+ 7.0) :format :rgba32f))))
  (define-function amplified () (- +gain+))
  (check-near '(-5 -7) (mapcar (lambda (window) (aref (corner window) 0)) windows)))
