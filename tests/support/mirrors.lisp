;;;; The mirrors demo as it has to be written without analytic derivatives.

(defun define-mirrors-at-level-0 (text)
  "Evaluates the forms of the demo's TEXT, with no declaration and with :LEVEL 0 on each read."
  (labels ((edited (form)
             (cond ((atom form) form)
                   ((string= (and (symbolp (first form)) (first form)) "SAMPLE") `(,@(subseq form 0 3) :level 0))
                   ((string= (and (symbolp (first form)) (first form)) "DECLARE") '(declare))
                   (t (mapcar #'edited form)))))
    (clsl::map-typed-forms (lambda (form) (eval (edited form))) text)))
