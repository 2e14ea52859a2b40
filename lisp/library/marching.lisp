;;;; Sphere tracing. A field is a function from a :vec3 to the signed distance to a scene. Each of
;;;; these calls it from one place, since a driver inlines every call and compiles every copy.

(in-package #:clsl-library)

(define-function march-field (field (origin :vec3) (direction :vec3) (limit :float))
  "How far a ray from ORIGIN goes along the unit DIRECTION before FIELD's surface, and whether it
  meets one. A ray that does not gives LIMIT. One that is still creeping along a surface after 200
  steps has met it."
  (let ((travelled 0.0))
    (loop repeat 200
          do (let ((clearance (the :float (funcall field (+ origin (* travelled direction))))))
               (incf travelled clearance)
               (when (or (< clearance (* 2e-4 (+ 1 travelled))) (>= travelled limit))
                 (return))))
    (values (clamp travelled 0 limit) (< travelled limit))))

(define-function field-normal (field (point :vec3))
  "The unit direction in which FIELD grows at POINT, from four samples round it."
  (let ((sum (vec3 0)))
    (dotimes (i 4 (normalize sum))
      ;; The corners of a tetrahedron.
      (let ((corner (select (= (ivec3 0 1 2) i) (vec3 1) (vec3 (if (= i 3) 1 -1)))))
        (incf sum (* corner (the :float (funcall field (+ point (* 1e-3 corner))))))))))

(define-function field-shadow
    (field (point :vec3) (direction :vec3) (limit :float) (softness :float))
  "How much light reaches POINT from the unit DIRECTION, from 0 to 1, past what FIELD has within
  LIMIT. SOFTNESS is the light's width in radians."
  (let ((light 1.0)
        ;; The surface that POINT is on casts no shadow on it.
        (travelled 0.02))
    (loop repeat 100
          while (and (< travelled limit) (> light 0))
          do (let ((clearance (the :float (funcall field (+ point (* travelled direction))))))
               (setf light (min light (/ clearance (max (* softness travelled) 1e-6))))
               (incf travelled (clamp clearance 0.01 (* 0.25 (+ 1 travelled))))))
    (smoothstep 0 1 light)))

(define-function field-occlusion (field (point :vec3) (normal :vec3) (reach :float))
  "How open the space above POINT is, within REACH along its NORMAL: 1 on a lone plane, and towards
  0 in a crevice."
  (/ (loop for i from 1 to 5
           sum (let ((height (* 0.2 i reach)))
                 (saturate (/ (the :float (funcall field (+ point (* height normal)))) height))))
     5))
