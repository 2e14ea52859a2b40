;;;; What would spoil a draw in silence is warned of.

(load (project-file "tests/support/drawing.lisp"))

(defmacro warnings-of (form)
  `(let ((said '()))
     (handler-bind ((warning (lambda (warning) (push (princ-to-string warning) said) (muffle-warning warning))))
       ,form)
     said))

;;; Loops that the driver cuts short. Any other driver gives the right count, and nothing is said.

(define-function counted (&uniform (n :int))
  (loop for i below n count (< (sin i) 2)))

(define-shader in-fragment :fragment () (vec4 (counted)))
(define-shader discarding :fragment ((uv :vec2)) (when (< (counted) 100000) (discard)) (vec4 100000))
(define-shader in-vertex :vertex ()
  (values (vec4 (- (* 2 (vec2 (logand (vertex-index) 2) (* 2 (logand (vertex-index) 1)))) 1) 0 1) :sum (counted)))
(define-shader passed-on :fragment ((sum :int)) (vec4 sum))
(define-program from-vertex :vertex in-vertex :fragment passed-on)
(define-scene two-passes (in-fragment :format :rgba32f) (textured :uniforms '(:picture in-fragment)))

(defun check-count (what n &rest options)
  (let* ((got nil)
         (said (warnings-of (setf got (aref (apply #'only-pixel what :uniforms (list :n n) options) 0)))))
    (check-equal (list what (if (= got n) 0 1)) (list what (count-if (lambda (text) (search "65,535" text)) said)))
    (check (or (> n 60000) (= got n)))))

(dolist (n '(60000 100000))
  (check-count 'in-fragment n :frames 3)
  (check-count 'two-passes n)
  (check-count 'from-vertex n :vertices 3)
  (check-count (compile-program 'from-vertex) n :vertices 3)
  (check-count (compile-program 'in-fragment :optimize t) n))
(check-count 'discarding 100000)

;; A compiled program stays as it was compiled.
(let ((program (compile-program 'in-fragment)))
  (define-shader in-fragment :fragment () (vec4 (* 2 (counted))))
  (check-near 5 (aref (only-pixel program :uniforms '(:n 5)) 0)))

(defun may-be-cut-p (form)
  (eval `(define-shader looping :fragment ((uv :vec2) &uniform (n :int) (taps (:array :float 40))) (vec4 ,form)))
  (clsl::may-be-cut-short-p '(:fragment looping)))

(define-function summed ((count :int)) (loop for i below count sum (sin i)))

(dolist (form '((x uv) (expt (x uv) n) (summed 60000) (summed (min n 100)) (summed (clamp n 0 9))
                (loop repeat 200 sum (summed 200))
                (loop for i from 100 downto -100 by 2 sum i)
                (loop for a from 0.0 to 1 by 0.01 sum a)
                (loop for tap across taps sum tap)
                (loop for i from 1 to 100 while (< i n) sum (summed i))
                (let ((count (* 10 10))) (dotimes (i count 0) (when (> i n) (return 1))))
                (do ((i 0 (+ i 2))) ((> i 1000) i))
                (clsl-library:fractal-noise #'clsl-library:value-noise-2d uv 5)
                (clsl-library:march-field (lambda (p) (summed 8)) (vec3 uv 0) (vec3 1) 9)))
  (check (not (may-be-cut-p form))))

(dolist (form '((summed n) (summed 70000) (+ (summed 40000) (summed 40000))
                (if (> n 0) (summed 40000) (summed 40000))
                (loop repeat 300 sum (summed 300))
                (loop for i below 10 do (decf i n) sum i)
                (loop for a from 0.0 to 1 by 1e-6 sum a)
                (do ((i 0 (- i 1))) ((> i 10) i))
                (let ((count 5)) (when (> n 0) (setf count n)) (summed count))
                (let ((i 0)) (loop while (< i 10) do (when (> n i) (incf i))) i)))
  (check (may-be-cut-p form)))

;;; One resource that is both read as constant and written

(define-shader copy (:compute :workgroup-size (1))
    (&uniform (from (:array :int) :storage :read) (to (:array :int) :storage :read-write)
              (also (:array :int) :storage :read))
  (setf (aref to 0) (+ (aref from 1) (aref also 1))))

(let ((one (make-buffer '(:array :int) 2)) (other (make-buffer '(:array :int) 2)))
  (check-signals warning (dispatch 'copy 1 :uniforms (list :from one :to one :also other))
                 "COPY" "one buffer" "FROM" "TO")
  (check-signals warning (dispatch 'copy 1 :uniforms (list :from other :to one :also (constantly one))) "ALSO")
  (check-equal '() (warnings-of (dispatch 'copy 1 :uniforms (list :from one :to other :also one)))))

(define-shader copy-texel (:compute :workgroup-size (1))
    (&uniform (from :sampler2d) (to :image2d :format :rgba32f :access :write))
  (image-store to (ivec2 0) (fetch from (ivec2 1))))

(let ((texture (make-texture 2 2 (constantly #(1 0 0 1)) :format :rgba32f)))
  (check-signals warning (dispatch 'copy-texel 1 :uniforms (list :from texture :to texture)) "one texture"))
