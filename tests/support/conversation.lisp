;;;; Talks to a running program: types at it, and waits for what it prints.

(in-package #:clsl-test)

(export '(with-conversation with-terminal send await hang-up))
(use-package '#:clsl-test '#:clsl-user)

(defvar *stream*)
(defvar *process*)

(defun converse (command function)
  (multiple-value-bind (*stream* status *process*)
      (ext:run-program "/bin/sh" (list "-c" (format nil "exec ~a" command))
                       :wait nil :error :output :external-format :utf-8)
    (declare (ignore status))
    (unwind-protect (funcall function)
      (when (eq (ext:external-process-status *process*) :running)
        (ext:terminate-process *process* t)))))

(defmacro with-conversation ((arguments) &body body)
  "Run BODY while clsl runs on pipes, with the shell words ARGUMENTS and this folder as its home."
  `(converse (format nil "env HOME=\"$PWD\" XDG_STATE_HOME= '~a' ~a" *clsl* ,arguments)
             (lambda () ,@body)))

(defmacro with-terminal ((arguments) &body body)
  "Likewise, on a pseudo-terminal."
  `(converse (format nil "env HOME=\"$PWD\" XDG_STATE_HOME= TERM=xterm LC_ALL=C SHELL=/bin/sh ~
                          script -qec \"exec '~a' ~a\" /dev/null" *clsl* ,arguments)
             (lambda () ,@body)))

(defun send (&rest parts)
  "Type strings and characters. A keyword such as :C is that control key."
  (dolist (part parts)
    (princ (if (keywordp part) (code-char (- (char-code (char (string part) 0)) 64)) part) *stream*))
  (finish-output *stream*))

(defun await (text)
  "What the program prints up to and including TEXT. An error if it ends or 120 s pass first."
  (loop with deadline = (+ (get-universal-time) 120)
        with heard = (make-array 0 :element-type 'character :adjustable t :fill-pointer 0)
        until (search text heard :start2 (max 0 (- (length heard) (length text))))
        do (let ((char (read-char-no-hang *stream* nil :end)))
             (cond ((characterp char) (vector-push-extend char heard))
                   ((or char (> (get-universal-time) deadline))
                    (error "~s never came, after:~%~a" text heard))
                   (t (sleep 0.01))))
        finally (when (search "validation: " heard)
                  (write-string heard))
                (return heard)))

(defun hang-up (&optional (close-input t))
  "Wait for the program to end, and return its status."
  (when close-input
    (close (two-way-stream-output-stream *stream*)))
  (nth-value 1 (ext:external-process-wait *process* t)))
