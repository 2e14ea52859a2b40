;;;; A flight over tessellated terrain. Try --set wires=1 to see the patches.

(use-package :clsl-library)

(define-shader-constant speed 0.5)

(define-function height ((ground :vec2) (octaves :int))
  (let ((ridges (fractal-noise (lambda (p) (- 1 (* 2.2 (abs (gradient-noise-2d p)))))
                               (* 0.2 ground) octaves))
        (valley (smoothstep -1.5 4.5 (abs (+ (x ground) (sin (* 0.35 (y ground))))))))
    (- (* 4 ridges ridges valley) 0.75)))

(define-function eye (&uniform (time :float))
  (vec3 0.6 1.8 (- (* speed time))))

(define-shader corners :vertex ()
  "Each instance is a square of ground, one of 32 by 32 that keep ahead of the eye."
  (multiple-value-bind (row column) (floor (instance-index) 32)
    (vec4 (+ column (mod (vertex-index) 2) -16)
          0
          (- (ffloor (z (eye))) row (floor (vertex-index) 2))
          1)))

(define-shader divide (:tessellation-control :patch-size 4 :vertices 4) ()
  ;; An edge's level depends only on that edge, so neighbours agree and no cracks open.
  (flet ((level (a b)
           (let ((middle (xyz (mix (input-position a) (input-position b) 0.5))))
             (clamp (/ 110 (distance middle (eye))) 2 32))))
    (set-tessellation-levels (vec4 (level 0 2) (level 0 1) (level 1 3) (level 2 3))
                             (vec2 (level 0 3))))
  (input-position (invocation-id)))

(define-shader raise (:tessellation-evaluation :domain :quads
                                               :spacing :fractional-even :winding :ccw)
    (&uniform (resolution :vec2))
  (let* ((ground (mix (xz (input-position 0)) (xz (input-position 3))
                      (xy (tessellation-coord))))
         (place (vec3 (x ground) (max (height ground 5) 0) (y ground))))
    (values (* (perspective-matrix 0.85 resolution 0.1 50)
               (look-at-matrix (eye) (+ (eye) (vec3 0 -0.14 -1)))
               (vec4 place 1))
            :place place)))

(define-shader-constant haze (vec3 0.8 0.52 0.42))

(define-shader land :fragment ((place :vec3) &uniform (wires :float :default 0))
  (let* ((ground (xz place))
         (here (height ground 7))
         (normal (normalize (vec3 (- here (height (+ ground (vec2 0.01 0)) 7))
                                  0.01
                                  (- here (height (+ ground (vec2 0 0.01)) 7)))))
         (cover (mix (vec3 0.04 0.1 0.03) (vec3 0.9) (smoothstep 0.8 1.1 here)))
         (paint (mix (vec3 0.13 0.09 0.08) cover
                     (smoothstep 0.45 0.7 (+ (y normal) (* 0.12 here)))))
         (lit (+ (* (vec3 2.4 1.4 0.8) (saturate (dot normal (vec3 0.85 0.4 -0.3))))
                 (* (vec3 0.1 0.17 0.34) (y normal))))
         (water (mix (vec3 0.04 0.3 0.3) (vec3 0.01 0.08 0.16) (saturate (* -4 here))))
         (light (+ (mix water (* paint lit) (antialiased-step 0 here))
                   (* wires (antialiased-grid ground 0.02)))))
    (vec4 (linear-to-srgb (mix light haze (smoothstep 3 31 (distance place (eye))))) 1)))

(define-program mountains
  :vertex corners :tessellation-control divide :tessellation-evaluation raise :fragment land)

(define-shader heavens :fragment ((uv :vec2))
  (vec4 (linear-to-srgb (mix haze (vec3 0.1 0.2 0.45) (smoothstep 0.3 -0.15 (y uv)))) 1))

(define-scene terrain
  (heavens :samples 4)
  (mountains :over t :samples 4 :vertices 4 :instances (* 32 32) :depth t))
