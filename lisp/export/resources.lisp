;;;; The buffers and textures of an exported scene. Their bytes go into one blob, and the rest is
;;;; described in WebGPU's words, as WRITE-JSON takes it.

(in-package #:clsl)

(defconstant +most-exported-bytes+ (* 256 1024 1024))

(defstruct (bundle (:constructor make-bundle ()) (:copier nil) (:predicate nil))
  "What has been gathered for a page. Each list has the latest first."
  ;; They start with a byte, since %DEFLATE takes no less.
  (chunks (list (encode-utf-8 " ")) :type list)
  (size 1 :type fixnum)
  ;; (buffer . range of the blob), and WEB-TEXTUREs. The player knows each by its place from the end.
  (buffers '() :type list)
  (textures '() :type list))

(defstruct (web-texture (:copier nil) (:predicate nil))
  "A render target, or a SOURCE that a uniform was given."
  (index 0 :type fixnum :read-only t)
  (source nil :type (or null texture) :read-only t)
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
    :r8 "r8unorm" :rg8 "rg8unorm" :rg16f "rg16float" :r11g11b10 "rg11b10ufloat" :depth32f "depth32float"))

(defparameter *web-dimensions* '(:2d "2d" :array "2d-array" :3d "3d" :cube "cube" :cube-array "cube-array"))

(defparameter *web-comparisons*
  '(t "less" :less "less" :less-or-equal "less-equal" :greater "greater" :greater-or-equal "greater-equal"
    :equal "equal" :not-equal "not-equal" :always "always" :never "never"))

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
    (let ((octets (if (buffer-p source)
                      (%buffer-octets (buffer-handle source) (buffer-size source))
                      source)))
      (push (cons source (add-bytes bundle octets)) (bundle-buffers bundle))))
  (length (rest (member source (bundle-buffers bundle) :key #'car))))

(defun add-web-texture (bundle &rest slots)
  (first (push (apply #'make-web-texture :index (length (bundle-textures bundle)) slots)
               (bundle-textures bundle))))

(defun add-target (bundle description size)
  "DESCRIPTION is from %DESCRIBE-GRAPH, and SIZE is the frame's."
  (destructuring-bind (&key width height scale format filter wrap anisotropy mipmaps doubled)
      description
    (flet ((side (own frame) (if (plusp own) own (max 1 (floor (+ (* frame scale) 1/2))))))
      (add-web-texture bundle
                       :width (side width (first size)) :height (side height (second size))
                       :format (numbered-choice :format format) :doubled-p doubled
                       :options (list :filter (numbered-choice :filter filter)
                                      :wrap (numbered-choice :wrap wrap)
                                      :anisotropy anisotropy :mipmaps mipmaps)))))

(defun add-texture (bundle texture)
  (when (eq (texture-format texture) :depth32f)
    (refuse-export "a texture of :DEPTH32F, unless a pass makes it with :DEPTH-AS"))
  (or (find texture (bundle-textures bundle) :key #'web-texture-source)
      (add-web-texture bundle
                       :source texture :width (texture-width texture) :height (texture-height texture)
                       :format (texture-format texture) :options (texture-options texture))))

(defun find-web-texture (bundle index)
  (find index (bundle-textures bundle) :key #'web-texture-index))

(defun web-texture-option (texture key default)
  (getf (web-texture-options texture) key default))

(defun web-texture-shape (texture)
  (web-texture-option texture :shape :2d))

(defun web-texture-levels (texture)
  (let ((format (web-texture-format texture))
        (depth (if (eq (web-texture-shape texture) :3d) (web-texture-option texture :layers 1) 1)))
    (cond ((or (integer-format-p format) (eq format :depth32f)) 1)
          ((web-texture-option texture :levels nil))
          ((web-texture-option texture :mipmaps t)
           (integer-length (max (web-texture-width texture) (web-texture-height texture) depth)))
          (t 1))))

(defun level-octets (texture level)
  (join-octets (loop for layer below (or (layers-at-level (web-texture-options texture) level) 1)
                     collect (layer-octets (web-texture-source texture) layer level))))

(defun web-texture-json (texture bundle)
  (list "width" (web-texture-width texture) "height" (web-texture-height texture)
        "layers" (web-texture-option texture :layers 1) "levels" (web-texture-levels texture)
        "dimension" (web-name :shape (web-texture-shape texture) *web-dimensions*)
        "format" (web-name :format (web-texture-format texture) *web-formats*)
        "doubled" (web-texture-doubled-p texture)
        "usage" (remove nil (vector "TEXTURE_BINDING"
                                    (and (web-texture-source texture) "COPY_DST")
                                    (and (or (web-texture-stored-p texture) (not (web-texture-source texture)))
                                         (eq (web-texture-shape texture) :2d)
                                         "RENDER_ATTACHMENT")
                                    (and (web-texture-stored-p texture) "STORAGE_BINDING")))
        "texels" (coerce (and (web-texture-source texture)
                              (loop for level below (web-texture-levels texture)
                                    collect (add-bytes bundle (level-octets texture level))))
                         'vector)))
