;;;; A new definition reaches all that uses it, and a refused one changes nothing.

(load (project-file "tests/language/support.lisp"))

(defun red (&optional (shader 'shown))
  (aref (pixel (render shader :width 1 :height 1 :format :rgba32f) 0 0) 0))

(defmacro offset () 1)
(define-shader-constant +scale+ 10)
(define-struct knob (level :float))
(define-function inner ((a :float)) a)
(define-function outer (a) (inner (+ (* +scale+ a) (offset))))
(define-shader shown :fragment () (vec4 (outer (knob-level (make-knob :level 2)))))
(check-equal 21.0 (red))

(define-function inner ((a :float)) (- a))
(check-equal -21.0 (red))
(define-function inner (a) (vec4 (* 2 a)))
(check-equal 42.0 (red))
(quietly '(defmacro offset () 3))
(check-equal 46.0 (red))
(define-shader-constant +scale+ (/ 1.0 2))
(check-equal 8.0 (red))
(define-shader-constant +scale+ (/ 3.0 2))
(check-equal 12.0 (red))
(define-struct knob (spare :vec3) (level :int))
(check-gives (make-knob :level 2) (:spare #(0.0 0.0 0.0) :level 2))
(check-equal 12.0 (red))

;; A constant reaches types and defaults too.
(define-shader-constant +count+ 2)
(define-struct row (cells (:array :int +count+)))
(define-shader counted :fragment (&uniform (a :float :default +scale+)) (vec4 (* a (length (row-cells (make-row))))))
(check-equal 3.0 (red 'counted))
(define-shader-constant +count+ 4)
(check-equal 6.0 (red 'counted))
(define-shader-constant +scale+ (/ 5.0 2))
(check-equal 10.0 (red 'counted))
(define-shader-constant +scale+ (/ 3.0 2))

;; The later of a macro and a function wins, and either wins over a built-in.
(define-shader stepped :fragment () (vec4 (saturate 5)))
(check-equal 1.0 (red 'stepped))
(define-function saturate (a) (+ a 1))
(check-equal 6.0 (red 'stepped))
(defmacro saturate (a) `(+ ,a 2))
(check-equal 7.0 (red 'stepped))
(define-function saturate (a) (+ a 3))
(check-equal 8.0 (red 'stepped))

(check-definition-refused (define-function inner ((a :float)) (z a)))
(check-definition-refused (define-function inner ((a :float)) (outer a)) "recursive")
(check-definition-refused (define-shader-constant +scale+ (+ t 1)))
(check-definition-refused (define-struct knob (level :flaot)))
(check-definition-refused (define-shader shown :fragment () (vec4 1 2)))
(check-equal 12.0 (red))

;; One that is sound by itself is made, with a warning that names what it breaks.
(check-signals warning (define-function inner (a b) (+ a b)) "SHOWN" "INNER")
(check-signals shader-error (red) "(INNER" "takes 2")
(define-function inner (a) a)
(check-equal 6.0 (red))
(check-signals warning (define-struct knob (volume :float)) "SHOWN")
(check-refused (knob-level (make-knob)) "no longer")

(define-function edge (a) a)
(define-shader edged :fragment ((uv :vec2)) (vec4 (if (> (x uv) 0) (edge (y uv)) 0)))
(check-signals warning (define-function edge (a) (fwidth a)) "EDGED" "(FWIDTH A)")
