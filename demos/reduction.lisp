;;;; Automatic exposure, from a sum in shared memory. The strip on the left goes without.

(use-package :clsl-library)

(define-shader-constant group-size 256)

(define-function workgroup-sum ((terms (:array :vec4)) (start :int) (stride :int)
                                &shared (sums (:array :vec4 group-size)))
  "Each invocation adds up every STRIDEth of TERMS from its START. All get the workgroup's total."
  (let ((lane (local-invocation-index))
        (i start)
        (sum (vec4 0)))
    ;; Memory is far away, so ask it for four terms before waiting for any.
    (loop while (< (+ i (* 3 stride)) (length terms))
          do (incf sum (+ (+ (aref terms i) (aref terms (+ i stride)))
                          (+ (aref terms (+ i (* 2 stride))) (aref terms (+ i (* 3 stride))))))
             (incf i (* 4 stride)))
    (loop while (< i (length terms))
          do (incf sum (aref terms i))
             (incf i stride))
    ;; Then fold the invocations' sums in half until one is left. Move the BARRIER into the WHEN,
    ;; and clsl refuses it: the others would never arrive.
    (setf (aref sums lane) sum)
    (do ((half (ash group-size -1) (ash half -1)))
        ((zerop half) (workgroup-uniform-load (aref sums 0)))
      (barrier)
      (when (< lane half)
        (incf (aref sums lane) (aref sums (+ lane half)))))))

(define-shader sum-terms (:compute :workgroup-size (group-size))
    (&uniform (terms (:array :vec4) :storage :read) (partials (:array :vec4) :storage :read-write))
  "The first step, for any number of workgroups. Each fills one of PARTIALS."
  (let ((sum (workgroup-sum terms (x (global-invocation-id)) (* group-size (x (workgroup-count))))))
    (when (zerop (local-invocation-index))
      (setf (aref partials (x (workgroup-id))) sum))))

(define-shader sum-partials (:compute :workgroup-size (group-size))
    (&uniform (partials (:array :vec4) :storage :read) (total :vec4 :storage :read-write))
  "The second step, for one workgroup."
  (let ((sum (workgroup-sum partials (local-invocation-index) group-size)))
    (when (zerop (local-invocation-index))
      (setf total sum))))

;;; Something to measure: hills under a sun whose light changes a thousandfold.

(define-shader hills :fragment ((uv :vec2) &uniform (resolution :vec2) (time :float))
  (let* ((point (centred-point uv resolution))
         (day (+ 0.5 (* 0.5 (sin (- (* 0.4 time) 0.4)))))
         (from-sun (distance point (vec2 0.35 (mix 0.15 0.9 day))))
         (air (+ (mix (vec3 1.1 0.35 0.22) (vec3 0.1 0.22 0.6)
                      (smoothstep -0.2 1 (+ (y point) (* 0.4 day))))
                 (* (vec3 3 1.5 0.4) (exp (* -4 from-sun)))))
         (light (+ air (* 20 (antialiased-step from-sun 0.09)))))
    (dotimes (i 6)
      (let* ((along (vec2 (+ (* (- 2.2 (* 0.25 i)) (x point)) (* 0.03 i time)) (* 7.3 i)))
             (ridge (+ 0.15 (* -0.18 i) (* 0.55 (fractal-noise #'gradient-noise-2d along 6))))
             (mist (* (expt (vec3 0.42 0.48 0.62) (+ i 1))
                      (exp (* 2.2 (- 0.1 (* 0.18 i) (y point)))))))
        (setf light (mix light (* air mist) (antialiased-step (y point) ridge)))))
    (vec4 (* light (expt 1000 (- day 0.7))) 1)))

(define-shader meter (:compute :workgroup-size (256))
    (&uniform (hills :sampler2d) (terms (:array :vec4) :storage :read-write))
  "Notes the light at 256 by 256 places. The 1s add up to their count."
  (let ((place (/ (+ 0.5 (vec2 (local-invocation-index) (x (workgroup-id)))) 256)))
    (setf (aref terms (x (global-invocation-id))) (vec4 (rgb (sample hills place)) 1))))

(define-shader expose :fragment
    ((uv :vec2) &uniform (hills :sampler2d) (total :vec4 :storage :read))
  (let* ((mean (linear-luminance (/ (rgb total) (w total))))
         (exposure (if (< (x uv) 0.2) 1 (/ 0.35 mean))))
    (vec4 (linear-to-srgb (aces-tone-map (* exposure (rgb (sample hills uv))))) 1)))

(define-scene reduction
  :uniforms (list :terms (make-buffer '(:array :vec4) (* 256 256))
                  :partials (make-buffer '(:array :vec4) 16)
                  :total (make-buffer :vec4 #(0 0 0 0)))
  (hills :mipmaps nil)
  (meter :groups 256)
  (sum-terms :groups 16)
  (sum-partials :groups 1)
  (expose))
