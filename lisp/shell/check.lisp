;;;; `clsl check`: every problem in some files, and not only the first, for people or as JSON.

(in-package #:clsl)

(defvar *final-checks* '()
  "Functions that warn of what can be seen only when all the files have been loaded.")

(defun check-files (files report)
  "True if none of the problems that REPORT is given is an error."
  (let ((*report-all-findings* t))
    (notany #'null (append (mapcar (lambda (file) (load-definitions file report)) files)
                           (mapcar (lambda (check) (call-reporting-all check report)) *final-checks*)))))

(defun check-as-text (files)
  (let ((reports 0))
    (check-files files (lambda (condition)
                         (when (> (incf reports) 1)
                           (terpri *error-output*))
                         (report-condition condition)))))

;;; JSON

(defun location-json (location)
  (loop for (key reader) in '(("file" location-file)
                              ("line" location-line) ("column" location-column)
                              ("endLine" location-end-line) ("endColumn" location-end-column))
        collect key
        collect (and location (funcall reader location))))

(defun related-json (related)
  `(,@(location-json (car related)) "message" ,(cdr related)))

(defun condition-json (condition)
  (let* ((diagnostic (and (typep condition 'diagnostic) condition))
         (finding-p (typep condition '(or uniformity-error uniformity-warning shader-note)))
         (name (and diagnostic (diagnostic-definition diagnostic))))
    `("severity" ,(string-downcase (condition-severity condition))
      "kind" ,(cond (finding-p "uniformity") (diagnostic "shader") (t "lisp"))
      ,@(location-json (condition-location condition))
      "definition" ,(and name (symbol-name name))
      "message" ,(condition-text condition)
      "reason" ,(and finding-p (diagnostic-message diagnostic))
      "related" ,(map 'vector #'related-json (and diagnostic (diagnostic-related diagnostic)))
      "repair" ,(and (typep condition 'uniformity-error) (repair-text condition)))))

(defun check-as-json (files)
  (let ((problems '()))
    ;; The document is all that the output holds, even if a file prints or quits.
    (unwind-protect (let* ((*standard-output* *error-output*)
                           (*trace-output* *error-output*)
                           (*terminal-io* (make-two-way-stream *standard-input* *error-output*)))
                      (check-files files (lambda (condition)
                                           (push (condition-json condition) problems))))
      (write-json (list "diagnostics" (coerce (reverse problems) 'vector)))
      (terpri)
      (finish-output))))

;;; The command

(defun check-afresh (files format)
  "Check FILES in a new process, where nothing is left of what they were."
  (finish-output *error-output*)
  (let ((arguments (mapcar #'spell-for-ecl
                           (list* "check" "--format" (string-downcase format) "--" files))))
    (eql 0 (nth-value 1 (ext:run-program "/proc/self/exe" arguments :input t :output t :error t)))))

(defun parse-report-format (text)
  (find text '(:text :json) :test #'string-equal))

(defun check-command (files &key fix (format :text))
  (unless (cond (fix (load-repair)
                     (let ((written-p (fix-files files)))
                       (and (check-afresh files format) written-p)))
                ((eq format :json) (check-as-json files))
                (t (check-as-text files)))
    (quit 1)))

(add-command "check" '("FILE...") 'check-command "report every refusal and warning in the files"
             (flag "fix" "first write the repairs that there are into the files")
             (flag "format" "text, which is the default, or json" :value "FORMAT"
                                                                  :parse 'parse-report-format))
