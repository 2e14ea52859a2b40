;;;; The limit on how deeply forms may nest. ECL's reader recurses without checking its stack.

(in-package #:clsl)

(defconstant +reader-nesting-limit+ 2000)

(declaim (fixnum *reader-nesting*))
(defvar *reader-nesting* 0)

(defmacro one-level-deeper (&body body)
  `(let ((*reader-nesting* (1+ *reader-nesting*)))
     (when (> *reader-nesting* +reader-nesting-limit+)
       (fail "This form nests more than ~d deep, which is the limit." +reader-nesting-limit+))
     ,@body))

(defun limit-nesting (readtable)
  "Make every macro character of READTABLE that reads a form count towards the limit."
  (loop for char across "('`,"
        do (let ((reader (get-macro-character char readtable)))
             (set-macro-character char
                                  (lambda (stream char)
                                    (one-level-deeper (funcall reader stream char)))
                                  nil readtable)))
  (loop for char across "('.+-=ACPSBOXR"
        do (let ((reader (get-dispatch-macro-character #\# char readtable)))
             (set-dispatch-macro-character #\# char
                                           (lambda (stream char number)
                                             (one-level-deeper (funcall reader stream char number)))
                                           readtable))))
