;;;; Random numbers and directions. Each invocation has a sequence of its own.

(in-package #:clsl-library)

(define-shader-variable *random-counter* (uint 0))

(define-added-function seed-random (seed)
  "Start this invocation's random numbers from SEED: an integer, or a vector of two or three, such
  as the pixel and the frame. Until then, every invocation draws the same ones."
  (setf *random-counter*
        (x (pcg-hash-3d (typecase seed
                          ((or :int :uint) (uvec3 seed 0 0))
                          ((or :ivec2 :uvec2) (uvec3 seed 0))
                          (t seed)))))
  (values))

(define-function next-fraction ()
  ;; An odd step visits every :uint before it repeats.
  (hash-fraction (pcg-hash (incf *random-counter* 2654435769))))

(define-function next-on-circle ()
  (let ((angle (* 2 pi (next-fraction))))
    ;; A device's sine may be right to only three places, and a ray needs a truer length than that.
    (normalize (vec2 (cos angle) (sin angle)))))

(define-function next-round-axis ((axis :vec3) (height :float))
  (let ((side (normalize (cross axis (if (< (abs (x axis)) 0.5) (vec3 1 0 0) (vec3 0 1 0)))))
        (flat (* (sqrt (max (- 1 (* height height)) 0)) (next-on-circle))))
    (+ (* (x flat) side) (* (y flat) (cross axis side)) (* height axis))))

(define-added-function random-fraction ()
  "The next random float, from 0 to below 1."
  (next-fraction))

(define-added-function random-in-disc ()
  "A random :vec2 within 1 of the origin, as likely in one place as another."
  (* (sqrt (next-fraction)) (next-on-circle)))

(define-added-function random-unit-vector ()
  "A random :vec3 of length 1, as likely in one direction as another."
  (let ((height (- 1 (* 2 (next-fraction)))))
    (vec3 (* (sqrt (max (- 1 (* height height)) 0)) (next-on-circle)) height)))

(define-added-function random-diffuse-direction ((normal :vec3))
  "A random unit direction in which a matte surface with the unit NORMAL scatters light. Its
  likelihood goes by the cosine, so a path is weighted by the albedo alone."
  (next-round-axis normal (sqrt (- 1 (next-fraction)))))
