;;;; From a command line to an exit status.

(in-package #:clsl)

(defvar *arguments* '()
  "The strings that follow FILE in `clsl run FILE ARG...`.")

(defun main (arguments)
  (handler-case
      (destructuring-bind (command operand &rest rest) arguments
        (setf *arguments* rest)
        (if (string= command "-e")
            (format t "~{~s~%~}" (multiple-value-list (eval (read-from-string operand))))
            (load operand))
        0)
    (serious-condition (condition)
      (format *error-output* "~&clsl: ~a~%" condition)
      1)))
