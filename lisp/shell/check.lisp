;;;; `clsl check`: every problem in some files, and not only the first.

(in-package #:clsl)

(defun check-command (files)
  (let ((reports 0))
    (flet ((report (condition)
             (when (> (incf reports) 1)
               (terpri *error-output*))
             (report-condition condition)))
      (let ((*report-all-findings* t))
        (when (member nil (mapcar (lambda (file) (load-definitions file #'report)) files))
          (quit 1))))))

(add-command "check" '("FILE...") 'check-command "report every refusal and warning in the files")
