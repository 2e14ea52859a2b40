;;;; Where a GPU's own float arithmetic would not give Lisp's answer.

(load (project-file "tests/support/language.lisp"))

(defun check-rows (form types rows is-right)
  "IS-RIGHT takes FORM's value for one of ROWS, and then that row's operands as rationals."
  (check-both-routes form
                     (lambda ()
                       (loop for row in rows
                             for got in (values-over form types rows)
                             unless (apply is-right got (mapcar #'rational row))
                               return (format nil "of ~s gave ~s" row got)))))

;;; A remainder stays in its range however large the quotient. With its quotient it makes up the
;;; dividend, to within the dividend's own last places.

(defparameter *divisions*
  (loop for b in '(7.0 -7.0 6.2831855 0.1 1.0 -3.0e-3 360.0)
        append (loop for size in '(0.0 1.0e-12 0.3 6.0 21.0 1.0e3 1.0e6 1.0e8 1.0e9 1.0e13 1.0e20 1.0e30)
                     append (loop for factor in '(1 -1 1.37 -1.37 2.9183 -2.9183)
                                  collect (list (* size factor) b)))))

(defun within-range-p (operator remainder a b)
  (and (< (abs remainder) (abs b))
       (ecase operator
         (ffloor (>= (* remainder b) 0))
         (fceiling (<= (* remainder b) 0))
         (ftruncate (>= (* remainder a) 0))
         (fround (<= (abs remainder) (/ (abs b) 2))))))

(dolist (operator '(ffloor fceiling ftruncate fround))
  (check-rows `(multiple-value-bind (quotient remainder) (,operator a b) (vec2 quotient remainder))
              '(:float :float :vec2) *divisions*
              (lambda (got a b)
                (let ((quotient (rational (aref got 0))) (remainder (rational (aref got 1))))
                  (and (within-range-p operator remainder a b)
                       (<= (abs (- a (* quotient b) remainder)) (* 1e-6 (max (abs a) (abs b)))))))))

(loop for (name operator) in '((mod ffloor) (rem ftruncate))
      do (check-rows `(,name a b) '(:float :float :float) *divisions*
                     (lambda (got a b) (within-range-p operator (rational got) a b)))
         (check-rows `(,name a b) '(:float :float :float)
                     (loop for b from 1.0 to 60.0
                           append (loop for a in (list (* 41 b) (* -3 b) (1- (* 97 b)) 16777215.0 -9999999.0)
                                        collect (list a b)
                                        collect (list a (- b))))
                     (lambda (got a b) (= got (funcall name a b)))))

(check-rows '(fround a b) '(:float :float :float)
            (loop for b from 2.0 to 82.0 by 2
                  append (loop for halves from -5 to 5 collect (list (* halves b 1/2) b)))
            (lambda (got a b) (= got (round a b))))

;;; Powers

(check-rows '(expt a b) '(:float :float :float)
            (loop for a from -10.0 to 10.0
                  append (loop for b from 0.0 to 5.0 collect (list a b)))
            (lambda (got a b) (= got (expt a b))))
(check-rows '(expt a b) '(:float :float :float)
            (loop for a in '(-7.5 -2.0 -0.25 0.5 3.0)
                  append (loop for b in '(-3.0 -2.0 -1.0 0.0 1.0 2.0 7.0 20.0) collect (list a b)))
            (lambda (got a b) (< (abs (- (/ got (expt a b)) 1)) 1e-4)))

(dolist (form '((expt a 0.5) (expt a 1/2) (expt a b) (x (expt (vec2 a) (vec2 0.5 2)))))
  (check-rows form '(:float :float :float) (loop for root from 0.0 to 1000.0 collect (list (* root root) 0.5))
              (lambda (got a b) (declare (ignore b)) (= (* got got) a))))

(dolist (base '(a (max a 0) (saturate a) (abs a) 0.0))
  (check-rows `(expt ,base b) '(:float :float :float) '((0.0 0.0) (0.0 0.5) (0.0 3.0))
              (lambda (got a b) (declare (ignore a)) (= got (if (zerop b) 1 0)))))

(check-rows '(expt a b) '(:float :int :float) '((1.0 -2147483648) (-1.0 -2147483648) (-1.0 2147483647))
            (lambda (got a b) (= got (if (evenp b) 1 a))))

(defun glsl-of (form)
  (quietly (in-fragment-shader `(setf (aref out 0) (float-bits ,form))))
  (program-code (compile-program 's :target :glsl) :fragment))

;; The usual powers stay one instruction.
(check-mentions (glsl-of '(expt p 2.2)) "pow(p, 2.2)")
(check-mentions (glsl-of '(expt p (/ 2.2))) "pow(p, 1.0 / 2.2)")
(check-mentions (glsl-of '(expt 2 p)) "pow(2.0, p)")
