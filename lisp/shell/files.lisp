;;;; The commands that need no device: run, check and compile.

(in-package #:clsl)

(defun run-command (operands)
  (setf *arguments* (rest operands))
  (load-source (first operands)))

(defun check-command (files)
  (let ((reports 0))
    (flet ((report (condition)
             (when (> (incf reports) 1)
               (terpri *error-output*))
             (report-condition condition)))
      (let ((*report-all-findings* t))
        (when (member nil (mapcar (lambda (file) (load-definitions file #'report)) files))
          (quit 1))))))

(defun find-defined-name (text names file)
  "The one of NAMES that TEXT spells, with or without its package."
  (flet ((spelled-p (name test)
           (let ((*package* (find-package '#:keyword)))
             (or (funcall test text (symbol-name name))
                 (funcall test (remove #\: text) (remove #\: (prin1-to-string name)))))))
    (or (find-if (lambda (name) (spelled-p name #'string=)) names)
        (find-if (lambda (name) (spelled-p name #'string-equal)) names)
        (fail "~a defines no shader or program named ~a.~@[ It has ~(~{~a~^, ~}~).~]"
              file text (reverse (remove-duplicates names))))))

(defun check-output (output file)
  (unless output
    (wrong-call "-o is missing: say which file to write."))
  (flet ((true-name (path) (ignore-errors (truename (lisp-pathname path)))))
    (when (and (true-name file) (equal (true-name file) (true-name output)))
      (wrong-call "-o ~a would overwrite the source." output))))

(defun with-infix (path infix)
  "PATH with INFIX before its extension."
  (let ((dot (position #\. path :from-end t :start (1+ (or (position #\/ path :from-end t) -1)))))
    (concatenate 'string (subseq path 0 dot) infix (subseq path (or dot (length path))))))

(defparameter *stage-extensions*
  '(:vertex ".vert" :tessellation-control ".tesc" :tessellation-evaluation ".tese"
    :geometry ".geom" :fragment ".frag" :compute ".comp"))

(defun parse-stage (text)
  (find-if (lambda (stage) (and (keywordp stage) (string-equal text stage))) *stage-extensions*))

(defun parse-target (text)
  (find text '(:vulkan :glsl :wgsl) :test #'string-equal))

(defun write-stages (program output)
  "A lone stage goes to OUTPUT. Several go to a file each, whose names are printed."
  (let ((stages (program-stages program)))
    (if (rest stages)
        (dolist (stage stages)
          (write-line (write-file (with-infix output (getf *stage-extensions* stage))
                                  (program-code program stage))))
        (write-file output (program-code program (first stages))))))

(defun compile-command (operands &key output (target :vulkan) stage optimize)
  (destructuring-bind (file text) operands
    (check-output output file)
    (when (and optimize (not (eq target :vulkan)))
      (wrong-call "--optimize is for the target vulkan."))
    (let* ((*package* (nth-value 1 (load-source file)))
           (name (find-defined-name text (mapcar #'car (defined-names)) file))
           (kind (cdr (assoc name (defined-names))))
           (program (compile-program (if (eq kind :program) name (list kind name))
                                     :target target :optimize optimize)))
      (cond ((null stage) (write-stages program output))
            ((member stage (program-stages program))
             (write-file output (program-code program stage)))
            (t (fail "~a has no ~(~a~) stage." name stage))))))
