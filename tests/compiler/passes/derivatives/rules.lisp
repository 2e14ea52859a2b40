;;;; Each built-in and library function that takes floats to floats has the first and second
;;;; derivatives that differences give. They are found by trying every name, so a new one is tested
;;;; without being listed. Each argument moves along a parabola in one number, TIME.

(use-package :clsl-library)

(defparameter *step* 1/256)
(defparameter *times* '(-0.21 0.05 0.23))
(defparameter *offsets* '(0.0 -1.0 1.5) "Added to every float, so as to reach each function's domain.")

(defun float-count (type)
  (getf '(:float 1 :vec2 2 :vec3 3 :vec4 4 :mat2 4 :mat3 9 :mat4 16 :mat2x3 6 :mat3x2 6) type))

(defun moving-float (number time)
  (flet ((scattered (k) (float (mod (* (1+ number) k) 1))))
    `(+ offset ,(+ 0.2 (* 0.6 (scattered (* 0.618 (1+ number)))))
        (* ,time (+ ,(- (scattered 0.414) 0.6) (* ,time ,(- (scattered 0.732) 0.5)))))))

(defun moving-call (head arguments &optional alone)
  "A call of HEAD. ARGUMENTS are types, which move, or forms. With ALONE, only that one moves."
  (let ((number 0))
    `(,head ,@(loop for argument in arguments for position from 0
                    for time = (if (or (null alone) (= alone position)) 'time 'now)
                    collect (if (float-count argument)
                                (let ((make (intern (string argument))))
                                  ;; A strong diagonal keeps a matrix far from singular.
                                  `(+ (,make ,(if (search "MAT" (string argument)) 3 0))
                                      (,make ,@(loop repeat (float-count argument)
                                                     collect (moving-float (incf number) time)))))
                                argument)))))

(defun result-type (form)
  "The type of FORM's first value, if that is of floats."
  (handler-case (handler-bind ((warning #'muffle-warning))
                  (eval `(define-function trial () (let ((offset 0.0) (time 0.0)) (values ,form))))
                  (find-if #'float-count (clsl::call-core (clsl::%function-results 'trial))))
    (shader-error () nil)))

(defun floats-of (value)
  (if (vectorp value) (loop for part across value append (floats-of part)) (list value)))

(defun measure (head arguments type wrapper)
  "For each place and each of five times round it: value, first, second, and first by parts."
  (let* ((places (loop for offset in *offsets*
                       append (loop for time in *times*
                                    append (loop for k from -2 to 2
                                                 collect (vector (+ time (* k *step*)) offset)))))
         (results (make-buffer `(:array (:array ,type 4)) (length places))))
    (flet ((path (&optional alone)
             ;; Each run of a path must draw the same random numbers.
             `(lambda (time) (seed-random 1) (,@wrapper ,(moving-call head arguments alone)))))
      (handler-bind ((warning #'muffle-warning))
        (eval `(define-shader measured (:compute :workgroup-size (1))
                   (&uniform (places (:array :vec2) :storage :read)
                             (results (:array (:array ,type 4)) :storage :read-write))
                 (let ((now (x (aref places (x (workgroup-id)))))
                       (offset (y (aref places (x (workgroup-id))))))
                   (multiple-value-bind (second first)
                       (derivative (lambda (time) (derivative ,(path) time)) now)
                     (setf (aref results (x (workgroup-id)))
                           (vector (funcall ,(path) now) first second
                                   (+ ,@(loop for argument in arguments for position from 0
                                              when (float-count argument)
                                                collect `(derivative ,(path position) now)))))))))))
    (dispatch 'measured (length places) :uniforms (list :places (coerce places 'vector) :results results))
    (map 'list (lambda (row) (map 'list #'floats-of row)) (buffer-contents results))))

(defun tame-p (number)
  (and (not (ext:float-nan-p number)) (< -1e4 number 1e4)))

(defun near-p (a b share)
  (and (tame-p a) (tame-p b) (<= (abs (- a b)) (* share (max 0.25 (abs a))))))

(defun slope-by-differences (samples)
  "From five of them, or NIL if they lie round a kink or outside the domain."
  (when (every #'tame-p samples)
    (destructuring-bind (a b c d e) samples
      (let ((near (/ (- d b) (* 2 *step*)))
            (far (/ (- e a) (* 4 *step*))))
        (and (near-p near far 0.004)
             (near-p (/ (+ a c (* -2 b)) *step*) (/ (+ c e (* -2 d)) *step*) 0.02)
             (/ (- (* 4 near) far) 3))))))

(defun rule-fault (head arguments type &optional (wrapper '(values)))
  (let ((compared (list 0 0)))
    (loop for rows on (measure head arguments type wrapper) by (lambda (rows) (nthcdr 5 rows))
          do (dotimes (lane (float-count type))
               (flet ((at (row column) (nth lane (nth column (nth row rows)))))
                 (loop for order from 0 to 1
                       for wanted = (slope-by-differences (loop for row below 5 collect (at row order)))
                       while wanted
                       do (incf (nth order compared))
                          (dolist (column (if (zerop order) '(1 3) '(2)))
                            (unless (near-p wanted (at 2 column) 0.02)
                              (return-from rule-fault
                                (format nil "gave ~a in column ~d, and differences ~a"
                                        (at 2 column) column wanted))))))))
    (when (< (reduce #'min compared) (float-count type))
      (format nil "was smooth at only ~a places" compared))))

(defvar *tested* '())

(defun check-if-typed (head arguments &optional (wrapper '(values)))
  (let ((type (and (some #'float-count arguments)
                   (result-type `(,@wrapper ,(moving-call head arguments))))))
    (when type
      (push head *tested*)
      (clsl-test::record (cons head arguments) (lambda () (rule-fault head arguments type wrapper))))
    type))

;;; Built-ins: with vectors, and with no more operands than it takes to show each rule.

(loop for (name nil nil section) in (clsl::builtin-rows)
      when (member section '("Numbers" "Vectors, matrices and arrays" "Blending and choosing") :test #'string=)
        do (loop for arguments in '((:vec3) (:vec3 :vec3) (:vec3 :vec3 :vec3) (:vec3 :vec3 :float) (:mat3))
                 count (check-if-typed (intern name) arguments) into found
                 until (= found 2)))

(loop for (head . arguments)
        in '((norm :float) (distance :float :float) (dot :float :float) (clamp :vec3 0.3 0.6)
             (expt :vec3 3) (expt :vec3 -2) (expt :vec3 0.5) (expt :vec3 1.5) (expt 2 :vec3)
             (expt :vec3 (floor (* 3 offset))) (expt :vec3 (ffloor (* 3 offset)))
             (* :mat3 :mat3) (* :mat2x3 :vec2) (* :vec3 :mat2x3) (* :mat2 :float) (/ :mat2 :float)
             (transpose :mat2x3) (determinant :mat2) (determinant :mat4) (inverse :mat2)
             (select (bvec2 t nil) :vec2 :vec2) (select (> offset 0) :mat2 :mat2)
             (swizzle :vec3 :zxx) (vec4 :vec2 :float 1) (aref :mat3 (floor (1+ offset)))
             (mix :vec3 :vec3 :float) (refract :vec2 (normalize (vec2 1 2)) :float))
      do (check (check-if-typed head arguments)))

(dolist (head '(floor ceiling truncate round))
  (check (check-if-typed head '(:vec3 :vec3) '(nth-value 1))))

(check-equal '() (set-difference '(+ - * / min max abs sqrt exp log expt sin cos tan asin acos atan sinh cosh
                                   tanh mod rem norm normalize distance dot cross reflect refract transpose
                                   determinant inverse mix clamp saturate smoothstep fract inverse-sqrt
                                   asinh acosh atanh exp2 log2 fma radians outer-product face-forward)
                                 *tested*))

;;; The library

(define-function dented ((p :vec3)) (+ (norm p) (* 0.1 (sin (* 2 (x p)))) -0.15))

(defun library-arguments (name)
  (loop for parameter in (third (clsl::definition-form (clsl::find-definition name :function)))
        until (member parameter lambda-list-keywords)
        collect (if (consp parameter)
                    (getf '(:int 3) (second parameter) (second parameter))
                    (getf '(:field #'dented :noise #'value-noise-3d) (intern (string parameter) :keyword) :vec3))))

(defun takes-derivatives-p (name)
  (eql 0 (search "ANTIALIASED" (string name))))

(do-external-symbols (name :clsl-library)
  (when (and (clsl::find-definition name :function) (not (takes-derivatives-p name)))
    ;; Its values are differences themselves, whose rounding would swamp a short step.
    (let ((*step* (if (eq name 'field-normal) 1/32 *step*)))
      (check-if-typed name (library-arguments name)))))

(check (> (count (find-package :clsl-library) *tested* :key #'symbol-package) 40))
