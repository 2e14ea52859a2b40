;;;; Images: pixels in Lisp's own memory, in the format in which the device gave them.

(in-package #:clsl)

(defstruct (image (:constructor %make-image (columns rows format texels))
                  (:copier nil)
                  (:print-function print-image))
  (columns 0 :type positive32 :read-only t)
  (rows 0 :type positive32 :read-only t)
  (format :rgba8 :type keyword :read-only t)
  (texels nil :type octets :read-only t))

(defun print-image (image stream depth)
  (declare (ignore depth))
  (print-unreadable-object (image stream)
    (format stream "IMAGE ~dx~d ~s" (image-columns image) (image-rows image) (image-format image))))

(defun check-image (object)
  (cond ((image-p object) object)
        ((texture-p object)
         (fail "~a is a texture, which is on the device. (TEXTURE-IMAGE texture) gives its image."
               (abridged object)))
        (t (fail "~a is not an image. RENDER and TEXTURE-IMAGE make those." (abridged object)))))

(declaim (ftype (function (t) positive32) image-width image-height)
         (ftype (function (t t t) simple-vector) pixel)
         (ftype (function (t (or string pathname) &key (:alpha t)) (or string pathname)) save-image))

(defun image-width (image)
  (image-columns (check-image image)))

(defun image-height (image)
  (image-rows (check-image image)))

(defun pixel (image x y)
  "#(r g b a) at column X and row Y, from the top left: floats, unless the format holds integers."
  (let ((width (image-width image))
        (height (image-height image)))
    (unless (and (integerp x) (integerp y) (< -1 x width) (< -1 y height))
      (fail "An image of ~d by ~d has no pixel at ~s, ~s." width height x y))
    (%load-texel (image-texels image) (choice-number :format (image-format image))
                 (+ x (* y width)))))

(defun encode-image (image name type alpha)
  "The octets of a file of TYPE :PNG, :HDR or :RAW. NAME is for messages."
  (%encode-image name (image-width image) (image-height image)
                 (choice-number :format (image-format image)) (image-texels image) type alpha))

(defun save-image (image path &key (alpha :straight))
  "Write IMAGE to PATH as an 8-bit PNG, or as Radiance HDR if the name ends in .hdr. ALPHA says what
the image's is: :STRAIGHT; :PREMULTIPLIED, by which the colour is divided first; or NIL, for none."
  (unless (member alpha '(:straight :premultiplied nil))
    (fail ":ALPHA takes :STRAIGHT, :PREMULTIPLIED or NIL, not ~a." (abridged alpha)))
  (let ((name (native-path path)))
    (check-extension name '("png" "hdr") "images are saved as .png or .hdr")
    (write-file path (encode-image image name (if (equal (path-extension name) "hdr") :hdr :png)
                                   alpha))))

(defvar *image-folder* nil
  "The folder of the file that defined the scene being started, if there is one.")

(defvar *image-hooks* '()
  "Functions that are called with each name under which an image file is about to be looked for.")

(defun source-folder ()
  (let ((file (or *compile-file-truename* *load-truename*)))
    (and file (native-path (make-pathname :name nil :type nil :version nil :defaults file)))))

(defun find-image-file (path)
  "PATH's name if there is such a file, else that of one like it beside the file being loaded."
  (let* ((folder (or *image-folder* (source-folder)))
         (names (cons (native-path path)
                      (and folder
                           (list (format nil "~a~a" folder (if (stringp path) path (namestring path))))))))
    (dolist (hook *image-hooks*)
      (mapc hook names))
    (or (find-if #'%file-stamp names) (first names))))

(defun read-image (path srgb)
  (unless (typep path '(or string pathname))
    (fail "~a is not the name of an image file." (abridged path)))
  (let ((name (find-image-file path)))
    (destructuring-bind (width height format texels) (%decode-image name (read-file name) srgb)
      (%make-image width height (numbered-choice :format format) texels))))
