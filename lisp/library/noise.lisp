;;;; Hashes and noise. All of it starts from integers, so every device draws the same pattern.
;;;; The hashes are those of Jarzynski and Olano, "Hash Functions for GPU Rendering".

(in-package #:clsl-library)

(define-function pcg-hash ((seed :uint))
  "A well-mixed :uint. No two seeds give the same."
  (let* ((state (+ (* seed 747796405) 2891336453))
         (word (* (logxor state (ash state (- (+ 4 (ash state -28))))) 277803737)))
    (logxor word (ash word -22))))

(define-function stir ((v :uvec3))
  (incf (x v) (* (y v) (z v)))
  (incf (y v) (* (z v) (x v)))
  (incf (z v) (* (x v) (y v)))
  v)

(define-function pcg-hash-3d ((seed :uvec3))
  "A :uvec3, each of whose components depends on all three of SEED."
  (let ((state (stir (+ (* seed 1664525) 1013904223))))
    (stir (logxor state (ash state -16)))))

(define-function hash-fraction (hash)
  "A :uint's top 24 bits as a float from 0 to below 1, or a :uvecN's as a :vecN."
  (* (float (ash (logand hash #xffffff00) -8)) 1/16777216))

(define-function cell-fractions ((cell :ivec3))
  (hash-fraction (pcg-hash-3d (uvec3 cell))))

(define-function white-noise-2d ((point :vec2))
  "A random float from 0 to below 1 for each unit square."
  (x (cell-fractions (ivec3 (floor point) 0))))

(define-function white-noise-3d ((point :vec3))
  "A random float from 0 to below 1 for each unit cube."
  (x (cell-fractions (floor point))))

;;; Smooth noise blends what the corners of a cell say about a point inside it.

(define-function fade (amount)
  (* amount amount amount (+ 10 (* amount (- (* 6 amount) 15)))))

(define-function blend-square (corner cell offset)
  (let ((weight (fade offset)))
    (mix (mix (funcall corner cell offset)
              (funcall corner (+ cell (ivec3 1 0 0)) (- offset (vec3 1 0 0)))
              (x weight))
         (mix (funcall corner (+ cell (ivec3 0 1 0)) (- offset (vec3 0 1 0)))
              (funcall corner (+ cell (ivec3 1 1 0)) (- offset (vec3 1 1 0)))
              (x weight))
         (y weight))))

(define-function blend-cube (corner cell offset)
  (mix (blend-square corner cell offset)
       (blend-square corner (+ cell (ivec3 0 0 1)) (- offset (vec3 0 0 1)))
       (fade (z offset))))

(define-function corner-value (cell offset)
  (x (cell-fractions cell)))

(define-function corner-slope (cell offset)
  (dot (- (* 2 (cell-fractions cell)) 1) offset))

(define-function value-noise-2d ((point :vec2))
  "Smooth noise from 0 to 1, which passes through a random value at each whole point."
  (blend-square #'corner-value (ivec3 (floor point) 0) (vec3 (fract point) 0)))

(define-function value-noise-3d ((point :vec3))
  "Smooth noise from 0 to 1, which passes through a random value at each whole point."
  (blend-cube #'corner-value (floor point) (fract point)))

(define-function gradient-noise-2d ((point :vec2))
  "Smooth noise between -1 and 1, which is zero with a random slope at each whole point."
  (blend-square #'corner-slope (ivec3 (floor point) 0) (vec3 (fract point) 0)))

(define-function gradient-noise-3d ((point :vec3))
  "Smooth noise between -1 and 1, which is zero with a random slope at each whole point."
  (* 2/3 (blend-cube #'corner-slope (floor point) (fract point))))

(define-function fractal-noise (noise point (octaves :int))
  "Fractional Brownian motion (fbm): the mean of OCTAVES layers of the function NOISE, each twice
  as fine as the last and of half its weight. It has the range of NOISE."
  (let ((sum (funcall noise point))
        (weight 1.0))
    (loop repeat (1- octaves)
          ;; The shift keeps the layers' lattices apart.
          do (setf point (+ (* 2 point) 17.375)
                   weight (* 0.5 weight))
             (incf sum (* weight (funcall noise point))))
    (/ sum (- 2 weight))))
