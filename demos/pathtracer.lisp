;;;; A path tracer that gathers light for as long as the camera rests. Drag to move round it.

(use-package :clsl-library)

(define-enum finish :matte :metal :glass)

(define-struct material
  (albedo :vec3 :default (vec3 1)) (emission :vec3) (finish finish) (roughness :float))
(define-struct ball (centre :vec3) (radius :float) (material material))
(define-struct ray (origin :vec3) (direction :vec3))

(define-function ball ((centre :vec3) (radius :float) (material material))
  (make-ball :centre centre :radius radius :material material))

(define-shader-constant balls
  (vector (ball #(0 -100 0) 100 (make-material :albedo (vec3 0.4)))
          (ball #(-1.3 0.6 0) 0.6 (make-material :albedo #(0.8 0.2 0.1)))
          (ball #(0 0.6 0.4) 0.6 (make-material :finish :glass))
          (ball #(1.3 0.6 0) 0.6 (make-material :albedo #(0.9 0.7 0.3) :finish :metal :roughness 0.15))
          (ball #(-2 6 1) 3 (make-material :emission #(3 2.6 2.2)))))

(define-function advance ((ray ray :in-out t))
  "Move RAY to the nearest ball. Gives whether there is one, and its normal and material."
  (with-slots (origin direction) ray
    (let ((nearest 1e3) (normal (vec3 0)) (material (make-material)))
      (loop for ball across balls
            do (multiple-value-bind (d hit-p n)
                   (ray-sphere-hit origin direction (ball-centre ball) (ball-radius ball) :far nearest)
                 (when hit-p
                   (setf nearest d normal n material (ball-material ball)))))
      (incf origin (* nearest direction))
      (values (< nearest 1e3) normal material))))

(define-function through-glass ((in :vec3) (normal :vec3) &key (index 1.5))
  (let* ((facing (face-forward normal in))
         (bent (refract in facing (if (plusp (dot in normal)) index (/ index))))
         (mirrored (mix 0.04 1 (expt (1+ (dot in facing)) 5))))
    (if (or (every #'zerop bent) (< (random-fraction) mirrored))
        (reflect in facing)
        bent)))

(define-function scatter ((in :vec3) (normal :vec3) (material material))
  (with-slots (finish roughness) material
    (ecase finish
      (:matte (random-diffuse-direction normal))
      (:metal (normalize (+ (reflect in normal) (* roughness (random-unit-vector)))))
      (:glass (through-glass in normal)))))

(define-function radiance ((ray ray) &key (bounces 6))
  (let ((light (vec3 0)) (through (vec3 1)))
    (with-slots (direction) ray
      (dotimes (bounce bounces light)
        (multiple-value-bind (hit-p normal material) (advance ray)
          (unless hit-p
            (return (+ light (* through (mix #(0.3 0.35 0.4) #(0.05 0.1 0.3) (abs (y direction)))))))
          (incf light (* through (material-emission material)))
          (setf through (* through (material-albedo material))
                direction (scatter direction normal material)))))))

(define-shader gather-light :fragment
    ((uv :vec2) &uniform (gather-light :sampler2d) (frames-since-change :int) (resolution :vec2)
                         (eye-position :vec3))
  (let ((texel (floor (xy (fragment-coord)))))
    (seed-random (ivec3 texel frames-since-change))
    (let* ((jitter (/ (- (vec2 (random-fraction) (random-fraction)) 0.5) resolution))
           (ray (make-ray :origin eye-position :direction (camera-ray (+ uv jitter)))))
      (+ (if (zerop frames-since-change) (vec4 0) (fetch gather-light texel))
         (vec4 (radiance ray) 1)))))

(define-shader develop :fragment ((uv :vec2) &uniform (gather-light :sampler2d))
  (let ((sum (sample gather-light uv)))
    (vec4 (linear-to-srgb (aces-tone-map (/ (rgb sum) (w sum)))) 1)))

(define-scene pathtracer
  :frames 100
  :camera '(:eye #(0 2.2 5.4) :target #(0 0.4 0) :angle 0.75)
  (gather-light :format :rgba32f :mipmaps nil)
  (develop))
