;;;; Reads a document's forms, and says where and why when one cannot be read.

(in-package #:clsl)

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
  (let ((start (skip-comments (document-text document) index)))
    (multiple-value-bind (form end) (%read-plain-form (document-text document) start)
      (if end
          (values form start end)
          (read-any-form document start)))))

(defun read-any-form (document start)
  (let* ((text (document-text document))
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
