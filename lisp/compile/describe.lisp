;;;; Help on a name: what it takes and what it does.

(in-package #:clsl)

(defun constructor-names ()
  "(name . the built-in whose row describes it) for the other vector and matrix constructors."
  (loop for size from 2 to 4
        append (loop for prefix in '("" "I" "U" "B")
                     collect (cons (format nil "~aVEC~d" prefix size) "VEC4"))
        collect (cons (format nil "MAT~d" size) "MAT4")
        append (loop for rows from 2 to 4
                     collect (cons (format nil "MAT~dX~d" size rows) "MAT4"))))

(defun builtin-rows ()
  "(name usage documentation section stages rule) for each form of the core and of the prelude."
  (load-prelude)
  (append (%builtins) (prelude-rows)))

(defun builtin-names ()
  (union (mapcar #'first (builtin-rows)) (mapcar #'car (constructor-names)) :test #'string=))

(defun row-name (name)
  "The name of the row that describes the built-in NAME."
  (cond ((cdr (assoc name (constructor-names) :test #'string=)))
        ((and (<= 2 (length name) 4)
              (some (lambda (letters) (every (lambda (letter) (find letter letters)) name))
                    '("XYZW" "RGBA")))
         "XYZ")
        (t name)))

(defun builtin-remarks (stages rule)
  (format nil "~@[ Only in ~(~{~a~#[~; and ~:;, ~]~}~) shaders.~]~@[ ~a~]"
          stages
          (case rule
            (:none nil)
            (:quad "Derivatives need uniform control flow.")
            (t (format nil "Needs control flow that is uniform over the ~(~a~)." rule)))))

(defun builtin-row (name)
  (assoc (row-name name) (builtin-rows) :test #'string=))

(defun describe-builtin (name)
  (let ((row (builtin-row name)))
    (when row
      (destructuring-bind (usage documentation section stages rule) (rest row)
        (declare (ignore section))
        (format t "~&(~(~a~)~:[ ~a~;~])  built-in~%  ~a~a~%"
                name (string= usage "") usage documentation (builtin-remarks stages rule))
        t))))

(defun describe-own (definition)
  (let* ((form (definition-form definition))
         (kind (definition-kind definition))
         (body (nthcdr (case kind (:shader 4) ((:function :constant :variable) 3) (t 2)) form))
         (documentation (and (stringp (first body)) (or (rest body) (member kind '(:constant :variable)))
                             (first body)))
         (name (definition-name definition))
         (*package* (or (symbol-package (if (consp name) (second name) name)) *package*))
         (*print-case* :downcase))
    (format t "~&~s~%~@[  ~a~%~]"
            (if (member kind '(:struct :enum :program)) (remove documentation form) (ldiff form body))
            documentation)))

(declaim (ftype (function (t) (values)) describe-definition))

(defun describe-definition (name)
  "Print the signature and documentation of each definition and built-in that NAME names."
  (unless (typep name '(or symbol string (cons (eql setf) (cons symbol null))))
    (fail "DESCRIBE-DEFINITION takes a name, and not ~a." (briefly name)))
  (let ((own (gethash name *definitions*)))
    (mapc #'describe-own own)
    (unless (or (find-definition name :function) (and (atom name) (describe-builtin (string-upcase name))) own)
      (format t "~&No shader, function, constant, struct, program or built-in is named ~a.~%" name)))
  (values))
