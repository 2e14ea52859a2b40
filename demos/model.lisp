;;;; A model from a file, with a shadow map. Drag to go round it.

(use-package :clsl-library)

(define-function sun (&uniform (time :float))
  (normalize (vec3 (sin (+ 0.7 (* 0.3 time))) 1.3 (cos (+ 0.7 (* 0.3 time))))))

(define-function seen-from-sun ((world :vec3))
  (* (perspective-matrix 0.3 (vec2 1) 12 28) (look-at-matrix (* 20 (sun)) (vec3 0)) (vec4 world 1)))

(define-shader cast :vertex ((position :vec3))
  (seen-from-sun position))

(define-shader place :vertex ((position :vec3) (normal :vec3) (color :vec3)
                              &uniform (view-matrix :mat4) (projection-matrix :mat4))
  (values (* projection-matrix view-matrix (vec4 position 1))
          :world position :normal normal :paint color))

(define-function sunlight ((world :vec3) &uniform (shadows :sampler2d-shadow))
  "The share of nine places near WORLD that the sun can see."
  (let* ((clip (seen-from-sun world))
         (spot (/ (xyz clip) (w clip))))
    (loop for i below 9
          for uv = (+ 0.5 (* (vec2 0.5 -0.5) (xy spot)) (/ (- (vec2 (mod i 3) (floor i 3)) 1) 600))
          sum (/ (sample shadows uv :compare (z spot)) 9))))

(define-shader polish :fragment
    ((world :vec3) (normal :vec3) (paint :vec3)
     &uniform (eye-position :vec3) (roughness :float :default 0.4 :range (0.1 1))
     (metal :float :default 0.5 :range (0 1)))
  (let* ((n (normalize normal))
         (view (normalize (- eye-position world)))
         (halfway (normalize (+ view (sun))))
         (spread (expt roughness 4))
         (facets (/ spread (expt (1+ (* (expt (dot n halfway) 2) (1- spread))) 2)))
         (fresnel (mix (mix (vec3 0.04) paint metal) 1 (expt (- 1 (saturate (dot view halfway))) 5)))
         (lit (* (saturate (dot n (sun))) (sunlight (+ world (* 0.04 n)))))
         (sky (mix (vec3 0.04) (vec3 0.16 0.22 0.34) (+ 0.5 (* 0.5 (y n)))))
         (light (+ (* lit (+ (* (- 1 metal) paint) (* 0.1 facets fresnel))) (* paint sky))))
    (vec4 (linear-to-srgb (aces-tone-map light)) 1)))

(define-program caster :vertex cast)
(define-program polished :vertex place :fragment polish)

(define-scene model
  :camera '(:eye #(1.6 2.4 4.2) :target #(0 1 0) :angle 0.75)
  (caster :mesh "knot.obj" :depth-as 'shadows :width 1024 :height 1024 :wrap :clamp)
  (polished :mesh "knot.obj" :depth t :samples 4 :clear #(0.1 0.12 0.17 1)))
