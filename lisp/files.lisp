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
  (%decode-utf-8 octets))

;;; Before 23.9, ECL gives the system a byte for each character of a file's name or a program's
;;; argument, and reads names back likewise. Every version does so with the environment. A name may
;;; therefore mix folders spelled in bytes, from ECL, with a file that a user spelled.

(defun respell (name)
  "NAME, with each part between slashes that is UTF-8 spelled in bytes put into characters."
  (flet ((respell-part (part)
           (let ((text (and (every (lambda (char) (< (char-code char) 256)) part)
                            (decode-utf-8 (map 'octets #'char-code part)))))
             (if (and text (not (find (code-char #xfffd) text))) text part))))
    (format nil "~{~a~^/~}" (mapcar #'respell-part (split-string #\/ name)))))

(defun as-list (object)
  (if (listp object) object (list object)))

(defun split-string (separator string)
  (loop for start = 0 then (1+ end)
        for end = (position separator string :start start)
        collect (subseq string start end)
        while end))

(defun native-path (path)
  "The name to give the system for PATH. A string is taken literally, wildcards and all."
  (respell (if (stringp path)
               path
               (namestring (translate-logical-pathname (merge-pathnames path))))))

(defun spell-for-ecl (text)
  "What to give ECL as a name or an argument, so that the system gets TEXT as UTF-8."
  (if (< ext:+ecl-version-number+ 230909)
      (map 'base-string #'code-char (encode-utf-8 text))
      text))

(defun lisp-pathname (path)
  "A pathname by which OPEN and its kin find PATH."
  (let ((name (if (stringp path) path (namestring path))))
    (if (every (lambda (char) (< (char-code char) 128)) name)
        (pathname path)
        (pathname (spell-for-ecl (respell name))))))

(defun path-folder (name)
  "NAME up to and with its last slash."
  (subseq name 0 (1+ (or (position #\/ name :from-end t) -1))))

(defun extension-position (name)
  (position #\. name :from-end t :start (length (path-folder name))))

(defun path-extension (name)
  "In lower case and without its dot, or NIL."
  (let ((dot (extension-position name)))
    (and dot (string-downcase (subseq name (1+ dot))))))

(defparameter *format-extensions*
  (split-string #\Space (format nil "png apng hdr jpg jpeg jxl gif bmp tga tif tiff webp avif heic ~
                                     exr ppm pgm pbm pam pnm pfm qoi ico psd dds ktx ktx2 svg pdf ~
                                     mp4 m4v mov mkv webm avi mpg mpeg ogv wmv flv html htm json ~
                                     zip gz lisp spv spirv glsl wgsl hlsl msl metal h hpp c cpp"))
  "Those by which people and programs judge what a file holds.")

(defun check-extension (name allowed rule)
  "Refuse NAME if it is that of a format other than those ALLOWED. RULE is a clause that says which."
  (let ((extension (path-extension name)))
    (when (and (member extension *format-extensions* :test #'equal)
               (not (member extension allowed :test #'equal)))
      (fail "~a was not written: ~a, not as .~a." name rule extension))))

(defun file-identity (path)
  "What is EQUAL for all the names of one file, or NIL. TRUENAME would take * for a wildcard."
  (%file-identity (native-path path)))

(defun same-file-p (one other)
  (let ((identity (and one other (file-identity one))))
    (and identity (equal identity (file-identity other)))))

(defun stream-path-p (path)
  "Whether PATH is a device, a pipe or an open descriptor, such as /dev/stdout."
  (%stream-path-p (native-path path)))

(defun read-file (path)
  "The octets in the file PATH."
  (%read-file (native-path path)))

(defun write-file (path contents)
  "Make CONTENTS, a string or a vector of unboxed numbers, the file PATH: whole, or not at all."
  (when (stream-path-p path)
    (finish-output ext:+process-standard-output+))
  (%write-file (native-path path) (if (stringp contents) (encode-utf-8 contents) contents))
  path)

(defun open-scratch-file ()
  "A file with no name, so that nothing is left of it however the process ends."
  (let ((path (or (ext:mkstemp (format nil "~a/clsl-" (or (ext:getenv "TMPDIR") "/tmp")))
                  (fail "Cannot make a temporary file."))))
    (prog1 (open path :direction :io :if-exists :overwrite)
      (delete-file path))))

(defun stream-path (stream)
  (format nil "/dev/fd/~d" (ext:file-stream-fd stream)))

(defun user-file (variable default name)
  "The file NAME in clsl's part of the folder that the environment's VARIABLE names, or else of
DEFAULT under the home folder."
  (let ((folder (ext:getenv variable)))
    (merge-pathnames (format nil "clsl/~a" name)
                     (if (plusp (length folder))
                         (concatenate 'string folder "/")
                         (merge-pathnames default (user-homedir-pathname))))))

(defun programs-on-path (name)
  "The name of each file NAME in a folder of the PATH."
  (loop for folder in (split-string #\: (or (ext:getenv "PATH") ""))
        for path = (format nil "~a/~a" (if (string= folder "") "." folder) name)
        when (file-identity path) collect path))
