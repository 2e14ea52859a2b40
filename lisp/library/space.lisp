;;;; Coordinates, rotations and cameras. Space is right-handed with y up, and angles are radians.

(in-package #:clsl-library)

(define-function centred-point ((uv :vec2) (resolution :vec2))
  "UV measured from the picture's centre, with y up, so that the nearer edges are at -1 and 1."
  (* (- uv 0.5) (vec2 2 -2) (/ resolution (min (x resolution) (y resolution)))))

(define-function repeated-point (point period)
  "POINT measured from the nearest multiple of PERIOD, so that one shape tiles all of space.
It does not repeat along an axis whose period is 0."
  (- point (* period (fround (/ point (select (zerop period) 1 period))))))

(define-function rotation-2d ((angle :float))
  "The :mat2 that turns x towards y by ANGLE."
  (let ((cosine (cos angle))
        (sine (sin angle)))
    (mat2 cosine sine (- sine) cosine)))

(define-function rotation-3d ((axis :vec3) (angle :float))
  "The :mat3 that turns by ANGLE, counter-clockwise as seen from the tip of AXIS."
  (let* ((unit (normalize axis))
         (cosine (cos angle))
         (along (* (- 1 cosine) unit))
         (round (* (sin angle) unit)))
    (mat3 (+ (* (x unit) along) (vec3 cosine (z round) (- (y round))))
          (+ (* (y unit) along) (vec3 (- (z round)) cosine (x round)))
          (+ (* (z unit) along) (vec3 (y round) (- (x round)) cosine)))))

(define-function camera-axes ((eye :vec3) (target :vec3))
  (let* ((back (normalize (- eye target)))
         (level (vec3 (z back) 0 (- (x back))))
         ;; Looking straight up or down, any direction would do.
         (right (if (> (dot level level) 1e-12) (normalize level) (vec3 1 0 0))))
    (mat3 right (cross back right) back)))

(define-function look-at-matrix ((eye :vec3) (target :vec3))
  "The :mat4 from the world to an upright camera at EYE, which sees TARGET along its -z."
  (let ((turn (transpose (camera-axes eye target))))
    (mat4 (vec4 (aref turn 0) 0) (vec4 (aref turn 1) 0) (vec4 (aref turn 2) 0)
          (vec4 (- (* turn eye)) 1))))

(define-function look-at-ray ((eye :vec3) (target :vec3) (angle :float) (point :vec2))
  "The unit direction in which an upright camera at EYE, facing TARGET, sees POINT of its picture.
  POINT is as CENTRED-POINT gives it, and ANGLE is the field of view from -1 to 1."
  (* (camera-axes eye target) (normalize (vec3 (* point (tan (/ angle 2))) -1))))

(define-function perspective-matrix ((angle :float) (resolution :vec2) (near :float) (far :float))
  "The :mat4 from a camera's space to clip space, with depth 0 at NEAR and 1 at FAR. ANGLE is the
  field of view across the shorter side of RESOLUTION."
  (let ((scale (/ (min (x resolution) (y resolution)) resolution (tan (/ angle 2))))
        (depth (/ far (- near far))))
    (mat4 (x scale) 0 0 0
          0 (y scale) 0 0
          0 0 depth -1
          0 0 (* near depth) 0)))

(define-added-function orthographic-matrix
    ((reach :float) (resolution :vec2) (near :float) (far :float))
  "As PERSPECTIVE-MATRIX, but what is distant is no smaller. The picture shows REACH either way from
  its centre, across the shorter side of RESOLUTION."
  (let ((scale (/ (min (x resolution) (y resolution)) resolution reach))
        (depth (/ (- near far))))
    (mat4 (x scale) 0 0 0
          0 (y scale) 0 0
          0 0 depth 0
          0 0 (* near depth) 1)))

(define-added-function camera-ray ((uv :vec2) &uniform (view-matrix :mat4) (projection-matrix :mat4))
  "The unit direction in which the supplied camera, at EYE-POSITION, sees UV of its picture."
  (let ((focal-lengths (vec2 (aref projection-matrix 0 0) (aref projection-matrix 1 1))))
    (normalize (xyz (* (vec4 (/ (* (- uv 0.5) (vec2 2 -2)) focal-lengths) -1 0) view-matrix)))))
