;;;; The condition behind every failure that clsl itself reports.

(in-package #:clsl)

(define-condition clsl-error (error) ()
  (:documentation "A failure that clsl detected. Its report says all that a user needs."))

(defvar *subject* nil
  "What is being worked on, for a failure to name: NIL, or (words . place) with a diagnostic's place.")

(define-condition simple-clsl-error (simple-condition clsl-error)
  ((subject :initform *subject* :reader failure-subject))
  (:report (lambda (failure stream)
             (format stream "~@[In ~a: ~]~?" (car (failure-subject failure))
                     (simple-condition-format-control failure)
                     (simple-condition-format-arguments failure)))))

(defun fail (control &rest arguments)
  "Signal a CLSL-ERROR. CONTROL and ARGUMENTS make whole sentences, as for FORMAT."
  (error 'simple-clsl-error :format-control control :format-arguments arguments))
