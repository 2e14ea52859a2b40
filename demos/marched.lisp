;;;; A ray-marched scene, with soft shadows and reflections.

(use-package :clsl-library)

(define-function sculpture ((p :vec3) &uniform (time :float))
  (let* ((centred (- p (vec3 0 1.15 0)))
         (tumble (rotation-3d (vec3 1 0.2 0.6) (+ 1.1 (* 0.4 time))))
         (shape (torus-distance (* tumble centred) 0.9 0.16)))
    (dotimes (i 5 shape)
      (let ((drop (* 0.75 (sin (+ (* (vec3 2.3 4.4 1.9) i) (* (vec3 0.7 0.9 0.5) time))))))
        (setf shape (smooth-union-distance
                     shape (sphere-distance (- centred drop) (- 0.4 (* 0.045 i))) 0.35))))))

(define-function world ((p :vec3))
  "The distance from P to the nearest thing. All else follows from this."
  (union-distance (y p) (sculpture p)))

(define-shader-constant sun (normalize (vec3 -0.55 0.65 0.55)))

(define-function sky ((ray :vec3))
  (+ (mix (vec3 0.95 0.4 0.22) (vec3 0.02 0.1 0.3) (sqrt (saturate (* 2.5 (y ray)))))
     (* (vec3 30 24 16) (expt (saturate (dot ray sun)) 150))))

(define-function trace-ray ((origin :vec3) (ray :vec3))
  (let ((light (vec3 0))
        (share 1.0))
    (dotimes (bounce 2 (+ light (* share (sky ray))))
      (let* ((far (march-field #'world origin ray 40))
             (p (+ origin (* far ray)))
             (normal (field-normal #'world p))
             (lines (antialiased-grid (xz p) 0.03))
             (paint (if (< (y p) 0.01)
                        (mix (vec3 0.02 0.08 0.13) (vec3 0.35) lines)
                        (mix (vec3 0.75 0.03 0.08) (vec3 0.95 0.45 0.04) (smoothstep 0.6 2 (y p)))))
             (lit (+ (* (vec3 1.7 1.4 1.1) (saturate (dot normal sun))
                        (field-shadow #'world p sun 5 0.12))
                     (* (vec3 0.2 0.26 0.4) (field-occlusion #'world p normal 0.7))))
             (mirror (mix 0.05 0.7 (expt (saturate (+ 1 (dot ray normal))) 5)))
             (haze (smoothstep 4 40 far)))
        (incf light (* share (mix (* paint lit (- 1 mirror)) (sky ray) haze)))
        (setf share (* share mirror (- 1 haze))
              origin (+ p (* 0.02 normal))
              ray (reflect ray normal))))))

(define-shader marched :fragment ((uv :vec2) &uniform (resolution :vec2) (time :float))
  (let* ((eye (* (rotation-3d (vec3 0 1 0) (* 0.15 time)) (vec3 0 1.9 5)))
         ;; Four rays a pixel smooth the edges.
         (light (loop for i below 4
                      sum (let* ((nudge (* (rotation-2d (* i pi 0.5)) (vec2 0.125 0.375)))
                                 (point (centred-point (+ uv (/ nudge resolution)) resolution)))
                            (trace-ray eye (look-at-ray eye (vec3 0 0.85 0) 0.7 point))))))
    (vec4 (linear-to-srgb (aces-tone-map (* 0.2 light))) 1)))
