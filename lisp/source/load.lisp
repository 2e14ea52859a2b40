;;;; Loads source a form at a time, knowing where each began. LOAD itself comes through here.

(in-package #:clsl)

(defvar *load-hooks* '()
  "Functions that are called with the absolute name of each source file about to be loaded.")

(define-condition unreadable-form (simple-clsl-error reader-error)
  ((location :initarg :location :type (or null location) :reader unreadable-form-location)))

(defun reader-complaint (condition)
  "What CONDITION says, without ECL's preamble about the stream."
  (string-trim '(#\Space #\Newline)
               (if (and (typep condition 'simple-condition) (not (typep condition 'reader-error)))
                   (format nil "~?" (simple-condition-format-control condition)
                           (simple-condition-format-arguments condition))
                   (let* ((text (princ-to-string condition))
                          (preamble (and (eql 0 (search "Reader error" text))
                                         (position #\Newline text))))
                     (subseq text (or preamble 0))))))

(defun read-form (document index)
  "The first form from INDEX, where it starts and where it ends. The start is NIL if there is none."
  (let* ((text (document-text document))
         (start (skip-comments text index))
         (stream (make-string-input-stream text start)))
    (flet ((refuse (position message)
             (error 'unreadable-form
                    :stream stream :format-control "~a" :format-arguments (list message)
                    :location (and (string/= (document-name document) "")
                                   (document-location document position)))))
      (when (eql (char-at text start) #\))
        (refuse start "This closing parenthesis has no opening one."))
      (when (looking-at-p "#|" text start)
        (refuse start "The comment that begins here is never closed."))
      (handler-case (let ((form (read-preserving-whitespace stream nil stream)))
                      (values form (and (not (eq form stream)) start) (file-position stream)))
        (end-of-file ()
          (refuse start "The form that begins here is never closed: it lacks a ) or a \"."))
        (clsl-error (condition)
          (refuse start (princ-to-string condition)))
        (error (condition)
          (refuse (token-start text start (file-position stream)) (reader-complaint condition)))))))

(defun token-start (text limit end)
  "Where the token that the reader gave up on, having read up to END, begins."
  (let ((before (position-if (lambda (char) (or (blank-p char) (find char "()")))
                             text :start limit :end (max limit (1- end)) :from-end t)))
    (if before (1+ before) limit)))

(defun unreadable-form-end (text index)
  (let ((start (skip-comments text index)))
    (if (looking-at-p "#|" text start)
        (length text)
        (handler-case (min (length text) (max (1+ start) (span-end (scan-form text start))))
          (clsl-error () (length text))))))

(defun evaluate-document (document)
  (let ((index 0))
    (loop (let ((end nil))
            (with-simple-restart (skip-form "Skip this form and load the rest of ~a."
                                            (document-name document))
              (multiple-value-bind (form start next) (read-form document index)
                (unless start
                  (return))
                (let* ((*source* (make-source document start form))
                       (*source-mark* (and *load-truename* (cons *load-truename* start)))
                       (ext:*source-location* *source-mark*))
                  (setf end next)
                  (eval form))))
            (setf index (or end (unreadable-form-end (document-text document) index)))))))

(defun load-document (document)
  "Evaluate DOCUMENT as LOAD would. The second value is the package that it ended in."
  (let ((*package* *package*)
        (*readtable* *readtable*))
    (evaluate-document document)
    (values t *package*)))

(defun load-source (path)
  "Load the source file PATH. Reports call it by the name given here."
  (let* ((*load-pathname* (merge-pathnames (lisp-pathname path)))
         (*load-truename* (or (ignore-errors (truename *load-pathname*)) *load-pathname*)))
    (dolist (hook *load-hooks*)
      (funcall hook (native-path *load-pathname*)))
    (load-document (file-document path))))

(defun load-embedded (name)
  "Load one of the source files that the build put into the program."
  (let ((*load-pathname* nil)
        (*load-truename* nil))
    (load-document (octets-document name (%embedded-file name)))))

(defun take-over-load ()
  (flet ((hook (path verbose print external-format)
           (if (or verbose print (not (member external-format '(:default :utf-8))))
               (si:load-source path verbose print external-format)
               ;; A hook returns what went wrong.
               (not (load-source path)))))
    (setf ext:*load-hooks* (subst #'hook 'si:load-source ext:*load-hooks*)))
  (let ((load #'load))
    (replace-function 'load (lambda (file &rest options)
                              (apply load (if (streamp file) file (lisp-pathname file)) options)))))
