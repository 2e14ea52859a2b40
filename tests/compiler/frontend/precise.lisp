;;;; Under (DECLARE (PRECISE)), float arithmetic is done as it is written.

(load (project-file "tests/support/language.lisp"))
(load (project-file "tests/support/spirv.lisp"))
(define-opaque)

(define-function sum-and-error ((a :vec2) (b :vec2))
  (declare (precise))
  (let* ((sum (+ a b))
         (taken (- sum a)))
    (values sum (+ (- a (- sum taken)) (- b taken)))))

(check-gives (sum-and-error (opaque (vec2 1.0e8 1)) (opaque (vec2 1 1.0e8))) #(1.0e8 1.0e8) #(1.0 1.0))

;; A fused multiply and add would leave 2^-24 of this square.
(check-gives (let ((a (opaque 1.0002441))) (declare (precise)) (* (- (* a a) 1.0004883) 1.0e9)) 0.0)

(defun marked-count (&rest body)
  (let ((no-contraction 42))
    (count no-contraction (instructions (apply #'shader-code :fragment '((a :float) (v :vec4)) body) :decorate)
           :key #'second)))

(check-equal 0 (marked-count '(* v (+ a 1))))
(check-equal 2 (marked-count '(declare (precise)) '(* v (+ a 1))))
(check-equal 1 (marked-count '(* v (locally (declare (precise)) (+ a 1)) 2)))
(check-equal 1 (marked-count '(let ((b (* a 2))) (declare (precise)) (vec4 (+ b (+ (int a) 1))))))
(check-equal 2 (marked-count '(declare (precise)) '(vec4 (dot (* (mat4 a) v) v))))
(check (plusp (marked-count '(declare (precise)) '(vec4 (mod a 3)))))
(check-equal 0 (marked-count '(vec4 (mod a 3))))

;; It covers what is written inside it, wherever that is called.
(check-equal 0 (marked-count '(flet ((f (b) (* b 2))) (locally (declare (precise)) (f v)))))
(check-equal 1 (marked-count '(funcall (locally (declare (precise)) (lambda (b) (* b 2))) (+ v 1))))

(define-shader rounded :fragment ((a :float))
  (vec4 (locally (declare (precise)) (- (+ a 1.0e7) 1.0e7))))
(check-mentions (program-code (compile-program 'rounded :target :glsl) :fragment) "precise float")
(loop for (target mark) on '(:hlsl "precise float" :msl "spvFAdd(" :wgsl "as_written(as_written(as_written(a) + "
                             :glsl-es "vec4(as_written(" :opengl "vec4(as_written(")
        by #'cddr
      do (check-mentions (program-code (compile-program 'rounded :target target) :fragment) mark))

(check-signals shader-warning (define-shader s :fragment ((a :float)) (declare (precise a)) (vec4 a))
               "(PRECISE A)" "whole body")
