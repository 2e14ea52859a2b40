;;;; Files by the names that the system knows them by, whatever the locale, and text as UTF-8.

(in-package #:clsl)

(deftype octets () '(simple-array (unsigned-byte 8) (*)))

(defun encode-utf-8 (string)
  (let ((octets (make-array (length string) :element-type '(unsigned-byte 8)
                                            :adjustable t :fill-pointer 0)))
    (write-string string (ext:make-sequence-output-stream octets :external-format :utf-8))
    (coerce octets 'octets)))

(defun decode-utf-8 (octets)
  "The text in OCTETS, with U+FFFD for whatever is not UTF-8."
  (let ((text (make-string (length octets)))
        (in (ext:make-sequence-input-stream octets :external-format :utf-8)))
    (handler-bind ((ext:stream-decoding-error
                     (lambda (condition) (use-value (code-char #xfffd) condition))))
      (subseq text 0 (read-sequence text in)))))

(defun native-path (path)
  "The name to give the system for PATH. A string is taken literally, wildcards and all."
  (if (stringp path) path (namestring (translate-logical-pathname (merge-pathnames path)))))

(defun read-file (path)
  "The octets in the file PATH."
  (%read-file (native-path path)))

(defun write-file (path contents)
  "Make CONTENTS, a string or a vector of unboxed numbers, the file PATH: whole, or not at all."
  (%write-file (native-path path) (if (stringp contents) (encode-utf-8 contents) contents))
  path)
