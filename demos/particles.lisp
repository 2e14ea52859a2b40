;;;; Particles that a compute shader carries along a swirling flow.

(use-package :clsl-library)

(defconstant +count+ 32768)
(defconstant +lifetime+ 100)

(define-struct particle (place :vec2) (age :int))

(define-function flow ((place :vec2) &uniform (time :float))
  "Noise's slope, turned by a right angle, swirls and never piles up."
  (flet ((noise-at (p) (gradient-noise-2d (+ (* 2.6 p) (vec2 5.3 (* -0.25 time))))))
    (let ((here (noise-at place)))
      (/ (vec2 (- (noise-at (+ place (vec2 0 0.01))) here)
               (- here (noise-at (+ place (vec2 0.01 0)))))
         0.01))))

(define-shader drift (:compute :workgroup-size (256))
    (&uniform (particles (:array particle) :storage :read-write) (frame :int))
  (let* ((i (x (global-invocation-id)))
         (place (particle-place (aref particles i)))
         (age (mod (+ frame i) +lifetime+))
         (luck (hash-fraction (pcg-hash-3d (uvec3 i frame 0)))))
    (setf (aref particles i)
          (make-particle :age (if (> age frame) +lifetime+ age) ; At first, some are not yet born.
                         :place (if (zerop age)
                                    (* (rotation-2d (* 2 pi (x luck)))
                                       (vec2 (mix 0.3 0.32 (y luck)) 0))
                                    (+ (* 1.008 place) (* 0.004 (flow place))))))))

(define-shader spark :vertex
    (&uniform (particles (:array particle) :storage :read) (resolution :vec2))
  (let* ((particle (aref particles (vertex-index)))
         (age (/ (particle-age particle) +lifetime+))
         (side (min (x resolution) (y resolution))))
    (values (vec4 (* (particle-place particle) (/ side resolution)) 0 1)
            :light (* (mix (vec3 1 0.3 0.06) (vec3 0.05 0.25 1) (smoothstep 0 0.6 age))
                      (- 1 age) (/ (* side side) +count+ 60)))))

(define-shader shine :fragment ((light :vec3))
  (vec4 light 1))

(define-program sparks :vertex spark :fragment shine)

(define-shader fade :fragment (&uniform (trails :sampler2d))
  (* 0.94 (fetch trails (floor (xy (fragment-coord))))))

(define-shader develop :fragment ((uv :vec2) &uniform (trails :sampler2d))
  (let ((light (rgb (sample trails uv))))
    (vec4 (linear-to-srgb (aces-tone-map (+ light (vec3 0.008 0.008 0.02)))) 1)))

(define-scene particles
  :frames 100
  :uniforms (list :particles (make-buffer '(:array particle) +count+))
  (drift :groups (/ +count+ 256))
  (fade :as 'trails :mipmaps nil)
  (sparks :over t :vertices +count+ :topology :points :blend :add)
  (develop))
