;;;; The text of a source file, kept as it was when it was read, and places in it.

(in-package #:clsl)

(deftype text () '(simple-array character (*)))

;; A vector, so that COMPILE-FILE can write one out.
(defstruct (document (:type vector) (:constructor nil))
  ;; Empty for what was typed at a prompt.
  (name "" :type string)
  (text "" :type string))

(defmacro short-vector (&rest elements)
  "As VECTOR. That, like DEFSTRUCT's constructor, takes as long in ECL as reading a short form."
  (let ((vector (gensym)))
    `(let ((,vector (copy-seq ,(make-array (length elements) :initial-element nil))))
       (setf ,@(loop for element in elements for index from 0 append `((svref ,vector ,index) ,element)))
       ,vector)))

(defun make-document (name text)
  (short-vector name text))

(defstruct (location (:copier nil))
  "A stretch of a source file. Lines and columns count from 1 and offsets from 0, all in
characters as an editor shows them: a byte-order mark is none, and any line ending is one."
  (file "" :type string :read-only t)
  (line 1 :type fixnum :read-only t)
  (column 1 :type fixnum :read-only t)
  (end-line 1 :type fixnum :read-only t)
  (end-column 1 :type fixnum :read-only t)
  (start 0 :type fixnum :read-only t)
  (end 0 :type fixnum :read-only t))

(defun line-and-column (text end)
  (declare (type text text) (fixnum end) (optimize (safety 0)))
  (let ((line 1)
        (newline -1))
    (declare (fixnum line newline))
    (dotimes (index (min end (length text)) (values line (- end newline)))
      (declare (fixnum index))
      (when (char= (aref text index) #\Newline)
        (incf line)
        (setf newline index)))))

(defun document-location (document start &optional (end start))
  (let ((text (coerce (document-text document) 'text)))
    (multiple-value-bind (line column) (line-and-column text start)
      (multiple-value-bind (end-line end-column) (line-and-column text end)
        (make-location :file (document-name document) :start start :end end
                       :line line :column column :end-line end-line :end-column end-column)))))

(defun clean-text (text name)
  "TEXT without a byte-order mark, and with a newline for every kind of line ending."
  (declare (type text text) (optimize (safety 0)))
  (let ((end 0)
        (previous #\Space))
    (declare (fixnum end) (character previous))
    (dotimes (index (length text) (if (= end (length text)) text (subseq text 0 end)))
      (let ((char (aref text index)))
        (when (char= char (code-char 0))
          (fail "Cannot read ~a: it is not UTF-8 text." name))
        (unless (or (and (char= char #\Newline) (char= previous #\Return))
                    (char= char (code-char #xfeff)))
          (setf (aref text end) (if (char= char #\Return) #\Newline char))
          (incf end))
        (setf previous char)))))

(defun octets-document (name octets)
  (let ((text (decode-utf-8 octets)))
    (make-document name (if (%clean-octets-p octets) text (clean-text text name)))))

(defun file-document (path)
  (octets-document (native-path path) (read-file path)))
