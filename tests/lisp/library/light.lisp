;;;; Rays, surfaces and random numbers, against geometry and integrals that are worked out in Lisp.

(use-package :clsl-library)

(defun dot (a b) (reduce #'+ (map 'list #'* a b)))
(defun scaled (k a) (map 'list (lambda (n) (* k n)) a))
(defun sum (a b) (map 'list #'+ a b))
(defun unit (a) (scaled (/ (sqrt (dot a a))) a))
(defun vec (a) `(vec3 ,@(map 'list (lambda (n) (float n 1.0)) a)))

(defvar *seed* 1)
(defun anywhere (reach)
  (loop repeat 3 collect (* reach (1- (/ (setf *seed* (mod (* *seed* 48271) 2147483647)) 1073741824d0)))))

;;; Rays, by walking along them until they are on the other side of the surface.

(defun walked-hit (origin direction distance near)
  (flet ((inside-p (length) (minusp (funcall distance (sum origin (scaled length direction))))))
    (let ((past (loop for length from near to 9 by 0.01d0
                      unless (eq (inside-p length) (inside-p near)) return length)))
      (if past
          (loop with before = (- past 0.01d0)
                repeat 30
                for middle = (/ (+ before past) 2)
                do (if (eq (inside-p middle) (inside-p near)) (setf before middle) (setf past middle))
                finally (let ((point (sum origin (scaled past direction))))
                          (return (cons past (unit (loop for axis in '((1d-6 0 0) (0 1d-6 0) (0 0 1d-6))
                                                         collect (- (funcall distance (sum point axis))
                                                                    (funcall distance point))))))))
          '(9 0 0 0)))))

(defparameter *rays*
  (list* '((0.5 0 5) (0 0 -1)) '((5 0 0) (0 0 -1)) '((0.5 0 0.25) (0 1 0))
         (loop repeat 40 for origin = (anywhere 3)
               collect (list origin (unit (sum (anywhere 2) (scaled -1 origin)))))))

(loop for (function size distance)
        in `((ray-sphere-hit 1.5 ,(lambda (p) (let ((p (sum p '(-0.5 0 -0.25)))) (- (dot p p) 2.25d0))))
             (ray-box-hit (vec3 1 2 0.5)
                          ,(lambda (p) (reduce #'max (mapcar (lambda (n c h) (- (abs (- n c)) h))
                                                             p '(0.5 0 0.25) '(1 2 0.5))))))
      do (dolist (near '(1d-3 2.5d0))
           (check-near (map 'vector (lambda (ray) (coerce (walked-hit (first ray) (second ray) distance near) 'vector))
                            *rays*)
                       (gpu-eval `(vector ,@(loop for (origin direction) in *rays*
                                                  collect `(multiple-value-bind (length met normal)
                                                               (,function ,(vec origin) ,(vec direction) (vec3 0.5 0 0.25)
                                                                          ,size :near ,near :far 9)
                                                             (vec4 (if (eql met (< length 9)) length -1) normal)))))
                       2e-3)))

(check-near '(9999.99 t #(0 0 1))
            (multiple-value-list (gpu-eval '(ray-sphere-hit (vec3 0 0 1e4) (vec3 0 0 -1) (vec3 0) 0.01))) 2e-3)
(check-near '(3 nil #(0 0 0))
            (multiple-value-list (gpu-eval '(ray-box-hit (vec3 0 0 5) (vec3 0 0 -1) (vec3 0) (vec3 1) :far 3))))

;;; The GGX surface, as the textbooks write it, by angles from the normal (0 0 1).

(defun ggx (view light albedo roughness metalness)
  (let* ((alpha (* roughness roughness))
         (facet (unit (sum view light))))
    (flet ((tangent-squared (a) (- (/ (expt (third a) 2)) 1))
           (fresnel (base) (+ base (* (- 1 base) (expt (- 1 (dot view facet)) 5)))))
      (flet ((hidden (a) (/ (1- (sqrt (1+ (* alpha alpha (tangent-squared a))))) 2)))
        (let ((gloss (/ 1 (* pi alpha alpha (expt (third facet) 4)
                             (expt (1+ (/ (tangent-squared facet) alpha alpha)) 2))
                        (+ 1 (hidden view) (hidden light))
                        (* 4 (third view) (third light)))))
          (* (third light)
             (+ (* metalness gloss (fresnel albedo))
                (* (- 1 metalness) (+ (* gloss (fresnel 0.04)) (* (- 1 (fresnel 0.04)) (/ albedo pi)))))))))))

(defun upward () (let ((a (anywhere 1))) (unit (list (first a) (second a) (+ 0.05 (abs (third a)))))))

(let ((rows (loop for i below 30 collect (list (upward) (upward) 0.7 (nth (mod i 3) '(0.3 0.6 1)) (/ (mod i 5) 4)))))
  (check-near (make-array 30 :initial-element 1)
              (map 'vector (lambda (got row) (/ got (apply #'ggx row)))
                   (gpu-eval `(vector ,@(loop for (view light albedo . rest) in rows
                                              collect `(x (ggx-reflectance (vec3 0 0 1) ,(vec view) ,(vec light)
                                                                           (vec3 ,albedo) ,@rest)))))
                   rows)
              1e-3))
(check-near #(0 0 0) (gpu-eval '(ggx-reflectance (vec3 0 0 1) (vec3 0 0 1) (vec3 0 0 -1) (vec3 1) 0.5 0)))
(check (< 1e4 (gpu-eval '(x (ggx-reflectance (vec3 0 0 1) (vec3 0 0 1) (vec3 0 0 1) (vec3 1) 0 1))) 1e6))

;;; Random numbers. Each tolerance is four or more standard errors of a mean of 40,000.

(defun mean (form)
  (gpu-eval `(progn (seed-random 1) (/ (loop repeat 40000 sum ,form) 40000))))

(check-near #(1/2 1/3 1/4 0)
            (mean '(let ((a (random-fraction))) (vec4 a (* a a) (* a (random-fraction)) (if (and (<= 0 a) (< a 1)) 0 1e6))))
            0.007)
(check-near #(0 0 1/2 1/4) (mean '(let ((p (random-in-disc))) (vec4 p (dot p p) (* (x p) (x p))))) 0.011)
(check-near #(0 0 0 1) (mean '(let ((d (random-unit-vector))) (vec4 d (norm d)))) 0.012)
(check-near #(1/5 1/5 1/5) (mean '(expt (random-unit-vector) 4)) 0.006)
(dolist (normal (list '(1 0 0) '(0 0 -1) (unit '(1 -2 2))))
  (check-near (coerce (append (scaled 2/3 normal) '(1)) 'vector)
              (mean `(let ((d (random-diffuse-direction ,(vec normal)))) (vec4 d (norm d))))
              0.011))

;; Weighted directions add up to the integral of a white metal's reflectance.
(loop for (view roughness) in (list (list (unit '(1 0 1)) 0.6) (list (unit '(3 0 1)) 0.9))
      do (check-near (loop with total = '(0 0 0 0)
                           for height from 1/120 below 1 by 1/60
                           do (loop for turn from 1/120 below 1 by 1/60
                                    for flat = (* (sqrt (- 1 (* height height))) (cis (* 2 pi turn)))
                                    for light = (list (realpart flat) (imagpart flat) height)
                                    do (setf total (sum total (scaled (* (ggx view light 1 roughness 1) (/ pi 1800))
                                                                      (append light '(1))))))
                           finally (return (coerce total 'vector)))
                     (mean `(multiple-value-bind (light weight) (random-ggx-direction (vec3 0 0 1) ,(vec view) ,roughness)
                              (* weight (vec4 light 1))))
                     0.012))

(flet ((first-after (seed) (gpu-eval `(progn (seed-random ,seed) (random-fraction)))))
  (check (apply #'/= (mapcar #'first-after '(0 1 -1 (ivec2 0 1) (uvec2 1 1) (ivec3 0 0 1) (uvec3 0 1 1)))))
  (check-equal (first-after 5) (gpu-eval '(progn (random-fraction) (seed-random 5) (random-fraction)))))
