;;;; Functions of floats that need no instruction of their own.

(in-package #:clsl-prelude)

(section "Numbers")

;;; A device's own inverse hyperbolic functions may be plain logarithms, which lose every digit near
;;; zero and below it. So small numbers take a series, and the sign is put back last.

(define-function hyperbolic-arc-sine (x)
  (let* ((sign (select (minusp x) -1.0 1.0))
         (a (* sign x))
         (square (* a a))
         (series (* a (+ 1 (* square (+ -0.16666667 (* square (- 0.075 (* square 0.044642857))))))))
         (sum (select (> a 4096) a (* 0.5 (+ a (sqrt (+ square 1)))))))
    (* sign (select (< a 0.25) series (+ (log sum) 0.6931472)))))

(define-function hyperbolic-arc-tangent (x)
  (let* ((square (* x x))
         (series (+ 0.33333334 (* square (+ 0.2 (* square (+ 0.14285715 (* square 0.11111111))))))))
    (select (< square 0.0625)
            (* x (+ 1 (* square series)))
            (* 0.5 (log (/ (+ 1 x) (- 1 x)))))))

(define-operator asinh "number" "The inverse hyperbolic sine." (x)
  (expect-numbers x)
  `(hyperbolic-arc-sine (float ,x)))

(define-operator acosh "number" "The inverse hyperbolic cosine." (x)
  (expect-numbers x)
  `(hyperbolic-arc-sine (* (sqrt (- ,x 1.0)) (sqrt (+ ,x 1.0)))))

(define-operator atanh "number" "The inverse hyperbolic tangent." (x)
  (expect-numbers x)
  `(hyperbolic-arc-tangent (float ,x)))

(define-operator radians "degrees" "An angle in radians." (angle)
  (expect-numbers angle)
  `(* ,angle 0.017453292))

(define-operator degrees "radians" "An angle in degrees." (angle)
  (expect-numbers angle)
  `(* ,angle 57.29578))

;;; A driver may take it that there are no such floats, and fold a comparison away. It leaves bits be.

(defun magnitude-bits (x)
  (expect-numbers x)
  `(logand (float-bits ,x) #x7FFFFFFF))

(define-operator nan-p "number" "Whether it is not a number." (x)
  `(> ,(magnitude-bits x) #x7F800000))

(define-operator infinite-p "number" "Whether it is an infinity." (x)
  `(= ,(magnitude-bits x) #x7F800000))

(section "Vectors, matrices and arrays")

(defun expect-vectors (&rest forms)
  (expect-scalars '(:int :uint :float) "vectors of numbers" forms '(:vector)))

(define-operator outer-product "column row" "The matrix whose column I is COLUMN times component I of ROW."
    (column row)
  (expect-vectors column row)
  `(,(intern (format nil "MAT~dX~d" (count-of row) (count-of column)) '#:clsl-prelude)
    ,@(mapcar (lambda (component) `(* ,column ,component)) (parts-of row))))

(define-operator face-forward "normal incident [reference]"
    "NORMAL if INCIDENT meets REFERENCE, or NORMAL itself, from the front; else its opposite."
    (normal incident &optional (reference normal))
  (expect-vectors normal incident reference)
  `(select (minusp (dot ,reference ,incident)) ,normal (- ,normal)))
