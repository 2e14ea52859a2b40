;;;; Where a ray meets a shape, worked out at once and not by marching.

(in-package #:clsl-library)

(define-added-function ray-sphere-hit
    ((origin :vec3) (direction :vec3) (centre :vec3) (radius :float)
     &key ((near :float) 1e-3) ((far :float) 1e30))
  "How far a ray from ORIGIN goes along the unit DIRECTION to a sphere's surface, whether it meets it
  between NEAR and FAR, and the outward normal there. A ray that does not gives FAR."
  (let* ((along (dot (- centre origin) direction))
         ;; From the point of closest approach, which stays exact for a small and distant sphere.
         (closest (+ (- origin centre) (* along direction)))
         (square (- (* radius radius) (dot closest closest)))
         (half (sqrt (max square 0)))
         (beyond (if (> (- along half) near) (- half) half)))
    (if (and (> square 0) (< near (+ along beyond) far))
        (values (+ along beyond) t (normalize (+ closest (* beyond direction))))
        (values far nil (vec3 0)))))

(define-added-function ray-box-hit
    ((origin :vec3) (direction :vec3) (centre :vec3) (half-size :vec3)
     &key ((near :float) 1e-3) ((far :float) 1e30))
  "As RAY-SPHERE-HIT, for the box that reaches HALF-SIZE from CENTRE along each axis."
  (let* ((heading (select (< direction 0) -1.0 1.0))
         ;; A ray that is parallel to a face would divide by zero.
         (pace (/ (max (abs direction) 1e-20)))
         (to-centre (* heading (- centre origin)))
         (entries (* pace (- to-centre half-size)))
         (exits (* pace (+ to-centre half-size)))
         (entry (max (x entries) (y entries) (z entries)))
         (exit (min (x exits) (y exits) (z exits)))
         (enters (> entry near))
         (travelled (if enters entry exit))
         (faces (if enters (>= entries entry) (<= exits exit))))
    (if (and (<= entry exit) (< near travelled far))
        (values travelled t (normalize (select faces (if enters (- heading) heading) 0)))
        (values far nil (vec3 0)))))
