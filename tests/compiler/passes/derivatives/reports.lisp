;;;; What cannot be differentiated is named, with its form.

(load (project-file "tests/support/language.lisp"))

(check-refused (derivative (sin p) p) "(DERIVATIVE (SIN P) P)" "needs a function first")
(check-refused (derivative #'sin) "function point [direction]")
(check-refused (derivative #'sin uv) ":VEC2" "needs a direction" "GRADIENT")
(check-refused (derivative #'sin uv colour) "the direction" ":VEC3")
(check-refused (derivative #'not t) ":BOOL" "holds no floats")
(check-refused (derivative #'plusp p) "a function that gives a :BOOL")
(check-refused (derivative (lambda (x) (values)) p) "gives no value")
(check-refused (derivative #'mix p) "MIX")
(check-refused (gradient #'sin uv) "gives a float" ":VEC2" "JACOBIAN")
(check-refused (jacobian #'norm uv) "gives a vector" "GRADIENT")
(check-refused (jacobian #'vec2 p) "needs a vector" "DERIVATIVE")
(check-definition-refused (define-shader s :fragment (&uniform (many (:array :float 65)))
                            (vec4 (aref (gradient (lambda (a) (aref a 0)) many) 0)))
                          "65 floats" "limit of 64")

(define-function pooled (value) (subgroup-add value))
(define-function edge (value) (fwidth value))

(check-refused (setf p (derivative #'pooled p))
               "In POOLED: (SUBGROUP-ADD VALUE) cannot be differentiated" "other invocations"
               "Reached from (DERIVATIVE #'POOLED P) in S")
(check-refused (setf p (derivative #'edge p)) "(FWIDTH VALUE) cannot be differentiated" "outside the function")
(check-refused (locally (declare (derivatives :analytic)) (dfdx (pooled p)))
               "(SUBGROUP-ADD VALUE) cannot be differentiated" "(DERIVATIVES :ANALYTIC)")

;; Neither is on the way from the point to the value.
(check-made (setf p (derivative (lambda (x) (* x (edge p) (if (> (pooled x) 0) 1 2))) p)))
(define-function with-edge (value) (values (* 2 value) (fwidth value)))
(check-made (setf p (derivative #'with-edge p)))
(check-refused (setf p (derivative (lambda (x) (nth-value 1 (with-edge x))) p)) "(FWIDTH VALUE) cannot be")

;; A redefinition that leaves a function's summary alone may still spoil a shader.
(define-function changing (value) (* value (subgroup-add 1.0)))
(define-shader dependent :fragment ((p :float)) (vec4 (derivative #'changing p)))
(check-signals shader-warning (define-function changing (value) (* value (subgroup-add value))) "DEPENDENT")
(check-signals shader-error (compile-program 'dependent) "cannot be differentiated")
(define-function changing (value) value)
(check (compile-program 'dependent))

;;; The analysis comes after, and takes nothing on trust

(check-definition-refused (define-shader s (:compute :workgroup-size (4)) ()
                            (when (> (derivative #'sin 1.0 (local-invocation-index)) 0) (barrier)))
                          "(BARRIER)" "(LOCAL-INVOCATION-INDEX)")
(check (define-shader s (:compute :workgroup-size (4)) (&uniform (u :float))
         (when (> (derivative #'sin u) 0) (barrier))))

;; The reads that are added for a tangent have no findings of their own.
(quietly (in-fragment-shader '(when (> p 0)
                               (locally (declare (derivative-uniformity :warning))
                                 (setf uv (gradient (lambda (at) (x (sample picture at))) uv))))))
(check-equal 1 (length (uniformity-failures (shader-ir 's))))
(check-refused (when (> p 0) (setf uv (gradient (lambda (at) (x (sample picture at))) uv))) "(SAMPLE PICTURE AT)" "uniform control flow")

;; A repair may not carry a derivative out of the declaration that says how it is taken.
(flet ((repair (&rest body)
         (handler-case (eval `(define-shader s :fragment ((p :float)) ,@body))
           (uniformity-error (refusal) (uniformity-error-repair refusal)))))
  (check-equal nil (repair '(declare (derivatives :analytic))
                           '(vec4 (if (> p 0) (locally (declare (derivatives :hardware)) (let ((q (* p p))) (incf q (dfdx q)))) 0))))
  (check (consp (repair '(vec4 (if (> p 0) (+ (dfdy p) (locally (declare (derivatives :analytic)) (dfdx p))) 0))))))

;;; Warnings

(defun warnings-of (form)
  (let ((said '()))
    (handler-bind ((warning (lambda (warning) (push (princ-to-string warning) said) (muffle-warning warning))))
      (eval (in-fragment-shader `(locally (declare (derivatives :analytic)) ,form)))
      (compile-program '(:fragment s)))
    said))

(check-equal 1 (length (warnings-of '(dfdx (dfdx (* p p))))))
(check-mentions (first (warnings-of '(dfdy (* 2 (edge p))))) "(FWIDTH VALUE)" "counts as a constant" "nest DERIVATIVE")
(check-mentions (first (warnings-of '(setf p (derivative #'edge p)))) "(FWIDTH VALUE)" "counts as a constant")
(check-equal '() (warnings-of '(setf p (dfdx p))))
(check-equal '() (warnings-of '(dfdx (with-edge p))))
(check-equal '() (warnings-of '(sample picture (/ uv (edge uv)))))
(check-mentions (first (warnings-of '(locally (declare (derivatives :exact)) p))) "does nothing" ":ANALYTIC and :HARDWARE")
(check-refused (locally (declare (derivatives :analytic) (derivatives :hardware)) p) "disagrees with")

(define-shader shadowed :fragment ((uv :vec2) &uniform (depths :sampler2d-shadow))
  (declare (derivatives :analytic))
  (vec4 (if (> (x uv) 0.5) (sample depths uv :compare 0.5) 0)))
(check-mentions (program-code (compile-program 'shadowed :target :glsl) :fragment) "textureGrad")
(check-signals shader-warning (compile-program 'shadowed :target :wgsl) "(SAMPLE DEPTHS ...)" "reads level 0")

;;; Limits

(defun nested-gradients (depth)
  (if (zerop depth) '(norm (sin v)) `(norm (gradient (lambda (v) ,(nested-gradients (1- depth))) v))))

(check-signals shader-error (eval `(define-shader s :fragment ((v :vec4)) (vec4 ,(nested-gradients 12))))
               "differentiation past the limit of")

(let ((names (loop repeat 50 collect (gensym))))
  (eval `(define-function wide ,names (* ,@names)))
  (check-signals shader-error (eval `(define-shader s :fragment ((v :vec4))
                                       (gradient (lambda (v) (wide ,@(mapcar (constantly '(x v)) names))) v)))
                 "(WIDE " "past the limit of 240"))

;;; The names are not taken from anyone

(define-function uses-own ((p :float)) (gradient p p p))
(define-function gradient (a b c) (+ a b c))
(check-made (setf p (uses-own p)))
