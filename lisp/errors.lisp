;;;; The condition behind every failure that clsl itself reports.

(in-package #:clsl)

(define-condition clsl-error (error) ()
  (:documentation "A failure that clsl detected. Its report says all that a user needs."))

(define-condition simple-clsl-error (simple-condition clsl-error) ())

(defun fail (control &rest arguments)
  "Signal a CLSL-ERROR. CONTROL and ARGUMENTS make whole sentences, as for FORMAT."
  (error 'simple-clsl-error :format-control control :format-arguments arguments))
