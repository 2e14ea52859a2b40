;;;; The buffers and textures of an exported scene. Their bytes go into one blob, and the rest is
;;;; described in WebGPU's words, as WRITE-JSON takes it.

(in-package #:clsl)

(defconstant +most-exported-bytes+ (* 256 1024 1024))

(defstruct (bundle (:constructor make-bundle ()) (:copier nil) (:predicate nil))
  "What has been gathered for a page. Each list has the latest first."
  ;; They start with a byte, since %DEFLATE takes no less.
  (chunks (list (encode-utf-8 " ")) :type list)
  (size 1 :type fixnum)
  ;; (buffer . range of the blob), and PICTUREs. The player knows each by its place from the end.
  (buffers '() :type list)
  (pictures '() :type list))

(defstruct (picture (:copier nil) (:predicate nil))
  "A render target, or a TEXTURE that a uniform was given."
  (index 0 :type fixnum :read-only t)
  (texture nil :type (or null texture) :read-only t)
  (width 1 :type positive32 :read-only t)
  (height 1 :type positive32 :read-only t)
  (format :rgba8 :type keyword :read-only t)
  ;; As MAKE-TEXTURE takes them.
  (options '() :type list :read-only t)
  (doubled-p nil :type boolean :read-only t)
  (stored-p nil :type boolean))

(defun refuse-export (control &rest arguments)
  (fail "A web page cannot have ~?." control arguments))

(defun web-name (key value table)
  (or (getf table value) (refuse-export "~s ~s" key value)))

(defparameter *web-formats*
  '(:rgba8 "rgba8unorm" :srgba8 "rgba8unorm-srgb" :rgba16f "rgba16float" :rgba32f "rgba32float"
    :r32f "r32float" :r32i "r32sint" :r32ui "r32uint" :rgba32i "rgba32sint" :rgba32ui "rgba32uint"
    :depth32f "depth32float"))

(defparameter *web-dimensions* '(:2d "2d" :array "2d-array" :3d "3d" :cube "cube"))

(defun join-octets (chunks)
  (loop with whole = (make-array (reduce #'+ chunks :key #'length) :element-type '(unsigned-byte 8))
        for start = 0 then end
        for chunk in chunks
        for end = (+ start (length chunk))
        do (replace whole chunk :start1 start)
        finally (return whole)))

(defun add-bytes (bundle octets)
  "Their start and size in the blob."
  (when (> (+ (bundle-size bundle) (length octets)) +most-exported-bytes+)
    (refuse-export "more than ~d MiB of buffers and textures" (ash +most-exported-bytes+ -20)))
  (push octets (bundle-chunks bundle))
  (vector (shiftf (bundle-size bundle) (+ (bundle-size bundle) (length octets))) (length octets)))

(defun add-buffer (bundle source)
  "The index of SOURCE, a buffer or the octets of one."
  (unless (assoc source (bundle-buffers bundle))
    (push (cons source (add-bytes bundle (if (buffer-p source)
                                             (%buffer-octets (buffer-handle source) (buffer-size source))
                                             source)))
          (bundle-buffers bundle)))
  (length (rest (member source (bundle-buffers bundle) :key #'car))))

(defun add-picture (bundle &rest slots)
  (first (push (apply #'make-picture :index (length (bundle-pictures bundle)) slots)
               (bundle-pictures bundle))))

(defun add-target (bundle description size)
  "DESCRIPTION is from %DESCRIBE-GRAPH, and SIZE is the frame's."
  (destructuring-bind (&key width height scale format filter wrap anisotropy mipmaps doubled) description
    (flet ((side (own frame) (if (plusp own) own (max 1 (floor (+ (* frame scale) 1/2))))))
      (add-picture bundle :width (side width (first size)) :height (side height (second size))
                          :format (numbered-choice :format format) :doubled-p doubled
                          :options (list :filter (numbered-choice :filter filter)
                                         :wrap (numbered-choice :wrap wrap)
                                         :anisotropy anisotropy :mipmaps mipmaps)))))

(defun add-texture (bundle texture)
  (when (eq (texture-format texture) :depth32f)
    (refuse-export "a texture of :DEPTH32F, unless a pass makes it with :DEPTH-AS"))
  (or (find texture (bundle-pictures bundle) :key #'picture-texture)
      (add-picture bundle :texture texture :width (texture-width texture) :height (texture-height texture)
                          :format (texture-format texture) :options (texture-options texture))))

(defun find-picture (bundle index)
  (find index (bundle-pictures bundle) :key #'picture-index))

(defun picture-option (picture key default)
  (getf (picture-options picture) key default))

(defun picture-shape (picture)
  (picture-option picture :shape :2d))

(defun integer-format-p (format)
  (find #\I (string format)))

(defun picture-levels (picture)
  (if (and (picture-option picture :mipmaps t) (not (integer-format-p (picture-format picture)))
           (not (eq (picture-format picture) :depth32f)))
      (picture-option picture :levels
                      (integer-length (max (picture-width picture) (picture-height picture)
                                           (if (eq (picture-shape picture) :3d)
                                               (picture-option picture :layers 1)
                                               1))))
      1))

(defun level-octets (picture level)
  (let ((layers (picture-option picture :layers 1)))
    (join-octets (loop for layer below (if (eq (picture-shape picture) :3d)
                                           (max 1 (ash layers (- level)))
                                           layers)
                       collect (image-texels (texture-image (picture-texture picture)
                                                            :layer layer :level level))))))

(defun picture-json (picture bundle)
  (list "width" (picture-width picture) "height" (picture-height picture)
        "layers" (picture-option picture :layers 1) "levels" (picture-levels picture)
        "dimension" (web-name :shape (picture-shape picture) *web-dimensions*)
        "format" (web-name :format (picture-format picture) *web-formats*)
        "doubled" (picture-doubled-p picture)
        "usage" (remove nil (vector "TEXTURE_BINDING"
                                    (and (picture-texture picture) "COPY_DST")
                                    (and (eq (picture-shape picture) :2d) "RENDER_ATTACHMENT")
                                    (and (picture-stored-p picture) "STORAGE_BINDING")))
        "texels" (coerce (and (picture-texture picture)
                              (loop for level below (picture-levels picture)
                                    collect (add-bytes bundle (level-octets picture level))))
                         'vector)))

(defun sampler-json (picture compares-p)
  (list "filter" (string-downcase (picture-option picture :filter :linear))
        "wrap" (web-name :wrap (picture-option picture :wrap :repeat)
                         '(:repeat "repeat" :clamp "clamp-to-edge" :mirror "mirror-repeat"))
        "anisotropy" (max 1 (min 16 (picture-option picture :anisotropy 1)))
        "compare" (and compares-p "less-equal")))
