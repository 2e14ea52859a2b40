;;;; Writes repairs into the files that they are for. The files are loaded with each repair taken as
;;;; it comes, so that a later one builds on an earlier, and each is then written once.

(in-package #:clsl)

(defstruct (edit (:constructor make-edit (file start end text name form))
                 (:copier nil) (:predicate nil))
  "That a file's bytes from START to END, a definition, are to become TEXT, which reads as FORM."
  (file nil :type t)
  (start 0 :type fixnum)
  (end 0 :type fixnum)
  (text "" :type string)
  (name nil :type symbol)
  (form nil :type list))

(defstruct (fixable (:constructor make-fixable (name octets))
                    (:copier nil) (:predicate nil))
  "A file that may be rewritten, as it was at first."
  (name "" :type string)
  (octets nil :type octets))

(defun fixable-files (names)
  (loop for name in names
        unless (stream-path-p name)
          append (ignore-errors (list (make-fixable name (read-file name))))))

(defun octet-offset (octets text index)
  "Where in OCTETS is the character at INDEX of TEXT, which is their document's."
  (let ((at 0))
    (flet ((next-p (&rest bytes)
             (loop for byte in bytes for offset from at
                   always (and (< offset (length octets)) (= byte (aref octets offset))))))
      (dotimes (count (1+ index) at)
        (loop while (next-p #xef #xbb #xbf) do (incf at 3))
        (when (< count index)
          (let ((code (char-code (char text count))))
            (incf at (cond ((< code #x80) (if (next-p 13 10) 2 1))
                           ((< code #x800) 2)
                           ((= code #xfffd) (if (next-p #xef #xbf #xbd) 3 1))
                           ((< code #x10000) 3)
                           (t 4)))))))))

(defun first-edit (definition files)
  "An edit with no text yet, if DEFINITION is written out in one of FILES."
  (let* ((source (definition-source definition))
         (document (and source (source-document source)))
         (file (and source
                    (find (document-name document) files :key #'fixable-name :test #'same-file-p)))
         (span (and file (gethash (definition-form definition)
                                  (cons-spans (source-form source) (source-span source))))))
    (when (and span (string= (document-text document)
                             (document-text (octets-document "" (fixable-octets file)))))
      (let ((start (octet-offset (fixable-octets file) (document-text document) (span-start span))))
        (make-edit file start start "" (definition-name definition) nil)))))

(defun edited-text (file edits)
  (let ((text (byte-text (fixable-octets file))))
    (with-output-to-string (out)
      (loop for start = 0 then (edit-end edit)
            for edit in (sort (copy-list edits) #'< :key #'edit-start)
            do (write-string text out :start start :end (edit-start edit))
               (write-string (edit-text edit) out)
            finally (write-string text out :start (if edit (edit-end edit) 0))))))

(defun reads-as-p (text form)
  (let ((*print-circle* nil) (*print-length* nil) (*print-level* nil) (*print-pretty* nil))
    (ignore-errors
     (string= (prin1-to-string (read-form (octets-document "" (text-octets text)) 0))
              (prin1-to-string form)))))

(defun draft-edit (draft files edits notes)
  "The edit that writes DRAFT, over any earlier one of the same definition, or NIL. A reason for NIL
that the user could remove is told to the stream NOTES."
  (let* ((definition (draft-definition draft))
         (earlier (find (definition-form definition) edits :key #'edit-form))
         (base (or earlier (first-edit definition files)))
         (*package* (definition-package definition)))
    (when base
      (multiple-value-bind (text end conditional-p)
          (respell-definition (draft-root draft) (edited-text (edit-file base) (list base))
                              (edit-start base))
        (when conditional-p
          (format notes "~a: left ~a as it is, since the repair would move code across #+ or #-.~%"
                  (fixable-name (edit-file base)) (edit-name base)))
        (and text
             (reads-as-p text (draft-form draft))
             (make-edit (edit-file base) (edit-start base) (if earlier (edit-end earlier) end)
                        text (edit-name base) (draft-form draft)))))))

(defun overlap-p (one other)
  (and (eq (edit-file one) (edit-file other))
       (< (edit-start one) (edit-end other))
       (< (edit-start other) (edit-end one))))

(defun gather-edits (names files)
  "Load the files NAMES in silence, taking each repair that can be written whole into FILES."
  (let ((edits '())
        (notes *error-output*)
        (*standard-output* (make-broadcast-stream))
        (*error-output* (make-broadcast-stream)))
    (flet ((take-repair (condition)
             (when (and (typep condition 'uniformity-error) (find-restart 'use-repair condition))
               (let ((new (loop for draft in (refusal-drafts condition)
                                when (draft-changed-p draft)
                                  collect (draft-edit draft files edits notes))))
                 (unless (member nil new)
                   (setf edits (append (remove-if (lambda (edit) (find edit new :test #'overlap-p))
                                                  edits)
                                       new))
                   (use-repair condition))))))
      (catch 'quit
        (dolist (name names)
          (load-definitions name #'take-repair))))
    edits))

(defun write-edits (file edits)
  (let ((name (fixable-name file)))
    (unless (equalp (read-file name) (fixable-octets file))
      (fail "~a changed while it was being checked, so it is left as it is." name))
    (write-file name (text-octets (edited-text file edits)))
    (format *error-output* "~a: repaired ~{~a~#[~; and ~:;, ~]~}.~%"
            name (mapcar #'edit-name edits))))

(defun fix-files (names)
  "Write the repairs that the files NAMES need into them. False if one could not be written."
  (let* ((files (fixable-files names))
         (edits (gather-edits names files))
         (written-p t))
    (dolist (file files written-p)
      (let ((own (remove file edits :key #'edit-file :test-not #'eq)))
        (when own
          (handler-case (write-edits file own)
            (clsl-error (failure)
              (report-condition failure)
              (setf written-p nil))))))))
