;;;; Divisors, roots and fields of bits. On constants, Lisp works these out itself.

(in-package #:clsl-prelude)

(defun folded (function &rest operands)
  "FUNCTION's value, if every operand is a constant integer. Else NIL."
  (let ((constants (mapcar #'constant-of operands)))
    (and (every #'integerp constants) (apply function constants))))

(section "Numbers")

(define-function integer-root ((n :uint))
  (let ((root (min (uint (sqrt (float n))) 65535)))
    (cond ((> (* root root) n) (int (1- root)))
          ((and (< root 65535) (<= (* (1+ root) (1+ root)) n)) (int (1+ root)))
          (t (int root)))))

(define-operator isqrt "integer" "The greatest integer whose square is no more." (n)
  (expect-single-integers n)
  (when (folded #'minusp n)
    (refuse "has no value, since its operand is negative."))
  (or (folded #'isqrt n) `(integer-root (uint ,n))))

;;; Two neighbouring Fibonacci numbers take the most steps, and fewer than this fit in 32 bits.
(define-function common-divisor ((a :uint) (b :uint))
  (loop repeat 48 until (zerop b) do (psetf a b b (rem a b)))
  a)

(define-function common-multiple ((a :uint) (b :uint))
  (* (truncate a (max (common-divisor a b) 1)) b))

(defun fold-magnitudes (function integers)
  (let ((magnitude (reduce (lambda (a b) `(,function ,a ,b))
                           (mapcar (lambda (n) `(uint (abs ,n))) integers))))
    (if (find :uint integers :key #'scalar-of) magnitude `(int ,magnitude))))

(define-operator gcd "integer..." "The greatest common divisor." (&rest integers)
  (apply #'expect-single-integers integers)
  (or (apply #'folded #'gcd integers) (fold-magnitudes 'common-divisor integers)))

(define-operator lcm "integer..." "The least common multiple." (&rest integers)
  (apply #'expect-single-integers integers)
  (or (apply #'folded #'lcm integers) (fold-magnitudes 'common-multiple integers)))

(section "Bits")

(define-function bit-length (n)
  (let* ((a (logior n (ash n -1)))
         (b (logior a (ash a -2)))
         (c (logior b (ash b -4)))
         (d (logior c (ash c -8))))
    (logcount (logior d (ash d -16)))))

(define-operator integer-length "integer" "How many bits it needs, besides a sign." (n)
  (expect-integers n)
  (or (folded #'integer-length n)
      `(bit-length ,(if (eq (scalar-of n) :uint) n `(max ,n (lognot ,n))))))

(macrolet ((define-logical (name documentation form)
             `(define-operator ,name "a b" ,documentation (a b)
                (expect-integers a b)
                (or (folded #',name a b) (sublis (list (cons 'a a) (cons 'b b)) ',form)))))
  (define-logical lognand "The bits that are not set in both." (lognot (logand a b)))
  (define-logical lognor "The bits set in neither." (lognot (logior a b)))
  (define-logical logandc1 "The bits set in B and not in A." (logand (lognot a) b))
  (define-logical logandc2 "The bits set in A and not in B." (logand a (lognot b)))
  (define-logical logorc1 "The bits set in B or not in A." (logior (lognot a) b))
  (define-logical logorc2 "The bits set in A or not in B." (logior a (lognot b))))

(define-operator logeqv "integer..." "The bits clear in an even number of them." (&rest integers)
  (apply #'expect-integers integers)
  (or (apply #'folded #'logeqv integers)
      (reduce (lambda (a b) `(lognot (logxor ,a ,b))) integers)))

(define-operator logtest "a b" "Whether any bit is set in both." (a b)
  (expect-integers a b)
  `(/= (logand ,a ,b) 0))

(define-operator logbitp "index integer" "Whether the bit at INDEX is set." (index n)
  (expect-integers index n)
  `(oddp (ash ,n (- ,index))))

;;; A byte specifier is an :ivec2 of a size and a position.

(define-operator byte "size position" "Names SIZE bits, the lowest of them at POSITION. It is an :ivec2."
    (size position)
  (expect-single-integers size position)
  (when (or (folded #'minusp size) (folded #'minusp position))
    (refuse "has a negative size or position."))
  `(ivec2 ,size ,position))

(defun byte-part (byte index)
  (unless (and (eq (kind-of byte) :vector) (eq (scalar-of byte) :int) (= (count-of byte) 2))
    (refuse "is given ~a where (BYTE size position) belongs." (description-of byte)))
  (or (nth index (constant-of byte)) `(aref ,byte ,index)))

(define-operator byte-size "byte" "The SIZE that BYTE was given." (byte)
  (byte-part byte 0))

(define-operator byte-position "byte" "The POSITION that BYTE was given." (byte)
  (byte-part byte 1))

(defun low-bits (byte)
  "A form for as many ones as BYTE has bits within 32."
  (let ((size (byte-part byte 0)))
    (if (integerp size) (1- (ash 1 (min size 32))) `(lognot (ash -1 ,size)))))

(defun shifted (n count sign)
  (cond ((eql count 0) n)
        ((integerp count) `(ash ,n ,(* sign count)))
        (t `(ash ,n ,(if (plusp sign) count `(- ,count))))))

(defun field-mask (byte)
  (let ((ones (low-bits byte)) (position (byte-part byte 1)))
    (if (and (integerp ones) (integerp position))
        (ldb (byte 32 0) (ash ones (min position 32)))
        (shifted ones position 1))))

(defun on-byte (function byte n &rest before)
  "FUNCTION's value for BEFORE, a byte specifier and N, if all are constant. Else NIL."
  (apply #'expect-integers n before)
  (let ((size (byte-part byte 0))
        (position (byte-part byte 1))
        (constants (mapcar #'constant-of (cons n before))))
    (and (integerp size) (< (+ size position) 1024) (every #'integerp constants)
         ;; ECL's snapshots of 2025 warn, as they compile a call of BYTE, of their own type for it.
         (let ((specifier (funcall (fdefinition 'byte) size position)))
           (apply function (append (rest constants) (list specifier (first constants))))))))

(defun with-field (field byte n)
  `(logxor ,n (logand (logxor ,n ,field) ,(field-mask byte))))

(define-operator ldb "byte integer" "The bits that BYTE names, moved down. It is a place if INTEGER is."
    (byte n)
  (or (on-byte #'ldb byte n) `(logand ,(shifted n (byte-part byte 1) -1) ,(low-bits byte))))

(define-operator ldb-test "byte integer" "Whether any bit that BYTE names is set." (byte n)
  `(/= (#:ldb ,byte ,n) 0))

(define-operator mask-field "byte integer"
    "The bits that BYTE names, where they are. It is a place if INTEGER is."
    (byte n)
  (or (on-byte #'mask-field byte n) `(logand ,n ,(field-mask byte))))

;;; A constant would be shifted exactly, and might then not fit.
(defun held (form)
  (let ((constant (constant-of form)))
    (if (integerp constant) `(,(if (eq (scalar-of form) :uint) 'uint 'int) ,form) form)))

(define-operator dpb "new byte integer" "INTEGER with the low bits of NEW where BYTE says."
    (new byte n)
  (or (on-byte #'dpb byte n new)
      (with-field (shifted (held new) (byte-part byte 1) 1) byte n)))

(define-operator deposit-field "new byte integer" "INTEGER with the bits that BYTE names taken from NEW."
    (new byte n)
  (or (on-byte #'deposit-field byte n new)
      (with-field new byte n)))

(defun field-place (reader writer byte place)
  `(((bits ,byte) (whole (%place ,place)))
    (field)
    (progn (setf whole (,writer field bits whole)) field)
    (,reader bits whole)))

(define-place ldb (byte place)
  (field-place '#:ldb '#:dpb byte place))

(define-place mask-field (byte place)
  (field-place '#:mask-field '#:deposit-field byte place))
