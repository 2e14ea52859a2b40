;;;; A texture read in a branch, by gradients taken before it.

(define-shader masked :fragment
    ((uv :vec2) &uniform (mask :sampler2d) (picture :sampler2d) (time :float))
  ;; A floor that recedes, so the level of detail differs from row to row.
  (let* ((place (+ (/ (vec2 (- (x uv) 0.5) 1) (+ (y uv) 0.05)) (vec2 0 (* 0.2 time))))
         ;; Every fragment computes these. Take :DDX and :DDY off the SAMPLE below, and clsl
         ;; refuses the shader: only some fragments of a quad would reach it.
         (dx (dfdx place))
         (dy (dfdy place))
         (opening (x (sample mask uv)))
         (wall (vec4 (* (vec3 0.1 0.13 0.22) (- 1.3 (distance uv (vec2 0.5)))) 1)))
    (if (> opening 0)
        (mix wall (sample picture place :ddx dx :ddy dy) opening)
        wall)))

(defun flower (column row)
  (let* ((point (complex (- column 255.5) (- row 255.5)))
         (petal (+ 195 (* 38 (cos (* 7 (+ (phase point) (/ pi 2)))))))
         (inside (max 0 (min 1 (/ (- petal (abs point)) 2)))))
    (vector inside inside inside 1)))

(defun tiles (column row)
  (cond ((or (< (mod column 32) 2) (< (mod row 32) 2)) #(0.12 0.1 0.16 1))
        (t (nth (mod (+ (floor column 32) (* 3 (floor row 32))) 4)
                '(#(0.98 0.76 0.3 1) #(0.93 0.33 0.36 1)
                  #(0.97 0.94 0.86 1) #(0.16 0.66 0.68 1))))))

(define-scene masked-floor
  (masked :uniforms (list :mask (make-texture 512 512 #'flower)
                          :picture (make-texture 128 128 #'tiles))))
