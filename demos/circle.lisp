;;;; A disc with a one-pixel edge at any size, by a derivative.

(define-function coverage ((distance :float))
  "How much of this pixel lies where DISTANCE is negative."
  ;; FWIDTH is how far DISTANCE moves from one pixel to the next.
  (saturate (- 0.5 (/ distance (max (fwidth distance) 1e-6)))))

(define-shader circle :fragment ((uv :vec2) &uniform (resolution :vec2) (time :float))
  (let* ((point (* (- uv 0.5) (/ resolution (min (x resolution) (y resolution)))))
         (outside (- (norm point) 0.33))
         (sun (mix (vec3 1.0 0.82 0.35) (vec3 0.95 0.25 0.42) (smoothstep -0.3 0.33 (y point))))
         (sky (mix (vec3 0.05 0.06 0.16) (vec3 0.2 0.08 0.26) (y uv)))
         (glow (exp (* -9 (max outside 0))))
         ;; Thin rings that drift outwards, smoothed by the same function as the disc.
         (ring (- (abs (- (fract (- (* 18 outside) (* 0.3 time))) 0.5)) 0.03))
         (halo (* sun glow (+ 0.3 (* 0.6 (coverage ring))))))
    (vec4 (mix (+ sky halo) sun (coverage outside)) 1)))
