;;;; Writes repairs into the files that they are for. The files are loaded with each repair taken as
;;;; it comes, so that a later one builds on an earlier, and each is then written once.

(in-package #:clsl)

(defstruct (edit (:constructor make-edit (file start end text name))
                 (:copier nil) (:predicate nil))
  "That a file's bytes from START to END, a definition, are to become TEXT."
  (file nil :type t)
  (start 0 :type fixnum)
  (end 0 :type fixnum)
  (text "" :type string)
  (name nil :type symbol))

(defstruct (fixable (:constructor make-fixable (name octets &aux (text (byte-text octets))))
                    (:copier nil) (:predicate nil))
  "A file that may be rewritten, as it was at first."
  (name "" :type string)
  (octets nil :type octets)
  (text "" :type string)
  ;; The latest document that was read from it, and where each of its characters is in OCTETS.
  (document nil :type (or null simple-vector))
  (offsets nil :type (or null vector))
  ;; By their starts.
  (edits (make-hash-table) :type hash-table))

(defun fixable-files (names)
  (loop for name in names
        unless (stream-path-p name)
          append (ignore-errors (list (make-fixable name (read-file name))))))

(defun octet-offsets (octets text)
  "Where in OCTETS is each character of TEXT, which is their document's."
  (declare (type octets octets))
  (let ((offsets (make-array (length text) :element-type 'fixnum))
        (at 0))
    (declare (fixnum at))
    (flet ((next-p (bytes)
             (loop for byte of-type fixnum in bytes for offset of-type fixnum from at
                   always (and (< offset (length octets)) (= byte (aref octets offset))))))
      (dotimes (index (length text) offsets)
        (loop while (next-p '(#xef #xbb #xbf)) do (incf at 3))
        (setf (aref offsets index) at)
        (let ((code (char-code (char text index))))
          (incf at (cond ((< code #x80) (if (next-p '(13 10)) 2 1))
                         ((< code #x800) 2)
                         ((= code #xfffd) (if (next-p '(#xef #xbf #xbd)) 3 1))
                         ((< code #x10000) 3)
                         (t 4))))))))

(defun document-offsets (document file)
  "As OCTET-OFFSETS, or NIL if DOCUMENT is not what FILE held."
  (unless (eq document (shiftf (fixable-document file) document))
    (let ((text (document-text document))
          (octets (fixable-octets file)))
      (setf (fixable-offsets file) (and (string= text (document-text (octets-document "" octets)))
                                        (octet-offsets octets text)))))
  (fixable-offsets file))

(defun first-edit (definition files)
  "An edit that changes nothing yet, if DEFINITION is written out in one of FILES."
  (let* ((source (definition-source definition))
         (document (and source (source-document source)))
         (file (and source
                    (find (document-name document) files :key #'fixable-name :test #'same-file-p)))
         (span (and file (gethash (definition-form definition) (second (scanned source)))))
         (offsets (and span (document-offsets document file))))
    (when offsets
      (let ((start (aref offsets (span-start span)))
            (end (1+ (aref offsets (1- (span-end span))))))
        (make-edit file start end (subseq (fixable-text file) start end)
                   (definition-name definition))))))

(defun edited-text (file edits &optional (start 0) end)
  "FILE's text from START to END, after EDITS, which are in order."
  (with-output-to-string (out)
    (dolist (edit edits)
      (write-string (fixable-text file) out :start start :end (edit-start edit))
      (write-string (edit-text edit) out)
      (setf start (edit-end edit)))
    (write-string (fixable-text file) out :start start :end end)))

(defun edited-lines (edit)
  "The lines that EDIT makes, with a line ending on each side, and where it starts in them."
  (let* ((text (fixable-text (edit-file edit)))
         (start (max 0 (- (line-start text (edit-start edit)) 2)))
         (break (position-if #'line-break-p text :start (edit-end edit))))
    (values (edited-text (edit-file edit) (list edit) start (and break (min (+ break 2) (length text))))
            (- (edit-start edit) start))))

(defun reads-as-p (text form)
  (let ((*print-circle* nil) (*print-length* nil) (*print-level* nil) (*print-pretty* nil))
    (ignore-errors
     (string= (prin1-to-string (read-form (octets-document "" (text-octets text)) 0))
              (prin1-to-string form)))))

(defun draft-edit (draft base notes)
  "The edit that writes DRAFT over BASE, which gives the text that it was made from, or NIL. A reason
for NIL that the user could remove is told to the stream NOTES."
  (let ((*package* (definition-package (draft-definition draft))))
    (multiple-value-bind (text conditional-p)
        (multiple-value-call #'respell-definition (draft-root draft) (edited-lines base))
      (when conditional-p
        (format notes "~a: left ~a as it is, since the repair would move code across #+ or #-.~%"
                (fixable-name (edit-file base)) (edit-name base)))
      (and text
           (reads-as-p text (draft-form draft))
           (make-edit (edit-file base) (edit-start base) (edit-end base) text (edit-name base))))))

(defun gather-edits (names files)
  "Load the files NAMES in silence, giving FILES each repair that can be written whole into them."
  (let ((edits-by-form (make-hash-table :test #'eq))
        (notes *error-output*)
        (*standard-output* (make-broadcast-stream))
        (*error-output* (make-broadcast-stream)))
    (labels ((edit-for (draft)
               (let* ((definition (draft-definition draft))
                      (base (or (gethash (definition-form definition) edits-by-form)
                                (first-edit definition files))))
                 (and base (draft-edit draft base notes))))
             (take-edit (draft edit)
               (setf (gethash (draft-form draft) edits-by-form) edit
                     (gethash (edit-start edit) (fixable-edits (edit-file edit))) edit))
             (take-repair (condition)
               (when (and (typep condition 'uniformity-error) (find-restart 'use-repair condition))
                 (let* ((drafts (remove-if-not #'draft-changed-p (refusal-drafts condition)))
                        (edits (mapcar #'edit-for drafts)))
                   (unless (member nil edits)
                     (mapc #'take-edit drafts edits)
                     (use-repair condition))))))
      (catch 'quit
        (dolist (name names)
          (load-definitions name #'take-repair))))))

(defun write-edits (file)
  (let ((name (fixable-name file))
        (edits (sort (loop for edit being the hash-values of (fixable-edits file) collect edit)
                     #'< :key #'edit-start)))
    (when edits
      (unless (equalp (read-file name) (fixable-octets file))
        (fail "~a changed while it was being checked, so it is left as it is." name))
      (write-file name (text-octets (edited-text file edits)))
      (format *error-output* "~a: repaired ~{~a~#[~; and ~:;, ~]~}.~%"
              name (mapcar #'edit-name edits)))))

(defun fix-files (names)
  "Write the repairs that the files NAMES need into them. False if one could not be written."
  (let ((files (fixable-files names))
        (written-p t))
    (gather-edits names files)
    (dolist (file files written-p)
      (handler-case (write-edits file)
        (clsl-error (failure)
          (report-condition failure)
          (setf written-p nil))))))
