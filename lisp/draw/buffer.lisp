;;;; Buffers: Lisp data on the device, laid out as a shader expects.

(in-package #:clsl)

(defstruct (buffer (:constructor wrap-buffer (handle device size type layout))
                   (:copier nil)
                   (:print-function print-buffer))
  (handle nil :type si:foreign-data :read-only t)
  (device nil :type (or null si:foreign-data) :read-only t)
  (size 0 :type count32 :read-only t)
  ;; Both are NIL in one that clsl made for itself.
  (type nil :type (or symbol cons) :read-only t)
  (layout nil :type t :read-only t)
  ;; True once it has been given to a shader that may write to it.
  (written-p nil :type boolean))

(defun print-buffer (buffer stream depth)
  (declare (ignore depth))
  (print-unreadable-object (buffer stream :identity t)
    (format stream "BUFFER ~s, ~d bytes" (buffer-type buffer) (buffer-size buffer))))

(defun create-buffer (size contents &optional type layout)
  (wrap-buffer (allocate-on-device #'%make-buffer size contents) *device* size type layout))

(defun free-buffer (buffer)
  (%gpu-release (buffer-handle buffer)))

(defun refuse-data (role name type part-type part problem detail)
  "Called by the natives that lay data out, when PART is no PART-TYPE, or no TYPE if that is NIL."
  (fail "The ~a~:[ ~a~;~*~] takes ~a, but ~a~@[, given for ~a,~] ~?."
        role (string= name "") name (with-article type) (abridged part)
        (and part-type (with-article part-type)) problem (list detail)))

(declaim (ftype (function (t t) buffer) make-buffer)
         (ftype (function (t) t) buffer-contents))

(defun make-buffer (type contents)
  "A buffer of TYPE, such as (:ARRAY :FLOAT) or a struct's name, that holds CONTENTS.
For an array of any length, CONTENTS may instead be a number of elements, which start at zero.
An array of scalars or vectors may be given as a typed array of all their components."
  (let* ((layout (storage-layout type))
         (stride (%open-array-stride layout)))
    (if (and stride (typep contents '(integer 0)))
        (create-buffer (* stride contents) nil type layout)
        (multiple-value-bind (bytes size) (%pack-buffer layout contents)
          (create-buffer size bytes type layout)))))

(defun buffer-contents (buffer)
  "What BUFFER now holds, as Lisp data."
  (unless (buffer-p buffer)
    (fail "~a is not a buffer." (abridged buffer)))
  (%buffer-contents (buffer-handle buffer) (buffer-size buffer) (buffer-layout buffer)))
