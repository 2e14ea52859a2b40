;;;; The shader library's names. Each is long enough to leave the short ones, such as NOISE, SPHERE
;;;; and FBM, to users.

(defpackage #:clsl-library
  (:use #:cl)
  ;; Hashes and noise
  (:export #:pcg-hash #:pcg-hash-3d #:hash-fraction #:white-noise-2d #:white-noise-3d
           #:value-noise-2d #:value-noise-3d #:gradient-noise-2d #:gradient-noise-3d
           #:fractal-noise
           #:simplex-noise-2d #:simplex-noise-3d #:voronoi-noise-2d #:voronoi-noise-3d)
  ;; Random numbers
  (:export #:seed-random #:random-fraction #:random-in-disc #:random-unit-vector
           #:random-diffuse-direction)
  ;; Space and cameras
  (:export #:centred-point #:repeated-point #:rotation-2d #:rotation-3d
           #:look-at-matrix #:look-at-ray #:perspective-matrix #:orthographic-matrix #:camera-ray)
  ;; Distances
  (:export #:circle-distance #:rectangle-distance #:segment-distance #:polygon-distance
           #:sphere-distance #:box-distance #:capsule-distance #:cylinder-distance
           #:torus-distance #:plane-distance
           #:union-distance #:intersection-distance #:difference-distance #:shell-distance
           #:smooth-union-distance #:smooth-intersection-distance #:smooth-difference-distance)
  ;; Ray marching
  (:export #:march-field #:field-normal #:field-shadow #:field-occlusion)
  ;; Rays and surfaces
  (:export #:ray-sphere-hit #:ray-box-hit #:ggx-reflectance #:random-ggx-direction)
  ;; Colour
  (:export #:srgb-to-linear #:linear-to-srgb #:hsv-to-rgb #:rgb-to-hsv
           #:linear-to-oklab #:oklab-to-linear #:linear-luminance
           #:reinhard-tone-map #:aces-tone-map)
  ;; Antialiasing
  (:export #:antialiased-step #:antialiased-grid))
