;;;; Mipmapped textures on ray-marched surfaces, and in their reflections.

(use-package :clsl-library)

(define-function balls ((p :vec3) &uniform (time :float))
  (let ((hop (* 0.25 (- 1 (cos (* 1.3 time))))))
    (smooth-union-distance (sphere-distance (- p (vec3 -0.55 1 0)) 1)
                           (sphere-distance (- p (vec3 0.95 (+ 0.5 hop) 0.75)) 0.5)
                           0.3)))

(define-function world ((p :vec3))
  (union-distance (y p) (balls p)))

(define-shader-constant sun (normalize (vec3 0.6 0.7 0.4)))

(define-function sky ((ray :vec3))
  (mix (vec3 0.85 0.75 0.65) (vec3 0.12 0.3 0.7) (sqrt (saturate (* 1.5 (y ray))))))

(define-function trace-ray ((origin :vec3) (ray :vec3) &uniform (tiles :sampler2d))
  (let ((light (vec3 0))
        (share (vec3 1)))
    (dotimes (bounce 4)
      (multiple-value-bind (far hit) (march-field #'world origin ray 60)
        (unless hit (return))
        (let* ((p (+ origin (* far ray)))
               (normal (normalize (gradient #'world p))))
          (if (< (y p) 0.02)
              ;; Neighbouring pixels may be on another bounce, or in the sky.
              (let ((paint (rgb (sample tiles (* 0.6 (xz p)) :bias -0.5)))
                    (lit (mix 0.3 1 (field-shadow #'balls p sun 4 0.15)))
                    (haze (smoothstep 15 60 far)))
                (incf light (* share (mix (* 0.9 paint lit) (sky ray) haze)))
                (setf share (* share 0.08 (- 1 haze))))
              (setf share (* share (vec3 0.92 0.88 0.82))))
          (setf origin (+ p (* 0.03 normal))
                ray (reflect ray normal)))))
    (+ light (* share (sky ray)))))

(define-shader mirrors :fragment ((uv :vec2) &uniform (resolution :vec2) (time :float))
  ;; Without this line, clsl refuses the SAMPLE above. With it, a pixel's footprint follows its ray
  ;; through every step and bounce, and the texture is filtered over that.
  (declare (derivatives :analytic))
  (let* ((eye (* (rotation-3d (vec3 0 1 0) (+ 0.3 (* 0.1 time))) (vec3 0 2.3 4.5)))
         (ray (look-at-ray eye (vec3 0 0.7 0) 0.75 (centred-point uv resolution))))
    (vec4 (linear-to-srgb (trace-ray eye ray)) 1)))

(defun mosaic (column row)
  "Squares of two colours, each made of small stones in dark grout."
  (cond ((or (< (mod column 8) 2) (< (mod row 8) 2)) #(0.02 0.02 0.03 1))
        ((evenp (+ (floor column 128) (floor row 128))) #(1 0.93 0.8 1))
        (t #(0.85 0.13 0.06 1))))

(define-scene mirror-balls
  (mirrors :uniforms (list :tiles (make-texture 256 256 #'mosaic))))
