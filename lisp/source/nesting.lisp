;;;; The reader's limits. ECL's recurses without checking its stack, and makes whatever it is asked.

(in-package #:clsl)

(declaim (fixnum *reader-nesting*))
(defvar *reader-nesting* 0)

(defvar *reader-limits* (%reader-limits))

(defun reader-limit (name)
  (getf *reader-limits* name))

(defmacro one-level-deeper (&body body)
  `(let ((*reader-nesting* (1+ *reader-nesting*)))
     (when (> *reader-nesting* (the fixnum (reader-limit :depth)))
       (fail "This form nests more than ~d deep, which is the limit." (reader-limit :depth)))
     ,@body))

(defun limit-macro-character (char readtable)
  (let ((reader (get-macro-character char readtable)))
    (flet ((limited (stream char)
             ;; Each backquote multiplies the size of what those inside it expand to.
             (when (and (char= char #\`) (>= si::*backq-level* (reader-limit :backquotes)))
               (fail "This form is past the limit of ~d backquotes inside each other."
                     (reader-limit :backquotes)))
             (one-level-deeper (funcall reader stream char))))
      (set-macro-character char #'limited nil readtable))))

(defun limit-sharp-character (char readtable)
  (let ((reader (get-dispatch-macro-character #\# char readtable)))
    (flet ((limited (stream char number)
             (when (and number (find char "(*") (> number (reader-limit :repeat)))
               (fail "#~d~c is past the limit of ~d elements." number char (reader-limit :repeat)))
             (one-level-deeper (funcall reader stream char number))))
      (set-dispatch-macro-character #\# char #'limited readtable))))

(defun limit-nesting (readtable)
  "Make every macro character of READTABLE that reads a form count towards the limits."
  (loop for char across "('`," do (limit-macro-character char readtable))
  (loop for char across "('.+-=*$ACPSBOXRY" do (limit-sharp-character char readtable))
  (admit-wide-blanks readtable))
