;;;; Tells the user about a condition: where it arose, and then what it says.

(in-package #:clsl)

(defun condition-location (condition)
  "Where CONDITION, which is being signalled, arose: at worst the top-level form being loaded."
  (or (typecase condition
        (diagnostic (diagnostic-location condition))
        (unreadable-form (unreadable-form-location condition))
        (simple-clsl-error (place-location (cdr (failure-subject condition)))))
      (place-location (cdr *subject*))
      (locate (current-source) nil '())))

(defun condition-severity (condition)
  (typecase condition
    (serious-condition :error)
    (warning :warning)
    (t :note)))

(defun condition-text (condition)
  "CONDITION's report, or a sentence of ours where ECL has none or one that is about its insides."
  (typecase condition
    (division-by-zero "Division by zero.")
    (ext:stack-overflow "Lisp ran out of stack. Does a function call itself for ever?")
    (ext:storage-exhausted "Lisp ran out of memory.")
    (t (let ((text (handler-case (let ((*print-readably* nil)
                                       (*print-circle* (not (typep condition 'clsl-error))))
                                   (princ-to-string condition))
                     (error () "#<>"))))
         (if (and (eql 0 (search "#<" text)) (eql (position #\> text) (1- (length text))))
             (format nil "~s was signalled." (type-of condition))
             (string-right-trim '(#\Newline #\Space) text))))))

(defun report-condition (condition &optional (stream *error-output*))
  "Print CONDITION after its file, line and column. Call this from a handler, before unwinding."
  (let* ((location (condition-location condition))
         (severity (condition-severity condition))
         (text (condition-text condition))
         (heading (format nil "~@[~{~a:~d:~d:~}~]~:[~; ~]~:[~(~a~):~;~]"
                          (and location (list (location-file location) (location-line location)
                                              (location-column location)))
                          (and location (not (eq severity :error)))
                          (eq severity :error) severity))
         ;; A report of several lines is wrapped from the left margin, so it has to start there.
         (several-lines-p (find #\Newline text)))
    (ignore-errors (finish-output *standard-output*))
    (format stream "~&~a~a~a~%" heading
            (cond ((string= heading "") "") (several-lines-p #\Newline) (t " "))
            text)
    (finish-output stream)))

(defun report-warning (warning)
  (report-condition warning)
  (muffle warning))

(defun muffle (condition)
  (let ((restart (find-restart 'muffle-warning condition)))
    (when restart
      (invoke-restart restart))))

(defun call-reporting-all (function report)
  "Call FUNCTION, which loads something, going on after each problem once REPORT has been given it.
True if none was an error."
  (let ((clean t)
        (outer-skips (compute-restarts)))
    (flet ((go-on (condition)
             (setf clean nil)
             (funcall report condition)
             (invoke-restart
              (find-if (lambda (restart)
                         (and (not (member restart outer-skips))
                              (or (eq (restart-name restart) 'skip-form)
                                  (and (eq (restart-name restart) 'continue)
                                       (typep condition 'diagnostic)))))
                       (compute-restarts condition)))))
      (with-simple-restart (skip-form "Stop loading.")
        (handler-bind ((serious-condition #'go-on)
                       ((or warning diagnostic) (lambda (condition)
                                                  (funcall report condition)
                                                  (muffle condition))))
          (funcall function))))
    clean))

(defun load-definitions (path &optional (report #'report-condition))
  "Load PATH as one batch, reporting every refusal, error and warning. True if none was an error."
  (call-reporting-all (lambda () (with-definition-batch (load-source path))) report))
