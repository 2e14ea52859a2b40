;;;; Textures: pictures on the device, to sample, store to or draw into.

(in-package #:clsl)

(defstruct (texture (:constructor wrap-texture (handle device width height format options))
                    (:copier nil)
                    (:print-function print-texture))
  (handle nil :type si:foreign-data :read-only t)
  (device nil :type (or null si:foreign-data) :read-only t)
  (width 0 :type positive32 :read-only t)
  (height 0 :type positive32 :read-only t)
  (format :rgba8 :type keyword :read-only t)
  ;; The rest of what it was made with.
  (options '() :type list :read-only t))

(defun print-texture (texture stream depth)
  (declare (ignore depth))
  (print-unreadable-object (texture stream :identity t)
    (format stream "TEXTURE ~dx~d~@[x~d~] ~s" (texture-width texture) (texture-height texture)
            (getf (texture-options texture) :layers) (texture-format texture))))

(defun create-texture (width height format options &optional fill)
  "FILL is called on the octets of its texels, once the size is known to be possible."
  (let* ((native (native-options (list* :width width :height height :format format options)))
         (texels (and fill (make-array (%measure-texture (current-device) native)
                                       :element-type '(unsigned-byte 8)))))
    (when fill
      (funcall fill texels))
    (wrap-texture (allocate-on-device #'%make-texture native texels) *device*
                  width height format options)))

(defun free-texture (texture)
  (when texture
    (%gpu-release (texture-handle texture))))

(defun channel-description (format)
  (case format
    ((:rgba8 :srgba8 :rgba16f :rgba32f :rgba32i :rgba32ui) "#(r g b a)")
    (:r11g11b10 "#(r g b)")
    ((:rg8 :rg16f) "#(r g)")
    (t "one channel")))

(defun fill-texels (texels start width height layers format function)
  (let* ((number (choice-number :format format))
         (index (1- (/ start (or (%texel-size number)
                                 (fail "~s is compressed, so its texels must be given as octets." format))))))
    (dotimes (layer (or layers 1))
      (dotimes (row height)
        (dotimes (column width)
          (let ((texel (if layers (funcall function column row layer) (funcall function column row))))
            (unless (%store-texel texels number (incf index)
                                  (if (vectorp texel) texel (coerce (as-list texel) 'vector)))
              (fail "The texel at ~d, ~d is ~a, but ~s takes ~a of ~a." column row (abridged texel)
                    format (channel-description format)
                    (if (member format '(:r32i :r32ui :rgba32i :rgba32ui)) "integers" "real numbers")))))))))

(defun at-level (side level)
  (max 1 (ash side (- level))))

(defun layers-at-level (options level)
  (let ((layers (getf options :layers)))
    (if (eq (getf options :shape) :3d) (at-level layers level) layers)))

(defun layer-size (width height format level)
  (%layer-size (native-options (list :width width :height height :format format)) level))

(defun fill-levels (texels width height format options sources)
  "Each of SOURCES is a function of a texel's place, or else the octets of its level."
  (loop with start = 0
        for source in sources
        for level from 0
        for layers = (layers-at-level options level)
        for size = (* (or layers 1) (layer-size width height format level))
        do (cond ((typep source '(or function (and symbol (not null))))
                  (fill-texels texels start (at-level width level) (at-level height level) layers format source))
                 ((and (vectorp source) (= (length source) size)
                       (every (lambda (octet) (typep octet '(unsigned-byte 8))) source))
                  (replace texels source :start1 start))
                 (t (fail "Level ~d takes a function or a vector of ~d octets, not ~a."
                          level size (abridged source))))
           (incf start size)))

(declaim (ftype (function (t t t &rest t) texture) make-texture)
         (ftype (function (t &rest t) texture) load-texture)
         (ftype (function (t &key (:layer t) (:level t)) image) texture-image))

(defun make-texture (width height function &rest options)
  "A texture whose texels are what FUNCTION gives for each column and row, or zeros if it is NIL.
With :LAYERS, or a :SHAPE of :ARRAY, :3D, :CUBE or :CUBE-ARRAY, FUNCTION is also given the layer. It
may instead be a vector of the texels' octets, or a list of either, one for each mipmap level. The
other options are :FORMAT, :FILTER, :WRAP, :MIPMAPS and :ANISOTROPY."
  (check-options options (list* :format :shape :layers *sampler-options*) 'make-texture)
  (destructuring-bind (&key (format :rgba8) (layers nil) (shape (if layers :array :2d))
                       &allow-other-keys)
      options
    (let* ((layers (or layers (case shape (:2d nil) ((:cube :cube-array) 6) (t 1))))
           (options (append (and layers (list :shape shape :layers layers))
                            (and (consp function) (list :levels (length function)))
                            options)))
      (create-texture (check-option :width width) (check-option :height height) format options
                      (and function
                           (lambda (texels)
                             (fill-levels texels width height format options (as-list function))))))))

(defun read-layer (path srgb first first-path)
  "The image in PATH, which must be like FIRST."
  (flet ((kind (image) (list (image-columns image) (image-rows image) (image-format image))))
    (let ((image (read-image path srgb)))
      (unless (equal (kind image) (kind first))
        (fail "Layers must be alike, but ~a is ~{~d by ~d of ~s~} and ~a is ~{~d by ~d of ~s~}."
              first-path (kind first) path (kind image)))
      image)))

(defun load-texture (path &rest options)
  "A texture from the PNG, JPEG or HDR file PATH. With :SRGB T, sampling makes its colours linear.
A list of paths gives the layers of a :SHAPE of :ARRAY, :3D, :CUBE (+x -x +y -y +z -z) or
:CUBE-ARRAY. The other options are :FILTER, :WRAP, :MIPMAPS and :ANISOTROPY."
  (check-options options (list* :srgb :shape *sampler-options*) 'load-texture)
  (let* ((paths (or (as-list path) (fail "LOAD-TEXTURE was given no file.")))
         (shape (getf options :shape (if (listp path) :array :2d)))
         (srgb (getf options :srgb))
         (first (read-image (first paths) srgb)))
    (create-texture (image-columns first) (image-rows first) (image-format first)
                    (if (and (eq shape :2d) (null (rest paths)))
                        options
                        (list* :shape shape :layers (length paths) options))
                    (lambda (texels)
                      (loop for path in paths
                            for image = first then (read-layer path srgb first (first paths))
                            for start from 0 by (length (image-texels first))
                            do (replace texels (image-texels image) :start1 start))))))

(defun layer-octets (texture layer level)
  (%read-texture (texture-handle texture) layer level
                 (layer-size (texture-width texture) (texture-height texture) (texture-format texture) level)))

(defun texture-octets (texture)
  "A list of those of each layer of each level that TEXTURE would be made from."
  (loop with options = (texture-options texture)
        for level below (getf options :levels 1)
        append (loop for layer below (or (layers-at-level options level) 1)
                     collect (layer-octets texture layer level))))

(defun texture-image (texture &key (layer 0) (level 0))
  "An image of what one layer and mipmap level of TEXTURE now hold."
  (unless (texture-p texture)
    (fail "~a is not a texture." (abridged texture)))
  (check-option :layer layer)
  (check-option :level level)
  (unless (%texel-size (choice-number :format (texture-format texture)))
    (fail "~s is compressed, so only a shader can read its texels." (texture-format texture)))
  (%make-image (at-level (texture-width texture) level) (at-level (texture-height texture) level)
               (texture-format texture) (layer-octets texture layer level)))
