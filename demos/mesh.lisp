;;;; A lit, textured knot, whose vertices and texture are made in Lisp.

(use-package :clsl-library)

(define-function knot ((turn :float))
  (let ((angle (* 2 pi turn)))
    (vec3 (* (+ 2 (cos (* 3 angle))) (vec2 (sin (* 2 angle)) (cos (* 2 angle))))
          (* 1.2 (sin (* 3 angle))))))

(define-shader tube :vertex ((place :vec2) &uniform (resolution :vec2) (time :float))
  "Bends a sheet into a tube: PLACE's x runs along the knot, and its y round it."
  (let* ((centre (knot (x place)))
         (ahead (normalize (- (knot (+ (x place) 0.005)) (knot (- (x place) 0.005)))))
         (outwards (* (rotation-3d ahead (* 2 pi (y place)))
                      (normalize (cross ahead (vec3 0 0 1)))))
         (spin (rotation-3d (vec3 0.5 1 0.2) (+ 0.45 (* 0.4 time))))
         (seen (+ (* spin (+ centre (* 0.68 outwards))) (vec3 0 -0.1 -13))))
    (values (* (perspective-matrix 0.62 resolution 1 30) (vec4 seen 1))
            :seen seen :normal (* spin outwards) :uv (* place (vec2 30 5)))))

(define-shader glaze :fragment ((seen :vec3) (normal :vec3) (uv :vec2) &uniform (tile :sampler2d))
  (let* ((normal (normalize normal))
         (mirrored (reflect (normalize seen) normal))
         (lamp (normalize (vec3 -0.5 0.75 0.5)))
         (lit (+ (* (vec3 1.15 1.05 0.9) (saturate (dot normal lamp))) (vec3 0.03 0.045 0.09)))
         (shine (* 1.5 (expt (saturate (dot mirrored lamp)) 80)))
         (rim (* (vec3 0.1 0.25 0.5) (expt (saturate (dot mirrored (vec3 0.6 -0.4 -0.7))) 4)))
         (paint (rgb (sample tile uv))))
    (vec4 (linear-to-srgb (aces-tone-map (+ (* paint lit) shine rim))) 1)))

(define-program glazed-knot :vertex tube :fragment glaze)

(defun star-tile (column row)
  (let* ((x (abs (- column 127.5)))
         (y (abs (- row 127.5)))
         (star (min (max x y) (* (+ x y) (sqrt 0.5)))))
    (cond ((< star 24) #(1 0.5 0.03 1))
          ((< star 56) #(0.01 0.03 0.2 1))
          ((< star 76) #(0.85 0.82 0.72 1))
          ((< star 90) #(0.01 0.03 0.2 1))
          (t #(0.01 0.36 0.42 1)))))

(defun sheet-points (columns rows)
  (loop for i to columns nconc (loop for j to rows collect (vector (/ i columns) (/ j rows)))))

(defun sheet-triangles (columns rows)
  (loop for i below columns
        nconc (loop for a from (* i (1+ rows)) for b from (* (1+ i) (1+ rows)) repeat rows
                    nconc (list a (1+ a) b b (1+ a) (1+ b)))))

(define-scene mesh
  (glazed-knot :vertices (list :place (sheet-points 240 32)) :indices (sheet-triangles 240 32)
               :depth t :cull :back :samples 4 :clear #(0.07 0.06 0.11 1)
               :uniforms (list :tile (make-texture 256 256 #'star-tile))))
