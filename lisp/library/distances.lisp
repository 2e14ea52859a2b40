;;;; Signed distances: from a point to the nearest surface of a shape, and negative inside it.

(in-package #:clsl-library)

(define-function from-segment (point start end)
  (let* ((along (- end start))
         (amount (/ (dot (- point start) along) (max (dot along along) 1e-30))))
    (distance point (+ start (* (saturate amount) along)))))

;;; In the plane

(define-function circle-distance ((point :vec2) (radius :float))
  "The signed distance to a disc round the origin."
  (- (norm point) radius))

(define-function rectangle-distance ((point :vec2) (half-size :vec2))
  "The signed distance to the rectangle from -HALF-SIZE to HALF-SIZE."
  (let ((beyond (- (abs point) half-size)))
    (+ (norm (max beyond 0)) (min (max (x beyond) (y beyond)) 0))))

(define-function segment-distance ((point :vec2) (start :vec2) (end :vec2))
  "The distance to the line from START to END."
  (from-segment point start end))

(define-function polygon-distance ((point :vec2) (sides :int) (radius :float))
  "The signed distance to a regular polygon round the origin, with a corner at (0, RADIUS)."
  (let* ((half (/ pi sides))
         ;; Every side is folded onto one. The centre has no angle, and needs none.
         (angle (- (mod (atan (x point) (if (all (zerop point)) 1 (y point))) (* 2 half)) half))
         (beyond (- (* (norm point) (vec2 (cos angle) (abs (sin angle))))
                    (* radius (vec2 (cos half) (sin half))))))
    (if (> (y beyond) 0) (norm beyond) (x beyond))))

;;; In space

(define-function sphere-distance ((point :vec3) (radius :float))
  "The signed distance to a ball round the origin."
  (- (norm point) radius))

(define-function box-distance ((point :vec3) (half-size :vec3))
  "The signed distance to the box from -HALF-SIZE to HALF-SIZE."
  (let ((beyond (- (abs point) half-size)))
    (+ (norm (max beyond 0)) (min (max (x beyond) (y beyond) (z beyond)) 0))))

(define-function capsule-distance ((point :vec3) (start :vec3) (end :vec3) (radius :float))
  "The signed distance to all that lies within RADIUS of the line from START to END."
  (- (from-segment point start end) radius))

(define-function cylinder-distance ((point :vec3) (radius :float) (half-height :float))
  "The signed distance to a cylinder round the y axis, from -HALF-HEIGHT to HALF-HEIGHT."
  (rectangle-distance (vec2 (norm (xz point)) (y point)) (vec2 radius half-height)))

(define-function torus-distance ((point :vec3) (radius :float) (tube-radius :float))
  "The signed distance to a tube that circles the y axis at RADIUS."
  (- (norm (vec2 (- (norm (xz point)) radius) (y point))) tube-radius))

(define-function plane-distance ((point :vec3) (normal :vec3) (height :float))
  "The signed distance to the plane that faces along NORMAL, at HEIGHT above the origin."
  (- (dot point (normalize normal)) height))

;;; Combining

(define-function union-distance ((a :float) (b :float))
  "From the distances to two shapes, a bound on that to what is in either."
  (min a b))

(define-function intersection-distance ((a :float) (b :float))
  "From the distances to two shapes, a bound on that to what is in both."
  (max a b))

(define-function difference-distance ((a :float) (b :float))
  "From the distances to two shapes, a bound on that to A with B cut out of it."
  (max a (- b)))

(define-function shell-distance ((distance :float) (thickness :float))
  "From the DISTANCE to a shape, that to a wall of THICKNESS centred on its surface."
  (- (abs distance) (* 0.5 thickness)))

(define-function fillet ((gap :float) (width :float))
  (let ((overlap (max (- width (abs gap)) 0)))
    (/ (* overlap overlap) (max (* 4 width) 1e-30))))

(define-function smooth-union-distance ((a :float) (b :float) (width :float))
  "As UNION-DISTANCE, with the crease filled where A and B differ by less than WIDTH."
  (- (min a b) (fillet (- a b) width)))

(define-function smooth-intersection-distance ((a :float) (b :float) (width :float))
  "As INTERSECTION-DISTANCE, with the edge rounded over WIDTH."
  (+ (max a b) (fillet (- a b) width)))

(define-function smooth-difference-distance ((a :float) (b :float) (width :float))
  "As DIFFERENCE-DISTANCE, with the edge rounded over WIDTH."
  (+ (max a (- b)) (fillet (+ a b) width)))
