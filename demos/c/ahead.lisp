;;;; The shaders of ahead.c: a disc, on one triangle that covers the image.

(define-shader cover :vertex ()
  (let ((point (- (vec2 (* 4 (logand (vertex-index) 1)) (* 2 (logand (vertex-index) 2))) 1)))
    (values (vec4 point 0 1) :point point)))

(define-shader paint :fragment
    ((point :vec2) &uniform (radius :float :push t :default 0.8) (tint :vec3 :push t))
  (let ((outside (- (norm point) radius)))
    (vec4 (* tint (saturate (- 0.5 (/ outside (max (fwidth outside) 1e-6))))) 1)))

(define-program disc :vertex cover :fragment paint)
