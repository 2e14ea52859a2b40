;;;; What an exported pass draws, and its fixed state, in WebGPU's words.

(in-package #:clsl)

(defun input-json (pass input bundle)
  (destructuring-bind (name buffer per-instance-p) input
    (let* ((inputs (web-interface pass :inputs))
           (index (position name inputs :key (lambda (input) (getf input :name)) :test #'string=)))
      (destructuring-bind (stride . attributes)
          (%describe-input (web-pass-program pass) index (buffer-layout buffer))
        (list "buffer" (add-buffer bundle buffer) "arrayStride" stride
              "stepMode" (if per-instance-p "instance" "vertex")
              "attributes" (coerce (loop for (offset scalar count) in attributes
                                         for location from (getf (nth index inputs) :location)
                                         collect (list "shaderLocation" location "offset" offset
                                                       "format" (format nil "~a32~[~;~:;x~:*~d~]"
                                                                        (web-scalar scalar) count)))
                                   'vector))))))

(defun blend-json (blend)
  (and blend
       (destructuring-bind (source source-alpha destination)
           (web-name :blend blend '(:alpha ("src-alpha" "one" "one-minus-src-alpha")
                                    :premultiplied ("one" "one" "one-minus-src-alpha")
                                    :add ("one" "one" "one") :multiply ("dst" "dst-alpha" "zero")))
         (list "color" (list "srcFactor" source "dstFactor" destination)
               "alpha" (list "srcFactor" source-alpha "dstFactor" destination)))))

(defun color-option (pass key index default)
  "A list is for the colours in turn, and anything else is for all."
  (let ((value (web-pass-option pass key default)))
    (if (consp value) (nth index value) value)))

(defun color-target-json (pass texture index)
  "Channels that the shader does not give are not written."
  (let* ((output (nth index (web-interface pass :outputs)))
         (type (string (getf output :type)))
         (channels (if output (or (digit-char-p (char type (1- (length type)))) 1) 0)))
    (list "format" (web-name :format (web-texture-format texture) *web-formats*)
          "writeMask" (logandc2 (1- (ash 1 channels))
                                (read-only-channels (color-option pass :color-mask index :rgba)))
          "blend" (and output (blend-json (color-option pass :blend index nil))))))

(defun depth-json (pass)
  (let ((test (depth-test (web-pass-compiled pass))))
    (destructuring-bind (&optional (bias 0) (slope 0) (clamp 0))
        (as-list (web-pass-option pass :depth-bias))
      (and test
           (list "depthCompare" (web-name :depth test *web-comparisons*)
                 "depthWriteEnabled" (and (web-pass-option pass :depth-write t) t)
                 "depthBias" (round bias) "depthBiasSlopeScale" (float slope) "depthBiasClamp" (float clamp)
                 "far" (if (member test '(:greater :greater-or-equal)) 0 1)
                 "texture" (getf (web-pass-links pass) :depth))))))

(defun check-samples (pass samples textures)
  (cond ((= samples 1))
        ((/= samples 4) (refuse-export ":SAMPLES ~d, but only 1 or 4" samples))
        ((getf (web-pass-links pass) :depth) (refuse-export ":SAMPLES together with :DEPTH-AS"))
        (t (dolist (texture textures)
             (unless (member (web-texture-format texture) '(:rgba8 :srgba8 :rgba16f))
               (refuse-export ":SAMPLES with the format ~s" (web-texture-format texture)))))))

(defun pass-index-buffer (pass)
  (let ((given (web-pass-option pass :indices)))
    (if (buffer-p given)
        given
        (second (assoc :indices (pass-uploads (compiled-pass-pass (web-pass-compiled pass))))))))

(defun primitive-json (pass index-format)
  (let ((topology (web-pass-option pass :topology :triangles)))
    (list "topology" (web-name :topology topology
                               '(:triangles "triangle-list" :triangle-strip "triangle-strip"
                                 :lines "line-list" :line-strip "line-strip" :points "point-list"))
          "stripIndexFormat" (and (member topology '(:triangle-strip :line-strip)) index-format)
          "cullMode" (string-downcase (or (web-pass-option pass :cull) :none)))))

(defun ranges-json (mesh)
  "The arguments of each draw. MESH is from PASS-MESH."
  (map 'vector (lambda (range)
                 (map 'vector (lambda (key) (getf range key 0))
                      `(:count :instances :first ,@(and (getf mesh :indices) '(:base-vertex))
                        :first-instance)))
       (if (getf mesh :indirect) '() (getf mesh :draws (list mesh)))))

(defun draw-json (pass textures bundle)
  (multiple-value-bind (mesh inputs) (pass-mesh (web-pass-compiled pass))
    (let* ((over (web-pass-option pass :over))
           (clear (web-pass-option pass :clear (if over nil #(0 0 0 0))))
           (samples (web-pass-option pass :samples 1))
           (index-format (and (getf mesh :indices) (if (getf mesh :16-bit-indices) "uint16" "uint32")))
           (indirect (web-pass-option pass :indirect)))
      (check-samples pass samples textures)
      (list "colors" (map 'vector #'web-texture-index textures)
            "targets" (coerce (loop for texture in textures
                                    for index from 0
                                    collect (color-target-json pass texture index))
                              'vector)
            "clear" (and clear (map 'vector (lambda (part) (float part 1d0)) clear))
            "depth" (depth-json pass) "keepsDepth" (and over (not clear))
            "samples" samples "primitive" (primitive-json pass index-format)
            "inputs" (map 'vector (lambda (input) (input-json pass input bundle)) inputs)
            "indexFormat" index-format
            "indices" (and index-format (add-buffer bundle (pass-index-buffer pass)))
            "ranges" (ranges-json mesh)
            "indirect" (and indirect (add-buffer bundle indirect))
            "indirectCount" (getf mesh :indirect-count 0)))))
