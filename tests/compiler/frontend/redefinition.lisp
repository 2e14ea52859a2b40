;;;; A new definition reaches all that uses it, and a refused one changes nothing.

(load (project-file "tests/support/language.lisp"))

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

;;; Each way in which a new body, with the same parameters, can get a shader refused is noticed

(defun warnings-of (form)
  (let ((count 0))
    (handler-bind ((shader-warning (lambda (warning)
                                     (when (eq (diagnostic-definition warning) 'user) (incf count))
                                     (muffle-warning warning))))
      (eval form))
    count))

(defun breaks-p (user parameters before after)
  (mapc #'quietly `((define-function part () 0) (define-function part ,parameters ,before) ,user))
  (list (warnings-of `(define-function part ,parameters ,before))
        (warnings-of `(define-function part ,parameters ,after))))

(quietly '(define-function sloped (a) (dfdx a)))
(quietly '(define-function counting (a &uniform (gain :int)) (* a gain)))
(loop for (user . rest)
        in '(((:fragment ((u :float)) (vec4 (if (> u 0) (part u) 0))) (a) (* a 2) (dfdx a))
             ((:fragment ((u :float)) (vec4 (if (> u 0) (part u) 0))) ((a :float)) (* a 2) (sloped a))
             ((:fragment ((u :float)) (vec4 (if (> (part u) 0) (dfdx u) 0))) (a) 1.0 (* a 2))
             ((:fragment ((u :float)) (vec4 (part u) 0 0 0)) (a) (* a 2) (vec2 a))
             ((:vertex ((u :float)) (vec4 (part u))) (a) (* a 2) (* a (x (fragment-coord))))
             ((:vertex ((u :float)) (vec4 (part u))) (a) (* a 2) (sloped a))
             ((:fragment ((u :float)) (vec4 (if (> u 0) (part (lambda () u)) 0))) (f) (funcall f) (dfdx (funcall f))))
      do (check-equal '(0 1) (apply #'breaks-p `(define-shader user ,@user) rest)))

(mapc #'quietly '((define-function part (a) a)
                  (define-shader user :fragment (&uniform (gain :float)) (vec4 (part gain)))
                  (define-program user :fragment user)))
(check-equal 1 (warnings-of '(define-function part (a) (counting a))))

;;; So is a first definition of a name that a shader has used in some other sense

(defconstant +from-lisp+ 1.0)
(quietly '(define-function box-side (a) a))
(loop for (use definition) in '(((vec4 (sin +from-lisp+)) (define-shader-constant +from-lisp+ t))
                                ((vec4 (box-side 1.0)) (define-struct box (side :float)))
                                ((vec4 (fract 1.0)) (define-function fract (a b) (+ a b))))
      do (quietly `(define-shader user :fragment () ,use))
         (check-equal 1 (warnings-of definition)))

;; A program is suspect for as long as it has the shader, and no longer.
(mapc #'quietly '((define-shader feeder :vertex () (values (vec4 0) :shade 1.0))
                  (define-shader other-feeder :vertex () (values (vec4 0) :shade 1.0))
                  (define-shader user :fragment () (vec4 0))
                  (define-shader fed :fragment ((shade :float)) (vec4 shade))
                  (define-program user :vertex feeder :fragment fed)))
(check-equal 1 (warnings-of '(define-shader feeder :vertex () (vec4 0))))
(quietly '(define-program user :vertex other-feeder :fragment fed))
(check-equal 0 (warnings-of '(define-shader feeder :vertex () (values (vec4 0) :shade (vec2 1)))))

;;; A new function sees what has changed far beneath it

(defmacro bedrock () 1.0)
(define-function deepest () (bedrock))
(define-function deeper () (deepest))
(define-function deep () (deeper))
(quietly '(defmacro bedrock () t))
(check-definition-refused (define-function above-macro () (sin (deep))) "BOOL")
(define-function deepest () 1.0)
(define-function above-function () (sin (deep)))
(define-function deepest () t)
(check-definition-refused (define-function above-function-again () (sin (deep))) "BOOL")
(define-function beside () (deep))
(defmacro deepest () 1.0)
(check-equal 'above-new-macro (define-function above-new-macro () (sin (deep))))

;; Lisp's meanings in the other namespaces are followed too, from a name that was only called.
(define-function dual () 1.0)
(define-shader dual-user :fragment () (vec4 (dual)))
(define-symbol-macro dual 2.0)
(define-shader dual-user :fragment () (vec4 (+ (dual) dual)))
(check-equal 3.0 (red 'dual-user))
(define-symbol-macro dual 4.0)
(check-equal 5.0 (red 'dual-user))

;;; A shader that needed no analysis is analysed once an edit beneath it calls for that

(define-function level ((a :float)) (* 0 a))
(define-function steep-p ((a :float)) (> (level a) 0))
(define-function rim ((a :float)) (if (steep-p a) 1.0 0.0) (fwidth a))
(define-shader user :fragment ((uv :vec2)) (vec4 (rim (x uv))))
(check-equal 0 (warnings-of '(define-function level ((a :float)) 0.0)))
(check-equal 0 (warnings-of '(define-function rim ((a :float)) (if (steep-p a) (fwidth a) 0.0))))
(check-equal 1 (warnings-of '(define-function level ((a :float)) (* 2 a))))
(check-equal 0 (warnings-of '(define-function rim ((a :float)) (if (steep-p a) 1.0 0.0) (fwidth a))))
(check (compile-program 'user))
(check-equal 1 (warnings-of '(define-function rim ((a :float)) (when (steep-p a) (return-from rim 0.0)) (fwidth a))))
(check-signals uniformity-error (compile-program 'user) "FWIDTH")
