;;;; The forms that are written in Lisp: their values, their reports, and their giving way to the user's.

(load (project-file "tests/support/language.lisp"))
(define-opaque)
(defun opaque (value) value)

(defvar *tested* '())

(defun note-tested (form)
  (typecase form
    (symbol (push (symbol-name form) *tested*))
    (cons (mapc #'note-tested form))))

(defmacro as-lisp (form) `(progn (note-tested ',form) (check-as-lisp ,form)))
(defmacro gives (form &rest values) `(progn (note-tested ',form) (check-gives ,form ,@values)))

;;; Control and places

(as-lisp (let ((a 1) (b 2)) (values (prog2 (psetq a b b a) (multiple-value-setq (a b) (floor 7 a)) (incf a)) a b)))
(as-lisp (values (apply #'+ 1 (list (opaque 2) 3)) (identity 4) (dolist (k '(1 2 3) 0) (when (> k 1) (return k)))))
(as-lisp (let ((sum 0.0)) (dolist (f (list #'1+ (lambda (a) (* a 0.5))) sum) (incf sum (funcall f 3)))))
(as-lisp (destructuring-bind (a (b c) &optional (d 4)) (list 1 (list 2.5 (opaque 3))) (values a b c d)))
(gives (destructuring-bind ((a b) (c d)) (mat2 1 2 3 4) (- (* a d) (* b c))) -2.0)

(define-struct pair (left :int) (right :vec2))
(gives (let ((pairs (vector (make-pair) (make-pair))) (i 0))
         (with-slots (left (r right)) (aref pairs (incf i))
           (with-accessors ((other pair-left)) (aref pairs 0)
             (setf (y r) 2 other 5)
             (shiftf left other 6)))
         (values pairs (pair-left (copy-pair (aref pairs 1)))))
       #((:left 6 :right #(0.0 0.0)) (:left 5 :right #(0.0 2.0))) 5)

;;; Types

(define-function kind-of (a)
  (etypecase a (pair 0) (:vec2 (x a)) ((:array :int) (length a)) (integer (logand a 1)) ((or float boolean) -1)))
(note-tested 'etypecase)
(gives (values (kind-of (make-pair)) (kind-of (vec2 7)) (kind-of #(1 2 3 4 5)) (kind-of 3) (kind-of t)) 0 7.0 5 1 -1)
(as-lisp (let ((n (opaque 7)))
           (values (typecase n ((integer 0 5) 1) ((member 7 9) 2) (t 3)) (typecase 1.5 (integer 1))
                   (typep n '(unsigned-byte 3)) (typep n '(mod 7)) (coerce n 'float) (coerce '(1 2) 'vector)
                   (numberp n) (integerp n) (floatp n) (vectorp #(1)) (functionp #'+))))

;;; Sequences. Nine elements make a loop, and three do not.

(dolist (elements '((3 (opaque -1) 4) (3 (opaque -1) 4 1 -5 9 2 6 5)))
  (eval `(as-lisp (let ((a (vector ,@elements)) (from (opaque 1)))
                    (values (reduce #'- a) (reduce #'- a :from-end t :key #'abs) (reduce #'+ a :start 1 :end 3)
                            (reduce #'+ a :key (lambda (e) (* e 0.5)) :initial-value 1)
                            (reduce #'max a :start from :initial-value -9) (reduce #'* a :start 2 :end 2)
                            (count 4 a) (count 3 a :test #'<) (count 3 a :test-not #'= :start from)
                            (count-if #'oddp a :end 2) (count-if-not #'plusp a :key #'1+)
                            (every #'plusp a) (some #'> a #(9 9 0)) (notany #'zerop a) (notevery #'< a (reverse a))
                            (reverse a) (subseq a 1) (copy-seq a) (map 'vector #'* a (subseq a 1))))))
  (eval `(as-lisp (let ((a (vector ,@elements)) (b (vector ,@elements)) (calls 0))
                    (fill a 0 :start (opaque 2))
                    (map-into b (lambda (e f) (+ e f (incf calls))) b (reverse a))
                    (map nil (lambda (e) (incf calls e)) b)
                    (values (some (lambda (e) (incf calls) (minusp e)) a) a b calls)))))
(as-lisp (values (make-array 6 :initial-element (opaque 1.5)) (make-array '(2) :initial-contents '(1 2))
                 (aref (make-array '(2 3) :initial-contents '((1 2 3) (4 5 6))) 1 (opaque 2))
                 (count 1 (list 1 1.5 (opaque 1)) :test #'=) (every #'plusp '())))
(gives (values (make-array 2 :element-type :vec2) (make-array '(2 1) :element-type 'single-float)
               (reduce #'max (vec3 1 5 2)) (* 2 (reverse (vec3 1 2 3))))
       #(#(0.0 0.0) #(0.0 0.0)) #(#(0.0) #(0.0)) 5.0 #(6.0 4.0 2.0))

;; They see the array as it is at each step, and not a copy.
(as-lisp (let ((a (vector 1 2 3 4 5 6)) (b (vector 1 0 0 0)))
           (values (reduce (lambda (sum e) (setf (aref a 5) 100) (+ sum e)) a)
                   (copy-seq (map-into b (lambda (e) (incf (aref b 3)) (1+ e)) b))
                   (map 'vector #'- b (setf b (vector 1 1 1 1)))
                   (reduce #'+ #(0.5 1.5 2.5) :end (opaque 2) :initial-value 0)
                   (progn (fill (the vector a) 7 :start 4) a))))
(define-function square! ((a :float :in-out t)) (setf a (* a a)))
(gives (let ((long (vector 1.0 2.0 3.0 4.0 5.0)) (short (vector 2.0)) (v (vec4 1)))
         (map nil #'square! long) (map nil #'square! short) (fill (xy v) 0)
         (values long short v))
       #(1.0 4.0 9.0 16.0 25.0) #(4.0) #(0.0 0.0 1.0 1.0))
(as-lisp (let ((sum 0))
           (dolist (pair '((1 2) (3 4))) (destructuring-bind (a b) pair (incf sum (* a b))))
           (values sum (etypecase (opaque 5) ((integer 0 3) 1) ((integer 4 10) 2)))))
(define-symbol-macro tau 6.25)
(gives (values (radians #(0 180)) (outer-product #(1 2) #(3 4)) tau) #(0.0 3.1416) #(#(3.0 6.0) #(4.0 8.0)) 6.25)

(define-shader over-buffers (:compute :workgroup-size (1))
    (&uniform (in (:array :int) :storage :read) (out (:array :int) :storage :read-write))
  (fill out -1)
  (map-into out #'1+ in)
  (setf (aref out 0) (reduce #'+ in) (aref out 1) (count-if #'oddp in)))
(let ((out (make-buffer '(:array :int) 4)))
  (dispatch 'over-buffers 1 :uniforms (list :in '(1 2 3) :out out))
  (check-equal #(6 2 4 -1) (buffer-contents out)))

;;; Numbers

(defun check-over (form operands &optional (type :int) (result :int))
  (note-tested form)
  (let ((rows (loop for a in operands append (loop for b in operands collect (list a b))))
        (function (quietly `(lambda (a b) ,form))))
    (check-both-routes form (lambda ()
                              (disagreement (mapcar (lambda (row) (apply function row)) rows)
                                            (values-over form (list type type result) rows))))))

(defparameter *integers* '(0 1 -1 6 -12 255 46340 1134903170 1836311903 2147483647 -2147483647))
(check-over '(vector (gcd a b) (lcm (rem a 1000) (rem b 1000)) (isqrt (abs a)) (integer-length a) (lognand a b)
              (lognor a b) (logandc1 a b) (logandc2 a b) (logorc1 a b) (logorc2 a b) (logeqv a b 5)
              (if (logtest a b) 1 0) (if (logbitp (mod b 40) a) 1 0))
            *integers* :int '(:array :int 13))
(check-over '(let ((bits (byte (mod b 9) (mod b 23))))
              (vector (ldb bits a) (ldb (byte 8 28) a) (mask-field bits a) (dpb b bits a) (dpb -1 (byte 3 4) a)
               (deposit-field b bits a) (if (ldb-test bits a) 1 0) (byte-size bits) (byte-position bits)))
            *integers* :int '(:array :int 9))
(check-over '(vector (isqrt a) (integer-length a) (ldb (byte 8 24) a) (ldb (byte 32 0) a) (dpb b (byte 8 24) a) (gcd a b))
            '(0 3 4294836224 4294836225 4294967295) :uint '(:array :uint 6))

;; Relative error, which is what a small operand shows.
(loop for (name . operands) in '((asinh -1e20 -30.0 -0.3 1e-6 0.24 5000.0) (acosh 1.001 2.0 1e20) (atanh -0.9 -1e-6 0.24 0.26))
      do (note-tested name)
         (check-near (mapcar (constantly 1.0) operands)
                     (mapcar (lambda (got a) (float (/ got (funcall name (float a 1d0))) 1.0))
                             (values-over `(,name a) '(:float :float) (mapcar #'list operands)) operands)))
(gives (values (radians (vec2 90 180)) (degrees 1) (outer-product (vec3 1 2 3) (vec2 1 10))
               (face-forward (vec2 0 1) (vec2 1 1)) (face-forward (vec2 0 1) (vec2 1 1) (vec2 0 -1))
               (nan-p (bits-float (opaque (uvec2 #xFFC00000 #x7F800000))))
               (infinite-p (bits-float (opaque (uvec2 #xFFC00000 #xFF800000)))))
       #(1.5708 3.1416) 57.296 #(#(1.0 2.0 3.0) #(10.0 20.0 30.0)) #(0.0 -1.0) #(0.0 1.0) #(t nil) #(nil t))

(check-equal '() (set-difference (mapcar #'first (clsl::prelude-rows)) *tested* :test #'string=))

;; None of them warns of its own code.
(check-equal nil (handler-case (progn (eval (in-fragment-shader '(+ (isqrt k) (gcd k n) (lcm k n) (integer-length k)
                                                                  (ldb (byte 8 24) k) (asinh p) (atanh p))))
                                      nil)
                   (warning (warning) (princ-to-string warning))))

;;; Reports show the user's form, and never an expansion.

(defmacro check-report (form &rest mentions)
  `(let ((report (handler-case (progn (quietly (in-fragment-shader ',form)) "")
                   (shader-error (refusal) (princ-to-string refusal)))))
     (check-mentions report ,@mentions)
     (check-equal '() (remove-if-not (lambda (word) (search word report))
                                     '("leads to code" "expands to" "%" "INDEX" "TOTAL" "<:")))))

(check-report (gcd k 1.5) "(GCD K 1.5) is given a :FLOAT" "integers")
(check-report (reduce #'+ p) "(REDUCE #'+ P)" "an array")
(check-report (reduce #'+) "(reduce function sequence &key")
(check-report (reduce #'+ taps :start 4) "bounds")
(check-report (subseq taps n) "known only while")
(check-report (map 'list #'1+ taps) "'VECTOR")
(check-report (dolist (e taps)) "ACROSS")
(check-report (count-if #'1+ taps) "a function whose value is a :FLOAT")
(check-report (destructuring-bind (a &optional b) colour a) "3 parts")
(check-refused (loop for e in '(:a :b)) "(define-enum name :A :B)")
(check-report (prog2 1 nowhere) "NOWHERE is not a variable" "in: NOWHERE")
(check-report (with-slots (middle) (make-pair) middle) "MIDDLE" "LEFT, RIGHT")
(check-report (destructuring-bind (a b) colour a) "3 parts" "(A B)")
(check-report (etypecase uv (float 1)) "no clause for a :VEC2")
(check-report (fill taps 0) "(FILL TAPS 0)" "uniform")
(check-report (some (lambda (e) (> (dfdx e) (setf p e))) (make-array 9 :initial-element p))
              "(SOME (LAMBDA" "(DFDX E)" "uniform control flow")
(check-report (dolist (e (list p u)) (when (> e 0) (dfdx u))) "(DFDX U) takes" "E, which")
(check-refused (car taps) "no lists" "AREF")
(check-refused (tagbody again (go again)) "no jump" "LOOP")
(check-refused (position 1.0 taps) "sometimes NIL" "SOME")
(check-refused (eql uv uv) "(ALL (= a b))")
(check-signals warning (gpu-eval '(eql (opaque 1) 1.0)) "never true")

;;; A name of the user's wins, even if it is defined after its callers, and changes no other form.

(define-function early ((a :float)) (x (+ (map a 0 1) (rgb a a) (count (vec2 a)) (copy-pair a 1))))
(define-function later ((a :float)) (let ((v (radians a))) (y v)))
(define-function map (a low high) (mix low high a))
(define-function rgb (r g) (vec2 r g))
(define-function count (v) (* 2 v))
(define-function copy-pair (a b) b)
(define-function radians (a) (vec2 0 a))
(define-function eql (a b) nil)
(define-function slot-value (a b) 0)
(define-function ldb (a b) 0)
(define-function multiple-value-call (a) 0)
(define-function multiple-value-prog1 (a) 0)
(check-gives (destructuring-bind (a b) #(1 2) (values (shiftf a b 3) a)) 1 2)
(check-gives (values (early 2) (later 3) (count-if #'plusp #(1 2)) (with-slots (left) (make-pair :left 4) left)
                     (typep (opaque 1) '(member 1 2)) (ldb-test (byte 1 0) (opaque 1)))
             9.0 3.0 2 4 t t)
(define-function misused ((a :float)) (reverse a))
(check-refused (misused p) "(REVERSE A)")
(check-definition-refused (define-function wrong ((a :float)) (isqrt 4) (z a)) "(Z A)")

;;; It is loaded only when it is needed.

(write-lines "plain.lisp" "(define-shader s :fragment ((v :vec4)) (vec4 (rgb v) pi))"
             "(print (find-package :clsl-prelude))")
(check-run 0 (run-clsl "run" "plain.lisp") "NIL")
