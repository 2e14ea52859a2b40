;;;; Writing JSON, and a program's interface as that.

(in-package #:clsl)

(defun write-json-string (string)
  (write-char #\")
  (loop for char across string
        do (cond ((find char "\"\\") (format t "\\~c" char))
                 ((char= char #\Newline) (write-string "\\n"))
                 ((or (< (char-code char) 32) (<= #xd800 (char-code char) #xdfff))
                  (format t "\\u~4,'0x" (char-code char)))
                 (t (write-char char))))
  (write-char #\"))

(defun write-json (value)
  "An object is a property list with strings for keys, an array is a vector, and null is NIL."
  (etypecase value
    (null (write-string "null"))
    ((eql t) (write-string "true"))
    (integer (format t "~d" value))
    (float (format t "~f" value))
    (string (write-json-string value))
    (vector (write-char #\[)
            (loop for item across value
                  for separator = "" then ", "
                  do (write-string separator) (write-json item))
            (write-char #\]))
    (cons (loop for (key item) on value by #'cddr
                for separator = "{" then ", "
                do (format t "~a\"~a\": " separator key) (write-json item))
          (write-char #\}))))

(defun json-name (symbol)
  "In lower case, unless that would lose a difference."
  (let ((name (symbol-name symbol)))
    (if (some #'lower-case-p name) name (string-downcase name))))

(defun json-key (keyword)
  (string-downcase (remove #\- (string-capitalize keyword)) :end 1))

(defun interface-item-json (value)
  (typecase value
    (list (map 'vector #'interface-item-json value))
    (keyword (json-name value))
    (t value)))

(defun interface-json (plist)
  (loop for (key value) on plist by #'cddr
        collect (json-key key)
        collect (case key
                  ((:inputs :outputs :uniforms :bindings :fields) (map 'vector #'interface-json value))
                  (:element (interface-json value))
                  (:version (format nil "~,1f" value))
                  (t (interface-item-json value)))))

(defun reflection-text (program)
  (with-output-to-string (*standard-output*)
    (write-json (interface-json (program-interface program)))
    (terpri)))
