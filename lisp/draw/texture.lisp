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

(defun create-texture (width height format options &optional texels)
  "TEXELS is an array of just their bytes, or a function that is called on octets to fill them, once
the size is known to be possible."
  (let* ((native (native-options (list* :width width :height height :format format options)))
         (bytes (if (functionp texels)
                    (make-array (%measure-texture (current-device) native)
                                :element-type '(unsigned-byte 8))
                    texels)))
    (when (functionp texels)
      (funcall texels bytes))
    (wrap-texture (allocate-on-device #'%make-texture native bytes) *device*
                  width height format options)))

(defun free-texture (texture)
  (when texture
    (%gpu-release (texture-handle texture))))

(defun at-level (side level)
  (max 1 (ash side (- level))))

(defun layers-at-level (options level)
  (let ((layers (getf options :layers)))
    (if (eq (getf options :shape) :3d) (at-level layers level) layers)))

(defun level-at (width height format options index)
  (make-level (at-level width index) (at-level height index) (layers-at-level options index) format
              index))

(defun texture-texels (width height format options sources)
  "As CREATE-TEXTURE takes them. SOURCES has one for each level, as FILL-LEVEL takes it."
  (let ((levels (loop for index below (length sources)
                      collect (level-at width height format options index))))
    (cond ((null sources) nil)
          ((and (null (rest sources)) (holds-level-p (first sources) (first levels))) (first sources))
          (t (lambda (texels)
               (loop with start = 0
                     for source in sources
                     for level in levels
                     do (fill-level texels start level source)
                        (incf start (level-size level))))))))

(declaim (ftype (function (t t t &rest t) texture) make-texture)
         (ftype (function (t &rest t) texture) load-texture)
         (ftype (function (t &key (:layer t) (:level t)) image) texture-image))

(defun make-texture (width height function &rest options)
  "A texture whose texels are what FUNCTION gives for each column and row, or zeros if it is NIL.
With :LAYERS, or a :SHAPE of :ARRAY, :3D, :CUBE or :CUBE-ARRAY, FUNCTION is also given the layer. It
may instead be a typed array of the channels, flat or of ([layers] height width [channels]); a vector
of the texels' octets; or a list of any of these, one for each mipmap level. The other options are
:FORMAT, :FILTER, :WRAP, :MIPMAPS and :ANISOTROPY."
  (check-options options (list* :format :shape :layers *sampler-options*) 'make-texture)
  (destructuring-bind (&key (format :rgba8) (layers nil) (shape (if layers :array :2d))
                       &allow-other-keys)
      options
    (let* ((layers (or layers (case shape (:2d nil) ((:cube :cube-array) 6) (t 1))))
           (options (append (and layers (list :shape shape :layers layers))
                            (and (consp function) (list :levels (length function)))
                            options)))
      (create-texture (check-option :width width) (check-option :height height) format options
                      (texture-texels width height format options (as-list function))))))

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
