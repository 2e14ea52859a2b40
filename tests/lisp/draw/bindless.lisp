;;;; Arrays of textures with computed indices. A device that cannot index them must say so.

(load (project-file "tests/support/drawing.lisp"))

(defun numbered (count)
  (loop for i below count collect (make-texture 1 1 (constantly i) :format :r32f)))

(defun row (shader width &rest uniforms)
  (let ((image (render shader :width width :height 1 :format :r32f :uniforms uniforms)))
    (loop for x below width collect (round (aref (pixel image x 0) 0)))))

(define-function look ((picture :sampler2d)) (sample picture (vec2 0.5) :level 0))
(define-function column () (floor (x (fragment-coord))))
(define-shader by-column :fragment (&uniform (pictures (:array :sampler2d)))
  (look (aref pictures (column))))

(handler-case (row 'by-column 1 :pictures (numbered 1))
  (gpu-error (refusal)
    (check-mentions (princ-to-string refusal) "needs" "of textures" "lacks")
    (skip refusal)))

;; Neighbours read different textures, which is what goes wrong without NonUniform.
(check-equal (loop for i below 300 collect i) (row 'by-column 300 :pictures (numbered 300)))

(define-shader clamped :fragment (&uniform (pictures (:array :texture2d 3)) (s :sampler) (first :int))
  (sample (aref pictures (+ first (column))) (vec2 0.5) :sampler s))
(check-equal '(1 2 2 2) (row 'clamped 4 :pictures (numbered 3) :first 1))

(define-shader summed :fragment (&uniform (pictures (:array :sampler2d)) (count :int))
  (loop for i below count sum (look (aref pictures i))))

;; An array may grow from one frame to the next.
(let ((textures (numbered 9))
      (count 1)
      (sums '()))
  (render 'summed :width 1 :height 1 :format :r32f :frames 9
                  :uniforms (list :pictures (lambda () (subseq textures 0 count)) :count (lambda () count))
                  :each-frame (lambda (image frame)
                                (setf count (+ frame 2))
                                (push (round (aref (pixel image 0 0) 0)) sums)))
  (check-equal '(0 1 3 6 10 15 21 28 36) (reverse sums)))

(define-shader tally (:compute :workgroup-size (7)) (&uniform (counts (:array :image2d) :format :r32ui))
  (atomic-incf (image-load (aref counts (mod (local-invocation-index) 3)) (ivec2 0))))
(let ((counts (loop repeat 3 collect (make-texture 1 1 nil :format :r32ui))))
  (dispatch 'tally 2 :uniforms (list :counts counts))
  (check-equal '(6 4 4) (mapcar (lambda (image) (aref (pixel (texture-image image) 0 0) 0)) counts)))

(write-lines "bindless.frag" "#version 460" "#extension GL_EXT_nonuniform_qualifier : require"
             "layout(binding = 0) uniform sampler2D pictures[];" "layout(location = 0) out vec4 color;"
             "void main() { color = texture(pictures[nonuniformEXT(int(gl_FragCoord.x))], vec2(0)); }")
(define-shader whole :vertex () (vec4 (- (* 4 (vec2 (logand (vertex-index) 1) (ash (vertex-index) -1))) 1) 0 1))
(check-near 2 (aref (pixel (render '(:vertex whole :fragment #p"bindless.frag") :vertices 3 :width 3 :height 1
                                   :format :r32f :uniforms (list :pictures (numbered 3)))
                           2 0)
                    0))
