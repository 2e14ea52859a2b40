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

(defun builtin-names ()
  (union (mapcar #'first (%builtins)) (mapcar #'car (constructor-names)) :test #'string=))

(defun builtin-remarks (stages rule)
  (format nil "~@[ Only in ~(~{~a~#[~; and ~:;, ~]~}~) shaders.~]~@[ ~a~]"
          stages
          (case rule
            (:none nil)
            (:quad "Derivatives need uniform control flow.")
            (t (format nil "Needs control flow that is uniform over the ~(~a~)." rule)))))

(defun builtin-row (name)
  (assoc (or (cdr (assoc name (constructor-names) :test #'string=)) name) (%builtins)
         :test #'string=))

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
         (body (nthcdr (ecase kind (:shader 4) ((:function :constant) 3) ((:struct :program) 2)) form))
         (documentation (and (stringp (first body)) (or (rest body) (eq kind :constant)) (first body)))
         (*package* (or (symbol-package (definition-name definition)) *package*))
         (*print-case* :downcase))
    (format t "~&~s~%~@[  ~a~%~]"
            (if (member kind '(:struct :program)) (remove documentation form) (ldiff form body))
            documentation)))

(declaim (ftype (function (t) (values)) describe-definition))

(defun describe-definition (name)
  "Print the signature and documentation of each shader, function, constant, struct, program and
built-in that NAME names."
  (unless (typep name '(or symbol string))
    (fail "DESCRIBE-DEFINITION takes a name, and not ~a." (briefly name)))
  (let ((own (gethash name *definitions*)))
    (mapc #'describe-own own)
    (unless (or (find-definition name :function) (describe-builtin (string-upcase name)) own)
      (format t "~&No shader, function, constant, struct, program or built-in is named ~a.~%" name)))
  (values))
