;;;; Where a form lies, for SPIR-V that holds its source.

(in-package #:clsl)

(defvar *printed-sources* (make-hash-table :test #'eq)
  "From a name to (definition . source), for the definitions that were read from no file.")

(defun printed-source (definition)
  (let* ((name (second definition))
         (known (gethash name *printed-sources*)))
    (unless (eq (car known) definition)
      (let ((text (with-standard-io-syntax
                    (let ((*package* (or (symbol-package name) *package*)))
                      (write-to-string definition :pretty t :readably nil :case :downcase)))))
        (setf known (cons definition
                          (make-source (make-document (format nil "~(~a~).lisp" name) text) 0 nil))
              (gethash name *printed-sources*) known)))
    (cdr known)))

(defun debug-place (place)
  "(document line column) for PLACE, as the core gives one, or NIL. The core calls this, so it may not
be left by a jump."
  (ignore-errors
   (destructuring-bind (form definition source . path) place
     (declare (ignore form))
     (let* ((source (or source (printed-source definition)))
            (location (locate source definition path)))
       (list (source-document source) (location-line location) (location-column location))))))
