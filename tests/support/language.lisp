;;;; One-line checks of what a form gives on the device, and of how one is refused.
;;;; Given the argument "reports", a file also prints each report, to be read.

(defun agrees-p (expected got &optional within)
  "Floats may differ by WITHIN, or else by what Vulkan allows its least exact functions. All else is
exact, types too."
  (typecase expected
    (float (and (floatp got) (<= (abs (- got expected)) (or within (* 1e-3 (max 1 (abs expected)))))))
    (ratio (agrees-p (float expected) got within))
    (cons (and (listp got) (= (length got) (length expected))
               (every (lambda (a b) (agrees-p a b within)) expected got)))
    (vector (and (vectorp got) (agrees-p (coerce expected 'list) (coerce got 'list) within)))
    (t (eql expected got))))

(defun disagreement (expected got &optional within)
  (unless (agrees-p expected got within)
    (format nil "gave ~s, not ~s" got expected)))

(defun check-both-routes (form find-fault)
  "FIND-FAULT gives NIL, with SPIR-V written directly and with GLSL through shaderc."
  (dolist (clsl::*through-shaderc* '(nil t))
    (clsl-test::record (if clsl::*through-shaderc* (list :through-shaderc form) form) find-fault)))

(defun quietly (form)
  (handler-bind ((warning #'muffle-warning))
    (eval form)))

(defun define-opaque ()
  "Defines OPAQUE in the current package. It hides a number from clsl's folding, and the driver's."
  (eval `(define-function ,(intern "OPAQUE") (a &uniform (opaque-zero :int :default 0))
           (+ a opaque-zero))))

(defmacro check-gives (form &rest values)
  `(check-both-routes ',form (lambda () (disagreement ',values (multiple-value-list (gpu-eval ',form))))))

(defmacro check-as-lisp (form)
  "FORM has the same values on the device as in this Lisp."
  `(check-gives ,form ,@(multiple-value-list (quietly form))))

(defun refusal-fault (form mentions)
  (handler-case (progn (quietly form) "was not refused")
    (shader-error (refusal)
      (when (member "reports" *arguments* :test #'string=)
        (format t "~&~a~%~%" refusal))
      (clsl-test::missing-mentions (princ-to-string refusal) mentions))))

(defmacro check-definition-refused (form &rest mentions)
  `(clsl-test::record ',form (lambda () (refusal-fault ',form ',mentions))))

(defun in-fragment-shader (form)
  `(define-shader s :fragment
       ((uv :vec2) (p :float) (k :int)
        &uniform (u :float) (n :int) (colour :vec3) (m :mat3) (taps (:array :float 3))
                 (picture :sampler2d) (data (:array :int) :storage :read)
                 (out (:array :int) :storage :read-write))
     ,form
     (vec4 1)))

(defmacro check-refused (form &rest mentions)
  "FORM is refused in a fragment shader, by a report that holds each of MENTIONS."
  `(clsl-test::record ',form (lambda () (refusal-fault (in-fragment-shader ',form) ',mentions))))

(defmacro check-made (form)
  `(clsl-test::record ',form (lambda () (quietly (in-fragment-shader ',form)) nil)))

(defun values-over (form types rows &key optimize)
  "FORM's value for each of ROWS, whose operands A, B and C it reads from buffers. TYPES has theirs,
and then the value's."
  (let ((names (subseq '(a b c) 0 (1- (length types))))
        (results (make-buffer `(:array ,@(last types)) (length rows))))
    (quietly `(define-shader over (:compute :workgroup-size (1))
                  (&uniform ,@(mapcar (lambda (name type) `(,name (:array ,type) :storage :read)) names types)
                            (results (:array ,@(last types)) :storage :read-write))
                (setf (aref results (x (workgroup-id)))
                      (let ,(mapcar (lambda (name) `(,name (aref ,name (x (workgroup-id))))) names)
                        ,form))))
    (dispatch (if optimize (compile-program 'over :optimize t) 'over) (length rows)
              :uniforms (list* :results results
                               (loop for key in '(:a :b :c)
                                     for column in (apply #'mapcar #'vector rows)
                                     collect key collect column)))
    (coerce (buffer-contents results) 'list)))

(defun wrap (integer)
  (- (ldb (byte 32 0) (+ integer (ash 1 31))) (ash 1 31)))
