;;;; Numbers mean what they mean in Lisp, but for having 32 bits.

(load (project-file "tests/support/language.lisp"))

;;; Each operator against Lisp's own, over every pair of some awkward operands.

(defparameter *operands*
  '(:int (-2147483648 -2147483647 -16777217 -41 -7 -6 -2 -1 0 1 2 3 5 31 32 33 41 16777217 2147483647)
    :uint (0 1 2 3 7 31 32 41 2147483647 2147483648 4294967294 4294967295)
    :float (-41.0 -7.5 -6.0 -2.5 -0.25 0.0 0.5 1.0 1.5 3.0 41.0 1000.25)))

(defun as-type (type value)
  (ecase type (:bool value) (:float (float value)) (:int (wrap value)) (:uint (ldb (byte 32 0) value))))

(defun check-over (form types &optional (provided t))
  (let* ((function (quietly `(lambda (a b) (and ,provided (list ,form)))))
         (rows (loop for a in (getf *operands* (first types))
                     append (loop for b in (getf *operands* (second types))
                                  when (funcall function a b) collect (list a b)))))
    (check-both-routes (list form types)
                       (lambda ()
                         (loop for row in rows
                               for got in (values-over form types rows)
                               for fault = (disagreement (as-type (third types) (first (apply function row))) got)
                               when fault return (format nil "of ~s ~a" row fault))))))

(loop for (a b result) in '((:int :int :int) (:uint :uint :uint) (:int :uint :uint) (:uint :int :uint))
      do (dolist (operator '(+ - * min max logand logior logxor))
           (check-over `(,operator a b) (list a b result)))
         (dolist (operator '(floor ceiling truncate round mod rem))
           (check-over `(,operator a b) (list a b result) '(/= b 0)))
         (dolist (operator '(= /= < <= > >=))
           (check-over `(,operator a b) (list a b :bool)))
         (check-over '(ash a b) (list a b a) '(< -50 b 50)))

(dolist (operator '(floor ceiling truncate round))
  (check-over `(nth-value 1 (,operator a b)) '(:int :int :int) '(/= b 0))
  (check-over `(,operator a b) '(:float :float :int) '(/= b 0))
  (check-over `(nth-value 1 (,operator a b)) '(:float :float :float) '(/= b 0)))
(dolist (operator '(ffloor fceiling ftruncate fround mod rem /))
  (check-over `(,operator a b) '(:float :float :float) '(/= b 0)))
(dolist (operator '(= /= < <= > >=))
  (check-over `(,operator a b) '(:float :int :bool)))
(dolist (type '(:int :uint))
  (dolist (operator '(abs signum lognot 1+ 1-))
    (check-over `(,operator a) (list type type type)))
  (check-over '(logcount a) (list type type :int))
  (check-over '(- a) (list type type :int)))
(check-over '(/ a b) '(:int :int :float) '(/= b 0))
(check-over '(expt a b) '(:float :int :float) '(and (< -8 b 8) (/= a 0)))
(check-over '(atan a b) '(:float :float :float))

;; A quotient that is an integer in Lisp is whole here, however the device divides.
(let ((rows (loop for b from 1 to 200 append (loop for q in '(-3 1 7) collect (list (* q b) b)))))
  (check-both-routes '(floor (/ a b))
                     (lambda () (disagreement (mapcar (lambda (row) (apply #'/ row)) rows)
                                              (values-over '(floor (/ a b)) '(:int :int :int) rows)))))

;; ABS of the least integer wraps, which a driver's optimiser may overlook.
(check-equal '(-1024) (values-over '(floor (ash (abs a) -19) 4) '(:int :int) '((-2147483648))))
(dolist (form '((< (abs a) 0) (minusp (abs a)) (= (ash (abs a) -31) -1) (< (max (abs a) -5) 0) (< (float (abs a)) 0)))
  (check-both-routes form (lambda () (disagreement '(t nil) (values-over form '(:int :bool) '((-2147483648) (-3)))))))
(check-equal '(-1 0) (values-over '(ash a b) '(:int :int :int) '((-5 -2147483648) (5 -2147483648))))

;; Division by zero gives some value, and does not trap.
(check-equal 3 (length (values-over '(+ (floor a b) (mod a b)) '(:int :int :int) '((1 0) (0 0) (-2147483648 -1)))))

;;; Any number of operands

(check-as-lisp (values (+) (*) (logand) (logior) (logxor) (+ 3) (* 3) (- 3) (/ 4) (max 3) (= 3)))
(check-as-lisp (values (- 10 1 2 3) (/ 60 8 5) (* 2 3 0.5) (min 3 -1 2) (max 1.0 5.0 2.0) (logxor 1 3 7)))
(check-as-lisp (values (< 1 2 3) (< 1 3 2) (>= 3 3 1) (= 2 2 2.0) (/= 1 2 1) (/= 1 2 3)))
(check-as-lisp (let ((n 0)) (values (< 2 1 (incf n)) n)))

;;; Rounding

(check-as-lisp (values (round 0.5) (round 1.5) (round -0.5) (round 7 2) (round -5 2) (fround 2.5)))
(check-as-lisp (floor 7))
(check-as-lisp (ffloor 7 2))
(check-as-lisp (truncate -7.5 2))
(check-gives (fceiling 3) 3.0 0)
(check-gives (ffloor -5 (uint 2)) -3.0 1.0)
(check-gives (values (floor 1e20) (ceiling -1e20) (round 3e9) (truncate 2147483520.0)) 2147483647 -2147483648 2147483647 2147483520)
(check-gives (values (ffloor 1e20) (mod 1e20 1.0) (nth-value 1 (floor 1e20)) (mod 5e9 4e9)) 1e20 0.0 0.0 1e9)
(check-gives (floor (vec2 -1.5 2.5)) #(-2 2) #(0.5 0.5))
(check-gives (values (mod (ivec2 -1 7) 3) (rem (vec2 -1 7) (vec2 3 4))) #(2 1) #(-1.0 3.0))
(check-gives (values (int -2.7) (uint -2.7) (uint 5e9) (uint -1) (int 4294967295)) -2 0 4294967295 4294967295 -1)

;;; Powers and shifts

(check-as-lisp (values (expt 2 10) (expt -3 3) (expt 5 0) (expt 0 0) (expt 2 -2) (expt -2.0 -3) (expt 9 0.5)))
(check-gives (values (expt -2 5.0) (expt -2.0 (* 2 1.5)) (expt 2 32) (expt -2 (uint 3))) -32.0 -8.0 0 -8)
(check-gives (let ((n 3)) (expt -2 n)) -8.0)
(check-gives (values (expt (vec2 -2) (vec2 2 3)) (expt 2 (ivec3 1 2 3)) (expt 2 (ivec2 -1 2))) #(4.0 -8.0) #(2 4 8) #(0.5 4.0))
(check-gives (let ((n (ivec2 3 -2))) (expt -2.0 n)) #(-8.0 0.25))
(check-gives (values (ash 1 31) (ash 1 32) (ash -1 -40) (ash 4294967295 -31) (ash 4294967295 -32)) 2147483648 0 -1 1 0)
(check-gives (let ((state 4000000000) (bits (uint 28))) (ash state (- bits))) 14)
(check-gives (ash (ivec2 -8 8) (ivec2 -1 1)) #(-4 16))
(check-as-lisp (values (log 8 2) (log 1) (sqrt 2) (exp 0) (tanh 200.0) (logcount -1) (logcount -8) (signum -5)))

;;; Where types meet

(check-gives (values 1/4 0.5d0 pi (* 2 pi) (+ 1 0.5) (max 1 0.5) (float 3) (float 3 1.0)) 0.25 0.5 3.14159 6.28318 1.5 1.0 3.0 3.0)
(check-gives (values (+ 2147483647 1) (+ 4294967295 1) (- (uint 1) 2) (- (uint 5))) 2147483648 0 4294967295 -5)
(check-gives (values (< -1 (uint 1)) (= -1 4294967295) (< (ivec2 -1 5) (uint 1))) t nil #(t nil))
(check-gives (values (dot (ivec2 1 2) (ivec2 3 4)) (dot (ivec2 1 2) (vec2 3 4)) (clamp 7 0 5) (clamp 7 0 5.0)) 11 11.0 5 5.0)
(check-gives (values (smoothstep 1 0 0.25) (smoothstep 0 1 (vec2 -1 2)) (clamp 0.5 1 0)) 0.84375 #(0.0 1.0) 0.0)

(check-refused (mod k 0) "(MOD K 0)" "zero")
(check-refused (/ p (- 2 2)) "zero")
(check-refused (floor (ivec2 k) (ivec2 1 0)) "zero")
(check-refused (expt 0 -1) "zero")
(check-refused (* k 4294967296) "4294967296" "32 bits" "float")
(check-refused (* p 1e39) "too large")
(check-refused (* p #c(1 2)) "#C(1 2)")
(check-refused (evenp p) "(EVENP P)" ":FLOAT" "integers")
(check-refused (ash p 1) ":FLOAT" "integers")
(check-refused (-) "(- number...)")
(check-refused (mod p) "(mod number divisor)")
(check-refused (= (> p 0) t) ":BOOL" "EQL")
