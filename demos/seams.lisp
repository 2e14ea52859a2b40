;;;; What the rule prevents: a derivative in a loop, on the left, and hoisted, on the right.

(use-package :clsl-library)

;;; A Julia set. Each point is squared until it escapes, so neighbours leave the loop in different
;;; rounds. How fast they were parting by then tells how many pixels away the set is.

(define-function advance ((z :vec2) &uniform (time :float))
  (+ (vec2 (- (* (x z) (x z)) (* (y z) (y z))) (* 2 (x z) (y z)))
     (vec2 -0.123 0.745) (* 0.06 (sin (* (vec2 0.5 0.31) time)))))

(define-function relaxed ((z :vec2))
  ;; Take this line out, and clsl refuses the shader.
  (declare (derivative-uniformity :off))
  (let ((pixel 0.0))
    (loop repeat 40
          ;; Wrong wherever a neighbour has left the loop already.
          do (setf pixel (/ (+ (norm (dfdx z)) (norm (dfdy z))) 2))
          while (< (norm z) 4)
          do (setf z (advance z)))
    (values z pixel)))

(define-function hoisted ((z :vec2))
  ;; Every fragment takes the derivative here, and the chain rule carries it through the loop.
  (let ((pixel (norm (dfdx z))))
    (loop repeat 40
          while (< (norm z) 4)
          do (setf pixel (* 2 (norm z) pixel)
                   z (advance z)))
    (values z pixel)))

(define-function glow ((z :vec2) (pixel :float) &uniform (resolution :vec2))
  (let* ((pixels-away (/ (* (norm z) (log (max (norm z) 1))) (max pixel 1e-20)))
         (near (/ (+ 1 (/ (* 20 pixels-away) (y resolution))))))
    (mix (vec3 0.006 0.004 0.025)
         (mix (* (vec3 0.08 0.08 0.6) near) (vec3 1.1 0.6 0.06) (expt near 3))
         (smoothstep 0 0.8 pixels-away))))

(define-shader halves :fragment ((uv :vec2) &uniform (resolution :vec2))
  (let* ((half (* resolution (vec2 0.5 1)))
         (z (* 1.42 (centred-point (fract (* uv (vec2 2 1))) half)))
         (left (multiple-value-bind (z pixel) (relaxed z) (glow z pixel)))
         (right (multiple-value-bind (z pixel) (hoisted z) (glow z pixel))))
    (vec4 (linear-to-srgb (if (< (x uv) 0.5) left right)) 1)))

(define-scene seams
  :width 1024 :height 512
  (halves))
