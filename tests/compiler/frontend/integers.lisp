;;;; Constant integers are exact, and a :uint that hides a negative number is warned of.

(load (project-file "tests/support/language.lisp"))
(define-opaque)

(defun warnings-of (form)
  (with-output-to-string (said)
    (handler-bind ((warning (lambda (warning) (princ warning said) (muffle-warning warning))))
      (eval form))))

(defmacro check-warns (form &rest mentions)
  `(check-mentions (warnings-of (in-fragment-shader '(setf (aref out 0) (int ,form)))) ,@mentions))

(defmacro check-silent (form)
  `(check-equal "" (warnings-of (in-fragment-shader '(setf (aref out 0) (int ,form))))))

;;; Random arithmetic on constants, against Lisp's. Each result is brought back modulo a prime.

(defvar *seed* 1)

(defun pick (&rest choices)
  (setf *seed* (mod (* *seed* 48271) 2147483647))
  (nth (mod *seed* (length choices)) choices))

(defun random-form (depth)
  (flet ((operand () (random-form (1- depth))))
    (if (zerop depth)
        (pick 0 1 -1 2 7 -10 65537 2147483647 -2147483648 4294967295 4294967296 -5000000001
              18446744073709551615)
        (ecase (pick :many :many :one :divide :divide :shift :power)
          (:many (list (pick '+ '- '* 'min 'max 'logand 'logior 'logxor) (operand) (operand) (random-form 0)))
          (:one (list (pick '- '1+ '1- 'abs 'signum 'lognot 'logcount) (operand)))
          (:divide (let ((form (list (pick 'floor 'ceiling 'truncate 'round 'mod 'rem) (operand) (operand))))
                     (if (member (first form) '(mod rem)) form `(nth-value ,(pick 0 1) ,form))))
          (:shift (list 'ash (operand) (pick -200 -33 -1 0 1 31 32 40)))
          (:power (list 'expt (operand) (pick 0 1 2 3)))))))

(defun within-limit-p (form)
  (or (atom form)
      (and (every #'within-limit-p (rest form))
           (loop for end from (min 3 (length form)) to (length form)
                 for value = (ignore-errors (eval (subseq form 0 end)))
                 always (and value (< (integer-length value) 127))))))

(defun residue (form)
  `(mod ,form 2147483647))

(let ((forms (remove-if-not #'within-limit-p (loop repeat 400 collect (random-form (pick 1 2 3))))))
  (check (> (length forms) 250))
  (check-equal nil (loop for form in forms
                         for got across (quietly `(gpu-eval '(vector ,@(mapcar #'residue forms))))
                         unless (eql got (eval (residue form))) collect form)))
(check-silent (floor (- (expt 2 64) (ash 1 40)) (1+ (expt 2 40))))

(check-as-lisp (values (< 4294967295 (expt 2 32) (expt 2 64)) (= (expt 2 32) 0) (/= (ash 1 40) 0 (ash 1 41))
                       (zerop (ash 1 32)) (plusp (ash 1 31)) (minusp (- (expt 2 40))) (evenp (1+ (expt 2 70)))
                       (eql (ash 1 33) 0)))

(check-as-lisp (values (integer-length (expt 2 100)) (ldb (byte 8 36) (- (expt 3 30))) (isqrt 10000000000)))

;;; A result is typed as a literal would be, and named constants count as literals.

(defconstant +range+ 4294967296)
(define-shader-constant +year+ (* 1000 60 60 24 365))
(check-gives (values (ash 1 31) (- (ash 1 31)) (- 4000000000 4000000001) (1- +range+) (floor +year+ 1000))
             2147483648 -2147483648 -1 4294967295 31536000)
(check-equal "" (warnings-of '(define-shader-constant +year+ (* 1000 60 60 24 366))))
(check-gives (values (floor +year+ 1000)) 31622400)
(check-gives (values (* (int 65536) 65536) (+ (uint 4294967295) 1) (let ((a 2147483647)) (+ a 1))) 0 0 -2147483648)

;;; One that is too large becomes a float where it meets one.

(define-function halved ((a :float)) (/ a 2))
(check-gives (values (/ (opaque 3221225472) +range+) (* 1000 60 60 24 365 1.0) (* 0.5 (expt 2 40)) (sqrt (expt 10 20))
                     (halved 10000000000) (x (vec2 (expt 2 64))) (if (> (opaque 1) 0) (expt 2 33) 1.0)
                     (/ (expt 2 40) (expt 2 38)) (mod (opaque 5.0e9) +range+) (< (opaque 5.0e9) (expt 2 33)))
             0.75 3.1536e10 5.497558e11 1.0e10 5.0e9 1.8446744e19 8.589935e9 4.0 7.050327e8 t)
(check-silent (/ k (expt 2 32)))
(check-silent (let ((a 0.0)) (setf a (expt 10 12))))

;;; Elsewhere it wraps, with a warning unless that was asked for or changes nothing.

(check-warns (* k (expt 2 32)) "(EXPT 2 32)" "32 bits" "wraps to 0")
(check-warns (let ((a (* 65536 65537))) (/ k a)) "(* 65536 65537)" "wraps to 65536")
(check-warns (+ k +year+) "+YEAR+" "32 bits")
(check-warns (floor k (ash 1 32)) "(ASH 1 32)")
(check-warns (logand (expt 3 100) 255) "(EXPT 3 100)" "127 bits")
(check-refused (+ k 10000000000) "10000000000" "32 bits")
(check-refused (* p 1000000000000000000000000000000000000000000) "127 bits")
(check-silent (+ k (int (* 65536 65537))))
(check-silent (logand (uint k) (lognot #x80000000)))
(check-silent (mod k (expt 2 32)))
(check-gives (values (mod (opaque -1) +range+) (logand (opaque 4294967295) (lognot #x80000000))) 4294967295 2147483647)

;; These were accepted when constants wrapped.
(check-warns (if (> p 0) (ash 1 31) -1) "-1" ":UINT")
(check-warns (the :uint (lognot (logand #xffffffff 255))) "-256" ":UINT")

;;; A negative number in a :uint

(check-gives (let ((u (uint (opaque 3)))) (values (* -1 u 0.5) (+ u -10 0.5))) -1.5 -6.5)

(define-function difference ((a :uint) (b :uint)) (- a b))
(define-function scaled (a) (* a 0.5))
(define-function offset ((a :int) (b :uint)) (float (+ a b)))

(defmacro with-uints (&rest checks)
  `(progn ,@(loop for (check form . mentions) in checks
                  collect `(,check (let ((a (uint n)) (b (uint (aref data 0)))) ,form) ,@mentions))))

(with-uints
  (check-warns (* 0.5 (- a 10)) "(* 0.5 (- A 10))" "since (- A 10)" ":UINT")
  (check-warns (* k a 0.5) "(* K A 0.5)" ":UINT")
  (check-warns (float (* -1 a)) "(* -1 A)")
  (check-warns (< (+ a -5) b) "(+ A -5)")
  (check-warns (minusp (- a b)) "(MINUSP (- A B))")
  (check-warns (max (1- a) 0) "(1- A)")
  (check-warns (mod (1- a) 8) "(1- A)")
  (check-warns (/ (floor k a) 2) "(FLOOR K A)")
  (check-warns (float (min k a)) "(MIN K A)")
  (check-warns (float (if (> p 0) k a)) ":UINT")
  (check-warns (x (vec2 (- (uvec2 a b) 1))) "(- (UVEC2 A B) 1)")
  (check-warns (let ((d (- a b))) (when (> p 0) (incf d)) (* d p)) "(* D P)" "(- A B)")
  (check-warns (let ((sum 0.0)) (dotimes (i 3 sum) (incf sum a) (decf a b))) "(INCF SUM A)" "(DECF A B)")
  (check-warns (let ((c 5) (r 0.0)) (setf r (* 0.5 (- c 10)) c a) r) "(- C 10)" "assigned")
  (check-warns (float (difference a b)) "(DIFFERENCE A B)")
  (check-warns (scaled (- a b)) "(SCALED (- A B))")
  (check-warns (offset k a) "(OFFSET K A)")

  (check-silent (* 0.5 (- (int a) 10)))
  (check-silent (* 0.5 (uint (- a b))))
  (check-silent (< (uint (+ (- a b) 1)) 5))
  (check-silent (or (< k a) (< -1 a) (any (> (ivec2 k) a))))
  (check-silent (+ (float (max k a)) (mod k a) (clamp k 0 a) (abs k)))
  (check-silent (loop for i below 9 count (< (+ a i) b)))
  (check-silent (float (+ (* a (floor (y (fragment-coord)))) (length data))))
  (check-silent (+ (difference a b) (int (scaled a)) (int (offset 3 a)) (int (/ (opaque 4000000000) 2))))
  (check-silent (float (* k 2654435769)))
  (check-silent (float (logand (- a b) 255)))
  (check-silent (let ((h (+ a k))) (setf h (logxor h (ash h -16))) (when (> p 0) (incf h)) (float h))))

;; A function whose value would have wrapped to an :int still gets no caller refused.
(define-function top-bit () (ash 1 31))
(define-function passes-it-on () (top-bit))
(check-signals warning (define-function top-or-none ((test :bool)) (if test (passes-it-on) -1)) ":UINT")
(check-gives (let ((bits (if (> (int (top-bit)) 0) -1 (top-bit)))) bits) 2147483648)
