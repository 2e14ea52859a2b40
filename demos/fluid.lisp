;;;; A fluid: drag to stir it, and press T to see each pass's picture.

(use-package :clsl-library)

(define-function at ((field :sampler2d) (uv :vec2) dx dy)
  (sample field (+ uv (/ (vec2 dx dy) (texture-size field)))))

(define-function carried ((field :sampler2d) (uv :vec2) &uniform (velocity :sampler2d) (resolution :vec2))
  (sample field (- uv (* 0.01 (xy (sample velocity uv)) (/ (y resolution) resolution)))))

(define-function force ((uv :vec2) &uniform (time :float) (mouse-uv :vec2) (mouse-motion :vec2) (mouse-buttons :bvec3))
  (flet ((near (centre) (exp (* -600 (expt (distance uv centre) 2)))))
    (+ (* (near (vec2 0.5 0.9)) (vec2 (* 0.2 (sin (* 3 time))) -0.4))
       (* (near mouse-uv) mouse-motion (if (x mouse-buttons) 60 0)))))

(define-shader advect :fragment ((uv :vec2) &uniform (velocity :sampler2d))
  (+ (* 0.995 (carried velocity uv)) (vec4 (force uv) 0 0)))

(define-function slopes ((field :sampler2d) (uv :vec2))
  (/ (mat2 (xy (- (at field uv 1 0) (at field uv -1 0))) (xy (- (at field uv 0 1) (at field uv 0 -1)))) 2))

(define-shader pressure :fragment ((uv :vec2) &uniform (pressure :sampler2d) (velocity :sampler2d))
  (let ((divergence (+ (aref (slopes velocity uv) 0 0) (aref (slopes velocity uv) 1 1))))
    (/ (- (+ (at pressure uv 1 0) (at pressure uv -1 0) (at pressure uv 0 1) (at pressure uv 0 -1)) divergence) 4)))

(define-shader project :fragment ((uv :vec2) &uniform (velocity :sampler2d) (pressure :sampler2d))
  (- (sample velocity uv) (vec4 (* (vec2 1 0) (slopes pressure uv)) 0 0)))

(define-shader dye :fragment ((uv :vec2) &uniform (dye :sampler2d) (time :float) (fade :float :range (0 0.05) :default 0.007))
  (+ (* (- 1 fade) (carried dye uv)) (* 0.7 (norm (force uv)) (vec4 (hsv-to-rgb (vec3 (* 0.3 time) 0.9 1)) 1))))

(define-shader display :fragment ((uv :vec2) &uniform (dye :sampler2d))
  (vec4 (linear-to-srgb (aces-tone-map (rgb (sample dye uv)))) 1))

(define-scene fluid :frames 120 :wrap :clamp :mipmaps nil
  (advect :as 'velocity :scale 1/8) (pressure :scale 1/8 :repeat 12) (project :as 'velocity) (dye) (display))
