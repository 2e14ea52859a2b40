;;;; The path that a command is given with -o.

(in-package #:clsl)

(defun output-flag (value help)
  (flag "output" help :letter #\o :value value))

(defun check-output (output file)
  (unless output
    (wrong-call "-o is missing: say which file to write."))
  (when (same-file-p (output-path output) file)
    (wrong-call "-o ~a would overwrite the source." output)))

(defun output-path (output)
  (if (equal output "-") "/dev/stdout" output))

(defun message-stream (output)
  "Where to print what would go to the standard output, given that a file is written to OUTPUT."
  (if (same-file-p (output-path output) "/dev/stdout") *error-output* *standard-output*))

(defmacro with-output ((output file) &body body)
  "Check OUTPUT, a variable, against the source FILE, and bind it to the path to write."
  `(progn (check-output ,output ,file)
          (let ((*standard-output* (message-stream ,output))
                (,output (output-path ,output)))
            ,@body)))

(defun with-infix (path infix)
  "PATH with INFIX before its extension."
  (let ((dot (extension-position path)))
    (concatenate 'string (subseq path 0 dot) infix (subseq path (or dot (length path))))))

(defun call-with-series (path function)
  "Call FUNCTION with a function from an infix to the path of one of a series of files. A stream has
no neighbours, so it takes them all, and is held open lest its reader stop after the first."
  (if (stream-path-p path)
      (let ((descriptor (%open-stream (native-path path))))
        (unwind-protect (funcall function (constantly (format nil "/dev/fd/~d" descriptor)))
          (%close-descriptor descriptor)))
      (funcall function (lambda (infix) (with-infix path infix)))))
