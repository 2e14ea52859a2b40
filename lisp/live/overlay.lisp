;;;; Draws what a window presents when that is not simply the scene's picture: any render target,
;;;; with the panel's triangles over it. It is a graph of its own, so no scene's picture is touched.

(in-package #:clsl)

(defconstant +least-panel-capacity+ 3072
  "Vertices. A draw's count belongs to its graph, so that is made with room to spare.")

(defstruct (overlay (:copier nil))
  (pipeline nil :type (or null si:foreign-data))
  (compiled nil :type (or null compiled-graph))
  ;; What that was made for: (format smooth-p capacity).
  (shape '() :type list))

(defun panel-stages ()
  (list :vertex (own-shader :vertex '(&uniform (vertices (:array :vec4) :storage :read) (vertex-count :int)
                                      (resolution :vec2))
                            '(let* ((at (* 3 (min (vertex-index) (1- vertex-count))))
                                    (place (/ (swizzle (aref vertices at) :xy) resolution)))
                              (values (vec4 (* (- place 0.5) (vec2 2 -2)) 0 1)
                                      :uv (swizzle (aref vertices at) :zw)
                                      :clip (aref vertices (+ at 1)) :color (aref vertices (+ at 2)))))
        :fragment (own-shader :fragment '((uv :vec2) (clip :vec4 :flat) (color :vec4) &uniform (font :sampler2d))
                              '(let ((pixel (swizzle (fragment-coord) :xy)))
                                (if (and (all (>= pixel (swizzle clip :xy))) (all (< pixel (swizzle clip :zw))))
                                    (* color (sample font uv :level 0))
                                    (vec4 0))))))

(defun build-overlay (overlay format smooth-p capacity)
  (let ((graph (new-graph nil '()
                          (list* (make-pass (list :fragment (viewer-shader format smooth-p)) '())
                                 (and capacity
                                      (list (make-pass (panel-stages)
                                                       (list :over t :blend :alpha :vertices capacity))))))))
    (unless (overlay-pipeline overlay)
      (setf (overlay-pipeline overlay) (%make-pipeline (current-device) nil)))
    (offer-graph (overlay-pipeline overlay) graph (graph-programs graph) :incomplete t :restart t)
    (setf (overlay-compiled overlay) (%catch-up (overlay-pipeline overlay))
          (overlay-shape overlay) (list format smooth-p capacity))))

(defun panel-capacity (overlay vertex-count)
  (loop for capacity = (or (third (overlay-shape overlay)) +least-panel-capacity+) then (* 2 capacity)
        when (>= capacity vertex-count) return capacity))

(defun draw-overlay (overlay picture smooth-p size &optional font vertices (vertex-count 0))
  "A texture of SIZE that shows PICTURE, under VERTICES from %PANEL-TRIANGLES. It is only lent."
  (let ((shape (list (texture-format picture) smooth-p
                     (and (plusp vertex-count) (panel-capacity overlay vertex-count))))
        (buffer (and (plusp vertex-count) (create-buffer (length vertices) vertices))))
    (unwind-protect
         (progn (unless (equal shape (overlay-shape overlay))
                  (apply #'build-overlay overlay shape))
                (when buffer
                  (%set-uniform (overlay-pipeline overlay) 1 "VERTICES" (buffer-handle buffer)))
                (draw-frame (overlay-pipeline overlay) (overlay-compiled overlay)
                            (make-moment :size size :uniforms (list '|viewed picture| picture :font font
                                                                    :vertex-count vertex-count)))
                (output-texture (overlay-pipeline overlay)))
      (when buffer
        (free-buffer buffer)))))

(defun free-overlay (overlay)
  (when (overlay-pipeline overlay)
    (%gpu-release (overlay-pipeline overlay))))
