;;;; Reads a document's forms, and says where and why when one cannot be read.

(in-package #:clsl)

(define-condition unreadable-form (simple-clsl-error reader-error)
  ((location :initarg :location :type (or null location) :reader unreadable-form-location)))

(defun without-preamble (text)
  (let ((place (and (eql 0 (search "Reader error" text)) (search ", position " text :from-end t))))
    (subseq text (or (and place (position #\Newline text :start place)) 0))))

(defun reader-complaint (condition)
  "What CONDITION says, without ECL's words about the stream. Not all of ECL's can be printed."
  (let ((*print-circle* t))
    (string-trim '(#\Space #\Newline)
                 (or (ignore-errors
                      (if (typep condition '(and simple-condition (not reader-error)))
                          (format nil "~?" (simple-condition-format-control condition)
                                  (simple-condition-format-arguments condition))
                          (without-preamble (princ-to-string condition))))
                     "Lisp cannot read this."))))

(defun read-plain-form (text start)
  "The form at START and its end, or NIL for that if Lisp's reader must read it, or say why it cannot."
  (ignore-errors (return-from read-plain-form (%read-plain-form text start)))
  (values nil nil))

(defun read-form (document index)
  "The first form from INDEX, where it starts and where it ends. The start is NIL if there is none."
  (let* ((text (document-text document))
         (start (skip-comments text index)))
    (if (char-at text start)
        (multiple-value-bind (form end) (read-plain-form text start)
          (if end
              (values form start end)
              (read-any-form document start)))
        (values nil nil start))))

(defun stray-parenthesis-complaint (document position)
  "One too many may be anywhere in the form before, which it ended early."
  (let* ((text (document-text document))
         (opening (search (format nil "~%(") text :end2 position :from-end t))
         (start (if opening (1+ opening) (skip-comments text 0))))
    (format nil "This closing parenthesis has no opening one.~@[ Look for one too many in the form ~
                 that begins on line ~d.~]"
            (and (< start position) (string/= (document-name document) "")
                 (location-line (document-location document start))))))

(defun read-any-form (document start)
  (load-the-rest)                       ; #. can run anything
  (let* ((text (document-text document))
         (stream (make-string-input-stream text start)))
    (flet ((refuse (position message)
             (error 'unreadable-form
                    :stream stream :format-control "~a" :format-arguments (list message)
                    :location (and (string/= (document-name document) "")
                                   (document-location document position)))))
      (when (eql (char-at text start) #\))
        (refuse start (stray-parenthesis-complaint document start)))
      (when (looking-at-p "#|" text start)
        (refuse start "The comment that begins here is never closed."))
      (let ((vast (nth-value 1 (%survey-form text start))))
        (when vast
          (refuse vast (format nil "This name or number is past the limit of ~d characters, or of ~
                                    ~d digits in an exponent."
                               (reader-limit :token) (reader-limit :exponent)))))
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
  "Where to go on after the form at INDEX. It is TEXT's end only if more text might mend the form."
  (let ((start (skip-comments text index)))
    (multiple-value-bind (end vast depth) (%survey-form text start)
      (declare (ignore vast))
      (flet ((hopeless-end ()
               (or end (1+ (position-if-not #'blank-p text :from-end t)))))
        (cond ((> depth (reader-limit :depth)) (hopeless-end))
              ((eql (char-at text start) #\() (or end (length text)))
              ((looking-at-p "#|" text start) (length text))
              (t (handler-case
                     (min (length text) (max (1+ start) (span-end (scan-form text start))))
                   (clsl-error () (hopeless-end)))))))))
