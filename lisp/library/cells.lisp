;;;; Noise that is not blended between the corners of a square: simplex and Voronoi.

(in-package #:clsl-library)

;;; Perlin's simplex noise. Space is sheared so that its triangles, or tetrahedra, make up the cells
;;; of the grid. Each corner adds a slope that has died away before the far side.

(define-function corner-ripple (slope offset)
  (* (expt (max (- 0.5 (dot offset offset)) 0) 4) (dot (normalize slope) offset)))

(define-function triangle-corner ((cell :vec2) (offset :vec2))
  (corner-ripple (- (swizzle (cell-fractions (ivec3 cell 0)) :xy) 0.5) offset))

(define-function tetrahedron-corner ((cell :vec3) (offset :vec3))
  (corner-ripple (- (cell-fractions (ivec3 cell)) 0.5) offset))

(define-added-function simplex-noise-2d ((point :vec2))
  "Smooth noise between -1 and 1, on a grid of triangles, which shows less than one of squares."
  (let* ((shear 0.36602540)
         (unshear 0.21132487)
         (cell (ffloor (+ point (* shear (+ (x point) (y point))))))
         (offset (- point (- cell (* unshear (+ (x cell) (y cell))))))
         (middle (if (> (x offset) (y offset)) (vec2 1 0) (vec2 0 1))))
    (* 99 (+ (triangle-corner cell offset)
             (triangle-corner (+ cell middle) (+ (- offset middle) unshear))
             (triangle-corner (+ cell 1) (+ offset (- (* 2 unshear) 1)))))))

(define-added-function simplex-noise-3d ((point :vec3))
  "Smooth noise between -1 and 1, on a grid of tetrahedra, which shows less than one of cubes."
  (let* ((cell (ffloor (+ point (dot point (vec3 1/3)))))
         (offset (- point (- cell (dot cell (vec3 1/6)))))
         ;; The way from the first corner to the last takes the axes in the order of OFFSET's size.
         ;; One test is strict, so that three equal components still have an order.
         (beats-next (vec3 (>= (swizzle offset :xy) (swizzle offset :yz)) (> (z offset) (x offset))))
         (beats-last (- 1 (swizzle beats-next :zxy)))
         (second (min beats-next beats-last))
         (third (max beats-next beats-last)))
    (* 107 (+ (tetrahedron-corner cell offset)
              (tetrahedron-corner (+ cell second) (+ (- offset second) 1/6))
              (tetrahedron-corner (+ cell third) (+ (- offset third) 1/3))
              (tetrahedron-corner (+ cell 1) (- offset 1/2))))))

;;; Worley's noise. Each cell holds one site, anywhere in it. The nearest may be two cells away, so
;;; the search takes in four a side, round the nearest corner.

(define-function nearest-sites ((point :vec3) (layers :int) (axes :vec3))
  (let ((start (* axes (- (fround point) 2)))
        (nearest 9.0)
        (next 9.0)
        (owner (ivec3 0)))
    (dotimes (i (* 16 layers))
      (let* ((cell (+ start (logand (ivec3 i (ash i -2) (ash i -4)) 3)))
             (gap (* axes (+ (- cell point) (cell-fractions (ivec3 cell)))))
             (square (dot gap gap)))
        (setf next (min next (max square nearest)))
        (when (< square nearest)
          (setf nearest square
                owner (ivec3 cell)))))
    (values (sqrt nearest) (sqrt next) owner)))

(define-added-function voronoi-noise-2d ((point :vec2))
  "The distance to the nearest of a scatter of sites, one in each unit square; that to the next
  nearest; and the nearest's square, as an :ivec2."
  (multiple-value-bind (nearest next owner) (nearest-sites (vec3 point 0) 1 (vec3 1 1 0))
    (values nearest next (swizzle owner :xy))))

(define-added-function voronoi-noise-3d ((point :vec3))
  "The distance to the nearest of a scatter of sites, one in each unit cube; that to the next
  nearest; and the nearest's cube, as an :ivec3."
  (nearest-sites point 4 (vec3 1)))
