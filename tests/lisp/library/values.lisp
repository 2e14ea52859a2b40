;;;; Every library function on the device, against Lisp written another way, or known values.

(use-package :clsl-library)

(defvar *untested* (loop for name being the external-symbols of :clsl-library collect name))

(defun cross-off (form)
  (if (consp form)
      (mapc #'cross-off form)
      (setf *untested* (remove form *untested*))))

(defun on-device (forms)
  (cross-off forms)
  (coerce (gpu-eval `(vector ,@forms)) 'list))

(defmacro check-values (tolerance &body pairs)
  "PAIRS are of a value and a shader form. The forms have one type."
  `(check-near ',(loop for (value) on pairs by #'cddr collect value)
               (on-device ',(loop for (nil form) on pairs by #'cddr collect form))
               ,tolerance))

(defun vec (point) (cons (if (cddr point) 'vec3 'vec2) point))

(defmacro check-at (points reference (point) form &optional (tolerance 1e-4))
  "FORM gives what the function REFERENCE does, at each of POINTS."
  `(check-near (mapcar ,reference ,points)
               (progn (cross-off ',form)
                      (coerce (gpu-eval `(let ((points (vector ,@(mapcar #'vec ,points)))
                                               (results (vector ,@(mapcar (constantly 0.0)
                                                                          ,points))))
                                           (dotimes (i (length points) results)
                                             (let ((,',point (aref points i)))
                                               (setf (aref results i) ,',form)))))
                              'list))
               ,tolerance))

;;; Hashes

(defun word (n) (ldb (byte 32 0) n))

(defun pcg (seed)
  (let* ((state (word (+ (* seed 747796405) 2891336453)))
         (divisor (expt 2 (+ 4 (ldb (byte 4 28) state))))
         (mixed (word (* 277803737 (logxor state (floor state divisor))))))
    (logxor mixed (floor mixed (expt 2 22)))))

(defun pcg-3d (seeds)
  (let ((v (map 'vector (lambda (seed) (word (+ (* seed 1664525) 1013904223))) seeds)))
    (dotimes (round 2 v)
      (dotimes (i 3)
        (setf (aref v i)
              (word (+ (aref v i) (* (aref v (mod (+ i 1) 3)) (aref v (mod (+ i 2) 3)))))))
      (when (zerop round)
        (map-into v (lambda (n) (logxor n (floor n 65536))) v)))))

(let ((seeds '(0 1 2 12345 #x7fffffff #x80000000 #xffffffff)))
  (check-equal (mapcar #'pcg seeds) (on-device (loop for seed in seeds collect `(pcg-hash ,seed)))))
(let ((seeds '((0 0 0) (1 2 3) (#xffffffff 7 #x80000000))))
  (check-equal (mapcar #'pcg-3d seeds)
               (on-device (loop for s in seeds collect `(pcg-hash-3d (uvec3 ,@s))))))
(check-values 0 0 (hash-fraction (uint 255)) 1/2 (hash-fraction #x80000000)
              16777215/16777216 (hash-fraction #xffffffff) 16777215/16777216 (hash-fraction -1))
(check-values 0 #(1/4 3/4) (hash-fraction (uvec2 #x40000000 #xc0000000)))

;;; Noise

(defun scatter (dimensions reach)
  (loop for i below 40
        collect (loop for n across (pcg-3d (list i 1 2)) repeat dimensions
                      collect (float (* reach (- (/ (mod n 4096) 2048) 1))))))

(defun fractions (cell)
  (map 'list (lambda (n) (/ (ash n -8) (expt 2d0 24))) (pcg-3d (subseq (append cell '(0)) 0 3))))

(defun dot (a b) (reduce #'+ (mapcar #'* a b)))

(defun corners (point)
  (if point
      (loop for rest in (corners (rest point))
            nconc (list (cons (floor (first point)) rest) (cons (1+ (floor (first point))) rest)))
      '(())))

(defun weight (offset)
  (let ((d (abs offset)))
    (+ 1 (* -10 (expt d 3)) (* 15 (expt d 4)) (* -6 (expt d 5)))))

(defun weighted-corners (point function)
  (loop for corner in (corners point)
        for offset = (mapcar #'- point corner)
        sum (reduce #'* offset :key #'weight
                               :initial-value (funcall function (fractions corner) offset))))

(defun white (point) (first (fractions (mapcar #'floor point))))
(defun smooth (point) (weighted-corners point (lambda (random offset) offset (first random))))
(defun sloped (point)
  (* (/ 2 (length point))
     (weighted-corners point (lambda (random offset)
                               (loop for r in random for d in offset sum (* (1- (* 2 r)) d))))))

(defun octaves (noise count)
  (lambda (point)
    (loop for i below count
          for scale = (expt 2 i)
          for moved = (mapcar (lambda (c) (+ (* scale c) (* 17.375 (1- scale)))) point)
          sum (/ (funcall noise moved) scale) into sum
          sum (/ scale) into weights
          finally (return (/ sum weights)))))

(check-at (scatter 2 9) #'white (p) (white-noise-2d p) 0)
(check-at (scatter 3 9) #'white (p) (white-noise-3d p) 0)
(check-at (scatter 2 9) #'smooth (p) (value-noise-2d p))
(check-at (scatter 3 9) #'smooth (p) (value-noise-3d p))
(check-at (scatter 2 9) #'sloped (p) (gradient-noise-2d p))
(check-at (scatter 3 9) #'sloped (p) (gradient-noise-3d p))
(check-at (scatter 2 9) (octaves #'sloped 4) (p) (fractal-noise #'gradient-noise-2d p 4))
(check-at (scatter 3 9) (octaves #'smooth 3) (p)
          (fractal-noise (lambda (q) (value-noise-3d q)) p 3))
(check-at (scatter 2 9) #'smooth (p) (fractal-noise #'value-noise-2d p 0))
;; Just below a whole number, FRACT may round up to 1 or stop short of it.
(check-at '((-1e-9 0.5) (0.5 -1e-9)) #'smooth (p) (value-noise-2d p))

(defun ripples (point)
  "From every corner nearby, without finding which simplex POINT is in."
  (let* ((size (length point))
         (shear (/ (1- (sqrt (+ size 1d0))) size))
         (sheared (mapcar (lambda (c) (+ c (* shear (reduce #'+ point)))) point)))
    (loop for corner in (corners sheared)
          for back = (/ (* shear (reduce #'+ corner)) (1+ (* size shear)))
          for offset = (mapcar (lambda (p c) (- p (- c back))) point corner)
          for slope = (mapcar (lambda (r) (- r 1/2)) (subseq (fractions corner) 0 size))
          sum (* (if (= size 2) 99 107) (expt (max 0 (- 1/2 (dot offset offset))) 4)
                 (/ (dot slope offset) (sqrt (dot slope slope)))))))

(check-at (list* '(0.3 0.3) (scatter 2 9)) #'ripples (p) (simplex-noise-2d p))
(check-at (list* '(0.3 0.3 0.3) '(0.2 0.2 0.4) '(0.4 0.2 0.4) (scatter 3 9)) #'ripples (p) (simplex-noise-3d p))
(dolist (noise '((simplex-noise-2d (swizzle p :xy)) (simplex-noise-3d p)))
  (check (< 0.85 (gpu-eval `(loop for i below 60000
                                  for p = (* 99 (hash-fraction (pcg-hash-3d (uvec3 i))))
                                  maximize (abs ,noise)))
            1)))

(defun sites-by-distance (point)
  "(distance . cell) for all within three cells."
  (labels ((cells (point)
             (if point
                 (loop for rest in (cells (rest point))
                       nconc (loop for i from -3 to 3 collect (cons (+ (floor (first point)) i) rest)))
                 '(()))))
    (sort (loop for cell in (cells point)
                for gap = (mapcar (lambda (c r p) (- (+ c r) p)) cell (fractions cell) point)
                collect (cons (sqrt (dot gap gap)) cell))
          #'< :key #'first)))

(defun voronoi (point)
  "Its three values, weighted into one."
  (destructuring-bind ((nearest . cell) (next . other) &rest more) (sites-by-distance point)
    (declare (ignore other more))
    (+ nearest (* 3 next) (dot cell '(1 2 4)))))

(check-at (scatter 2 9) #'voronoi (p)
          (multiple-value-bind (nearest next cell) (voronoi-noise-2d p)
            (+ nearest (* 3 next) (dot cell (ivec2 1 2)))))
(check-at (subseq (scatter 3 9) 0 15) #'voronoi (p)
          (multiple-value-bind (nearest next cell) (voronoi-noise-3d p)
            (+ nearest (* 3 next) (dot cell (ivec3 1 2 4)))))

;;; Space. Sines and cosines are only promised to 2^-11.

(check-values 1e-5 #(-2 1) (centred-point (vec2 0 0) (vec2 200 100))
              #(1 -3) (centred-point (vec2 1 1) (vec2 100 300))
              #(-0.5 1) (repeated-point (vec2 3.5 -7) 4)
              #(-0.5 -7) (repeated-point (vec2 3.5 -7) (vec2 4 0))
              #(-0.5 -1) (repeated-point (vec2 3.5 -7) (vec2 1.0 3.0)))
(check-values 2e-3 #(-2 1) (* (rotation-2d (/ pi 2)) (vec2 1 2)))
(check-values 5e-3 #(-2 1 3) (* (rotation-3d (vec3 0 0 5) (/ pi 2)) (vec3 1 2 3))
              #(3 1 2) (* (rotation-3d (vec3 1 1 1) (* 2/3 pi)) (vec3 1 2 3))
              #(0.6 0 0.8) (look-at-ray (vec3 1) (vec3 4 1 5) 1 (vec2 0))
              #(0.577 0.577 0.577) (look-at-ray (vec3 0) (vec3 2 0 0) (/ pi 2) (vec2 1))
              #(0 -1 0) (look-at-ray (vec3 0 3 0) (vec3 0) 1 (vec2 0)))
(check-values 5e-3 #(-3 2 -4 1) (* (look-at-matrix (vec3 5 0 0) (vec3 0)) (vec4 1 2 3 1))
              #(0 0 -5 1) (* (look-at-matrix (vec3 0 4 4) (vec3 0 1 0)) (vec4 0 1 0 1))
              #(1 2 0 2) (* (perspective-matrix (/ pi 2) (vec2 200 100) 2 10) (vec4 2 2 -2 1))
              #(1 0.5 10 10) (* (perspective-matrix (/ pi 2) (vec2 100 200) 2 10) (vec4 1 1 -10 1)))

(check-values 1e-5 #(0.25 0.5 0 1) (* (orthographic-matrix 4 (vec2 200 100) 2 10) (vec4 2 2 -2 1))
              #(-1 0.5 1 1) (* (orthographic-matrix 4 (vec2 100 200) 2 10) (vec4 -4 4 -10 1)))

;;; Distances

(check-values 1e-5
  3 (circle-distance (vec2 3 4) 2)                      -2 (circle-distance (vec2 0) 2)
  5 (rectangle-distance (vec2 -4 6) (vec2 1 2))
  -0.5 (rectangle-distance (vec2 0 1.5) (vec2 1 2))
  2 (segment-distance (vec2 2 3) (vec2 1) (vec2 5 1))
  5 (segment-distance (vec2 8 5) (vec2 1) (vec2 5 1))
  5 (segment-distance (vec2 4 5) (vec2 1) (vec2 1))
  2 (sphere-distance (vec3 1 2 2) 1)
  3 (box-distance (vec3 -2 4 5) (vec3 1 2 3))
  -0.25 (box-distance (vec3 0 0 2.75) (vec3 1 2 3))
  4 (capsule-distance (vec3 3 1 4) (vec3 0) (vec3 0 2 0) 1)
  2 (capsule-distance (vec3 0 -3 0) (vec3 0) (vec3 0 2 0) 1)
  5 (cylinder-distance (vec3 3 -5 4) 2 1)               -0.5 (cylinder-distance (vec3 1 0.5 0) 2 1)
  4.5 (torus-distance (vec3 3 4 4) 2 0.5)               -0.5 (torus-distance (vec3 0 0 2) 2 0.5)
  4 (plane-distance (vec3 9 3 4) (vec3 0 6 8) 1))

(check-values 1e-5
  -1 (union-distance 2 -1)                  2 (intersection-distance 2 -1)
  1 (difference-distance -3 -1)             -1 (difference-distance -3 1)
  2.5 (shell-distance -3 1)                 -0.5 (shell-distance 0 1)
  0.75 (smooth-union-distance 1 1 1)        0.9375 (smooth-union-distance 1 1.5 1)
  1 (smooth-union-distance 3 1 1)           1 (smooth-union-distance 1 1 0)
  1.5625 (smooth-intersection-distance 1 1.5 1)
  1.5625 (smooth-difference-distance 1 -1.5 1))

(defun polygon (sides radius)
  "By trying each side, as complex numbers."
  (lambda (point)
    (loop for i below sides
          for a = (* radius #c(0 1) (cis (/ (* 2 pi i) sides)))
          for side = (- (* a (cis (/ (* 2 pi) sides))) a)
          for place = (/ (- (apply #'complex point) a) side)
          minimize (* (abs side) (abs (- place (max 0 (min 1 (realpart place)))))) into least
          count (plusp (imagpart place)) into within
          finally (return (if (= within sides) (- least) least)))))

(check-at (cons '(0 0) (scatter 2 2)) (polygon 3 1.5) (p) (polygon-distance p 3 1.5) 3e-3)
(check-at (scatter 2 2) (polygon 6 1) (p) (polygon-distance p 6 1) 3e-3)

;;; Marching

(define-function ball ((p :vec3)) (sphere-distance p 1))
(define-function corner ((p :vec3)) (min (x p) (y p)))

(defun marched (origin limit)
  (multiple-value-list (gpu-eval `(march-field #'ball ,(vec origin) (vec3 0 0 -1) ,limit))))

(check-near '(4.2 t) (marched '(0.6 0 5) 20) 2e-3)
(check-near '(20 nil) (marched '(2 0 5) 20))
(check-near '(3 nil) (marched '(0 0 5) 3))
(check-near '(0 t) (marched '(0 0 0) 3))
(check-values 2e-3 7 (let ((height 2))
                  (march-field (lambda (p) (- (y p) height)) (vec3 9) (vec3 0 -1 0) 20)))
(check-values 3e-3 #(0.333 -0.667 0.667) (field-normal #'ball (/ (vec3 1 -2 2) 3))
              #(1 0 0) (field-normal #'corner (vec3 0 4 1)))
(check-values 1e-4 0 (field-shadow #'ball (vec3 0 -5 0) (vec3 0 1 0) 20 0.1)
              1 (field-shadow #'ball (vec3 3 -5 0) (vec3 0 1 0) 20 0.1)
              1 (field-shadow #'ball (vec3 0 -5 0) (vec3 0 1 0) 2 0.1)
              1 (field-shadow #'ball (vec3 0 1 0) (vec3 0 1 0) 20 0)
              ;; The ray leaves the floor at half the light's width.
              0.5 (field-shadow #'corner (vec3 9 0 0) (vec3 0 0.05 0.99875) 20 0.1)
              1 (field-occlusion #'corner (vec3 5 0 0) (vec3 0 1 0) 1)
              137/300 (field-occlusion #'corner (vec3 0.2 0 0) (vec3 0 1 0) 1))

;;; Colour

(check-values 1e-4
  #(0 0.21404 1) (srgb-to-linear (vec3 0 0.5 1))
  #(0.00155 0.01002 -0.0774) (srgb-to-linear (vec3 0.02 0.1 -1))
  #(0 0.73536 1) (linear-to-srgb (vec3 0 0.5 1))
  #(0.02584 0.46136 0) (linear-to-srgb (vec3 0.002 0.18 0))
  #(1 0 0) (hsv-to-rgb (vec3 0 1 1))
  #(0.8 0.6 0.4) (hsv-to-rgb (vec3 1/12 0.5 0.8))
  #(0 1 0) (hsv-to-rgb (vec3 4/3 1 1))                  #(0.5 0 1) (hsv-to-rgb (vec3 -1/4 1 1))
  #(1/12 0.5 0.8) (rgb-to-hsv (vec3 0.8 0.6 0.4))       #(11/12 1 1) (rgb-to-hsv (vec3 1 0 0.5))
  #(5/12 1 1) (rgb-to-hsv (vec3 0 1 0.5))               #(3/4 1 1) (rgb-to-hsv (vec3 0.5 0 1))
  #(0 0 0.5) (rgb-to-hsv (vec3 0.5))                    #(0 0 0) (rgb-to-hsv (vec3 0))
  #(1 0 0) (linear-to-oklab (vec3 1))                   #(0 0 0) (linear-to-oklab (vec3 0))
  #(0.62796 0.22486 0.12585) (linear-to-oklab (vec3 1 0 0))
  #(0.86644 -0.23389 0.1795) (linear-to-oklab (vec3 0 1 0))
  #(0.45201 -0.03246 -0.31153) (linear-to-oklab (vec3 0 0 1))
  #(1 0 0) (oklab-to-linear (vec3 0.62796 0.22486 0.12585))
  #(-0.3 0.1 0.9) (oklab-to-linear (linear-to-oklab (vec3 -0.3 0.1 0.9)))
  #(0 0.5 0.75) (reinhard-tone-map (vec3 -1 1 3))
  #(0 0.2669 0.8038) (aces-tone-map (vec3 -1 0.18 1))
  #(0.04428 1 1) (aces-tone-map (vec3 0.05 10 1e30)))
(check-values 1e-5 1 (linear-luminance (vec3 1)) 0.357 (linear-luminance (vec3 1 0 2)))

(check-values 1e-4
  0.21404 (srgb-to-linear 0.5)              1 (srgb-to-linear 1)
  0.73536 (linear-to-srgb 0.5)              0.75 (reinhard-tone-map 3)
  0.2669 (aces-tone-map 0.18)               0.5 (linear-luminance 0.5)
  0.357 (linear-luminance (vec4 1 0 2 9)))
(check-values 1e-4
  #(0 1 0) (hsv-to-rgb 1/3)                 #(0 0 0.5) (rgb-to-hsv 0.5)
  #(0.5 0 0) (linear-to-oklab 0.125)        #(0.125 0.125 0.125) (oklab-to-linear 0.5)
  #(0 0.5 0.75) (reinhard-tone-map (ivec3 0 1 3)))
(dolist (name '(srgb-to-linear linear-to-srgb hsv-to-rgb rgb-to-hsv linear-to-oklab oklab-to-linear
                reinhard-tone-map aces-tone-map))
  (check-near #(0 0 0 0.3) (gpu-eval `(- (,name (vec4 0.8 0.6 0.4 0.3)) (vec4 (,name (vec3 0.8 0.6 0.4)) 0)))))

;;; Antialiasing

(defun row (form)
  "FORM's value in eight pixels, with P from (0.5, 0.5) to (7.5, 0.5)."
  (cross-off form)
  (eval `(define-shader row :fragment () (let ((p (swizzle (fragment-coord) :xy))) (vec4 ,form))))
  (let ((image (render 'row :width 8 :height 2 :format :rgba32f)))
    (loop for x below 8 collect (aref (pixel image x 0) 0))))

(check-near '(0 0 0 0.75 1 1 1 1) (row '(antialiased-step 325 (* 100 (x p)))))
(check-near '(1 1 1 0.25 0 0 0 0) (row '(antialiased-step (x p) 3.25)))
(check-near '(1 1 1 1 1 1 1 1) (row '(antialiased-step 2 2)))
(check-near '(0.5 0 0 0.5 0.5 0 0 0.5) (row '(antialiased-grid (vec2 (/ (x p) 4) 0.5) 0.25)))
(check-near '(1 1 1 1 1 1 1 1) (row '(antialiased-grid (vec2 (/ (x p) 4) -3) 0.25)) 1e-3)
(check-near (make-list 8 :initial-element 0.19) (row '(antialiased-grid (* p -20) 0.1)))

;; It reads supplied inputs, so it is drawn.
(cross-off 'camera-ray)
(define-shader rays :fragment ((uv :vec2) &uniform (resolution :vec2))
  (vec4 (- (camera-ray uv) (look-at-ray (vec3 3 2 -1) (vec3 0 1 0) 0.7 (centred-point uv resolution)))
        (norm (camera-ray uv))))
(check-near #(0 0 0 1) (pixel (render 'rays :width 6 :height 4 :format :rgba32f
                                            :camera '(:eye #(3 2 -1) :target #(0 1 0) :angle 0.7))
                              0 3))

;; The rest have a file of their own.
(let ((others (file-text (project-file "tests/lisp/library/light.lisp"))))
  (check-equal '() (remove-if (lambda (name) (search (format nil "(~(~a~) " name) (substitute #\Space #\) others)))
                              *untested*)))
