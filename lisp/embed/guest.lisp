;;;; Lisp as a guest of an application: it has no terminal, no debugger and no way out of the
;;;; process. Each request from runtime/library/ comes through SERVE-REQUEST.

(in-package #:clsl)

(defvar *in-request* nil
  "True while the application waits for an answer.")

(defun refuse-to-quit (&rest arguments)
  (declare (ignore arguments))
  (fail "Lisp cannot end the process, which belongs to the application."))

(defun leave-thread (condition hook)
  (declare (ignore condition hook))
  (mp:exit-process))

(defun become-guest (wake-reload-thread)
  "WAKE-RELOAD-THREAD tells the library of a definition that the application did not ask for."
  (let* ((nowhere (make-broadcast-stream))
         (nothing (make-two-way-stream (make-concatenated-stream) nowhere)))
    (setf *standard-input* nothing *terminal-io* nothing
          *standard-output* nowhere *error-output* nowhere *trace-output* nowhere))
  (replace-function 'ext:quit #'refuse-to-quit)
  (replace-function 'ext:exit #'refuse-to-quit)
  (setf ext:*invoke-debugger-hook* 'leave-thread
        *use-pipeline-cache* nil)
  (push (lambda () (unless *in-request* (funcall wake-reload-thread))) *redefinition-hooks*))

(defun condition-data (condition severity)
  "(severity status definition file line column message)"
  (let ((location (ignore-errors (condition-location condition)))
        (definition (and (typep condition 'diagnostic) (diagnostic-definition condition))))
    (list severity
          (typecase condition
            (shader-error :refused)
            (gpu-error (gpu-error-status condition)))
          (if definition (princ-to-string definition) "")
          (if location (location-file location) "")
          (if location (location-line location) 0)
          (if location (location-column location) 0)
          (condition-text condition))))

(defun serve-request (function arguments)
  "FUNCTION's result, or NIL if it failed, and the data of each condition that it signalled."
  (let ((conditions '())
        (result nil))
    (flet ((note (condition &optional (severity (condition-severity condition)))
             (push (condition-data condition severity) conditions)))
      (block request
        (let ((*in-request* t)
              (ext:*invoke-debugger-hook* (lambda (condition hook)
                                            (declare (ignore hook))
                                            (unwind-protect (note condition :error)
                                              (return-from request)))))
          (call-reporting-all (lambda () (setf result (apply function arguments))) #'note))))
    (values result (reverse conditions))))

(defun load-file-request (path)
  (with-definition-batch (load-source path)))

(defun load-string-request (text name)
  (let ((*load-pathname* nil)
        (*load-truename* nil))
    (with-definition-batch (load-document (make-document name (clean-text text name))))))
