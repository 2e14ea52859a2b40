;;;; From a part of a definition to where it was written. A definition keeps only its top-level
;;;; form's place in the text; the rest is worked out if a report ever needs it.

(in-package #:clsl)

;; A vector, so that COMPILE-FILE can write one out.
(defstruct (source (:type vector) (:constructor nil))
  (document nil :type simple-vector)
  (start 0 :type fixnum)
  ;; What was read there, if clsl did the reading.
  (form nil :type t))

(defun make-source (document start form)
  (short-vector document start form))

(defvar *source* nil
  "The top-level form that clsl is loading, if any.")

(defvar *source-mark* nil
  "What EXT:*SOURCE-LOCATION* is while that form is the innermost thing being loaded or compiled.")

(defvar *compiled-file* nil
  "For the latest COMPILE-FILE: (its EXT:*SOURCE-LOCATION*, its file's octets, their document).")

(defun compiled-file-source (mark)
  "COMPILE-FILE keeps one cons, MARK, of the file's name and the byte that it has read up to."
  (destructuring-bind (octets document)
      (rest (let ((known *compiled-file*))
              (if (eq (first known) mark)
                  known
                  (let ((octets (read-file (car mark))))
                    (setf *compiled-file*
                          (list mark octets (octets-document (native-path (car mark)) octets)))))))
    (let ((before (octets-document "" (subseq octets 0 (min (cdr mark) (length octets))))))
      (make-source document (length (document-text before)) nil))))

(defun current-source ()
  "The top-level form that is being loaded or compiled, as a literal for LOCATE, or NIL."
  (let ((mark ext:*source-location*))
    (cond ((eq mark *source-mark*) *source*)
          ((and mark *compile-file-truename*) (compiled-file-source mark)))))

(defun source-span (source)
  (scan-form (document-text (source-document source)) (source-start source)))

(defun span-location (source span)
  (document-location (source-document source) (span-start span) (span-end span)))

(defun cons-spans (form span)
  "A table from each list in FORM, which was read from SPAN, to its span."
  (let ((table (make-hash-table :test #'eq)))
    (labels ((visit (form span)
               (when (and (consp form) (not (gethash form table)))
                 (setf (gethash form table) span)
                 (loop for tail = form then (cdr tail)
                       for part in (span-parts span)
                       while (consp tail)
                       do (visit (car tail) part)))))
      (visit form span))
    table))

(defun definition-span (form text span)
  "The span, at or in SPAN, of a list that opens with the same two symbols as FORM."
  (let ((parts (span-parts span)))
    (if (and (rest parts)
             (spells-p text (first parts) (first form))
             (spells-p text (second parts) (second form)))
        span
        (some (lambda (part) (definition-span form text part)) parts))))

(defvar *last-scanned* '(nil)
  "(source span table), since one definition may have many places to report.")

(defun scanned (source)
  (rest (let ((last *last-scanned*))
          (if (eq (first last) source)
              last
              (let ((whole (source-span source)))
                (setf *last-scanned*
                      (list source whole (cons-spans (source-form source) whole))))))))

(defun locate (source form path)
  "The LOCATION of what PATH, a list of indices, reaches in the definition FORM, or NIL.
Where a macro made that part, it is the nearest enclosing one that the user wrote."
  (when source
    (let* ((scanned (scanned source))
           (whole (first scanned))
           (written (second scanned))
           (span (or (gethash form written)
                     (and (consp form) (consp (rest form))
                          (definition-span form (document-text (source-document source)) whole))))
           (nearest (or span whole)))
      (dolist (index path (span-location source nearest))
        (setf form (loop repeat index
                         while (consp form)
                         do (pop form)
                         finally (return (and (consp form) (first form))))
              span (or (and span (nth index (span-parts span))) (gethash form written))
              nearest (or span nearest))))))
