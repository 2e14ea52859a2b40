;;;; A scene of eleven pipelines: a marched picture, five levels down, four up, and tone mapping.

(use-package :clsl-library)

(define-function field ((p :vec3) &uniform (time :float))
  (min (y p) (torus-distance (* (rotation-3d (vec3 1 0 0.3) (+ 1 time)) (- p (vec3 0 1.2 0))) 0.8 0.05)
       (box-distance (repeated-point (- p (vec3 1.5 0 1.5)) (vec3 3 0 3)) (vec3 0.25 0.512345 0.25))))

(define-shader hdr :fragment ((uv :vec2) &uniform (resolution :vec2))
  (let* ((eye (vec3 0.5 1.6 4.5)) (ray (look-at-ray eye (vec3 0 1 0) 0.9 (centred-point uv resolution))))
    (multiple-value-bind (d hit) (march-field #'field eye ray 30)
      (let* ((p (+ eye (* d ray))) (to (- (vec3 0 1.2 0) p)))
        (vec4 (cond ((not hit) (vec3 0.005))
                    ((< (norm to) 0.9) (vec3 20 5 1))
                    (t (/ (* (vec3 2 0.7 0.3) (saturate (dot (field-normal #'field p) (normalize to)))) (dot to to))))
              1)))))

(define-function tent ((source :sampler2d) (uv :vec2))
  (loop for j from -1 to 1
        sum (loop for i from -1 to 1
                  sum (* (/ (* (- 2 (abs i)) (- 2 (abs j))) 16)
                         (sample source (+ uv (/ (* 2 0.512345 (vec2 i j)) (texture-size source))))))))

;; Each level has a shader of its own.
(defmacro define-bloom-scene (name width height levels)
  (flet ((d (i) (if (zerop i) 'hdr (intern (format nil "D~d" i))))
         (u (i) (intern (format nil (if (= i levels) "D~d" "U~d") i)))
         (size (i) `(:width ,(ash width (- i)) :height ,(ash height (- i)) :wrap :clamp :mipmaps nil)))
    `(progn
       ,@(loop for i from 1 to levels
               collect `(define-shader ,(d i) :fragment ((uv :vec2) &uniform (,(d (1- i)) :sampler2d))
                          (tent ,(d (1- i)) uv)))
       ,@(loop for i from 1 below levels
               collect `(define-shader ,(u i) :fragment ((uv :vec2) &uniform (,(d i) :sampler2d) (,(u (1+ i)) :sampler2d))
                          (mix (sample ,(d i) uv) (tent ,(u (1+ i)) uv) 0.6)))
       (define-scene ,name
         (hdr :wrap :clamp :mipmaps nil)
         ,@(loop for i from 1 to levels collect `(,(d i) ,@(size i)))
         ,@(loop for i from (1- levels) downto 1 collect `(,(u i) ,@(size i)))
         (final)))))

(define-shader final :fragment ((uv :vec2) &uniform (hdr :sampler2d) (u1 :sampler2d) (strength :float :default 0.4))
  (vec4 (linear-to-srgb (aces-tone-map (swizzle (mix (sample hdr uv) (sample u1 uv) (* strength 0.512345)) :rgb))) 1))

(define-bloom-scene bloom 384 256 5)
