;;;; Shaders that lean on what differs between targets. Each is run by every route that can take it.

(define-shader rows :fragment ((uv :vec2))
  (vec4 (/ (swizzle (fragment-coord) :xy) 48) (* 20 (dfdy (y uv))) (if (front-facing-p) 1 0)))

;;; Half of every quad is discarded, inside a function, before the derivatives are taken.
(define-function cut ((limit :float))
  (when (< (fract (* 0.5 (x (fragment-coord)))) limit) (discard))
  1.0)

(define-shader cut-out :fragment ((uv :vec2) &uniform (limit :float))
  (let ((later (* (cut limit) (x uv) (x uv))))
    (when (> (x uv) 0.9) (discard))
    (vec4 (* 20 (dfdx later)) uv 1)))

(define-shader unstored :fragment ((uv :vec2) &uniform (tally :uint :storage :read-write)
                                                       (columns (:array :float 48) :storage :read-write))
  (cut 0.5)
  (setf (aref columns (floor (x (fragment-coord)))) (floor (x (fragment-coord))))
  (vec4 (* 20 (dfdx (x uv))) uv (min 1 (1+ (atomic-incf tally 1)))))

;;; HLSL would pack these more tightly than std140.
(define-struct inner (a :float) (b :vec2) (c (:array :float 2)) (d :float) (e :mat3) (f :float))
(define-struct outer (g :float) (h :vec3) (i inner) (j :bool) (k :mat2) (line :vec2))

(define-shader nested-data :fragment
    ((uv :vec2) &uniform (half :float) (outers (:array outer 2)) (lerp (:array :float 3)) (texture :vec3))
  (let* ((outer (aref outers (floor (* 2 (y uv)))))
         (inner (outer-i outer))
         (distance (vector half (outer-g outer) (z (outer-h outer)) (inner-a inner) (y (inner-b inner))
                           (aref (inner-c inner) 1) (inner-d inner) (y (aref (inner-e inner) 2))
                           (inner-f inner) (if (outer-j outer) 1.0 0.0) (x (aref (outer-k outer) 1))
                           (y (outer-line outer)) (aref lerp 2) (z texture))))
    (vec4 (aref distance (floor (* 14 (x uv)))) (distance uv (vec2 0)) 0 1)))

(define-function corner ()
  (vec4 (* 0.9 (aref (vector (vec2 -1 -0.87) (vec2 1 -0.63) (vec2 -0.31 1)) (vertex-index)))
        (- (* 0.7 (vertex-index)) 0.2) 1))

(define-shader varied :vertex (&uniform (gain :float))
  (values (corner) :unused (vec3 gain) :number 7 :a-b (vec2 (vertex-index) 1) :a_b 0.25
                   :frame (mat2 gain 0.5 0.25 (vertex-index))))

(define-shader shown :fragment ((frame :mat2) (a_b :float) (number :int) (a-b :vec2) &uniform (bias :vec2))
  (vec4 (+ a-b bias (aref frame 1)) (* a_b number) (z (fragment-coord))))

(define-program flat-and-smooth :vertex varied :fragment shown)

(define-shader clipping :vertex ()
  (values (corner) :clip-distances (vector (+ 0.21 (y (corner))) (- 0.43 (x (corner))))))
(define-shader placed :fragment () (/ (fragment-coord) 48))
(define-program clipped :vertex clipping :fragment placed)

(define-shader big-points :vertex ()
  (values (vec4 (- (vertex-index) 0.5) 0.5 0.5 1) :point-size 8.0))
(define-shader sprite :fragment () (vec4 (point-coord) 0 1))
(define-program sprites :vertex big-points :fragment sprite)

(define-shader seed :vertex () (values (vec4 0.1 0.2 0.5 1) :shade 0.5))
(define-shader fan (:geometry :input :points :output :triangles :max-vertices 3) ((shade (:array :float 1)))
  (dotimes (i 3)
    (emit-vertex (+ (input-position 0) (vec4 (* 0.7 (vec2 (cos (* 2 i)) (sin (* 2 i)))) (* 0.1 i) 0))
                 :shade (* i (aref shade 0)))))
(define-shader shaded :fragment ((shade :float)) (vec4 shade (z (fragment-coord)) 0 1))
(define-program fanned :vertex seed :geometry fan :fragment shaded)

;;; The second workgroup would find what the first had left.
(define-struct cell (weight :vec2) (marks (:array :int 3)))

(define-shader cleared (:compute :workgroup-size (4 2))
    (&uniform (out (:array :vec4 16) :storage :read-write) &shared (cells (:array cell 21)) (total :int))
  (let ((i (local-invocation-index)))
    (incf (aref (cell-marks (aref cells (+ i 13))) 2) (1+ i))
    (atomic-incf total 1)
    (barrier)
    (setf (aref out (+ i (* 8 (x (workgroup-id)))))
          (vec4 (aref (cell-marks (aref cells (- 20 i))) 2) total (cell-weight (aref cells i))))))

(define-shader counted-groups (:compute :workgroup-size (1)) (&uniform (out (:array :int) :storage :read-write))
  (setf (aref out (x (workgroup-id))) (* (length out) (x (workgroup-count)))))

;;; Each value is taken before an assignment to what it was computed from, and used after.
(define-function tripled ((a :float)) (* 3 a))

(define-shader ordered :fragment ((uv :vec2) &uniform (picture :sampler2d))
  (let ((a (x uv)) (v uv) (table (vector (x uv) (y uv))))
    (+ (vec4 (tripled (+ a 1)) (select (> a 0.5) a 0.0) (swizzle v :yx))
       (sample picture (* v a)) (vec4 (aref table 1) (norm v) (* (mat2 a) v))
       (let ((rounds 2))
         (dotimes (i rounds (vec4 rounds))
           (setf a (y uv) v (* v 0.5) (aref table i) 9.0 rounds (min 5 (1+ rounds))))))))
