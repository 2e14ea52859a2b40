;;;; Reaction-diffusion: a pass that reads its own last picture.

(use-package :clsl-library)

(define-shader-constant side 256)

;;; Each texel of CHEMICALS holds some food, in x, and something that eats it, in y.

(define-shader sow :fragment ((uv :vec2))
  (vec4 1 (step 0.93 (white-noise-2d (* 48 uv))) 0 1))

(define-shader react :fragment ((uv :vec2) &uniform (chemicals :sampler2d) (time :float))
  "One step of the Gray-Scott model. Small changes to FEED and KILL give other creatures."
  (flet ((at (across down)
           (let ((texel (+ (floor (* uv side)) (ivec2 across down))))
             (xy (fetch chemicals (logand texel (1- side)))))))
    (let* ((feed 0.04)
           (kill (mix 0.058 0.063 (+ (* 1.5 (distance uv (vec2 0.5))) (* 0.5 (sin (* 0.3 time))))))
           (here (at 0 0))
           (spread (- (+ (at -1 0) (at 1 0) (at 0 -1) (at 0 1)) (* 4 here)))
           (eaten (* (x here) (y here) (y here))))
      (vec4 (+ here
               (* (vec2 0.2 0.1) spread)
               (vec2 (- (* feed (- 1 (x here))) eaten)
                     (- eaten (* (+ feed kill) (y here)))))
            0 1))))

(define-shader coral :fragment ((uv :vec2) &uniform (chemicals :sampler2d) (resolution :vec2))
  "Lights the eater's strength as if it were a height."
  (let ((place (+ 0.5 (* (- uv 0.5) (/ resolution (max (x resolution) (y resolution)))))))
    (flet ((at (across down) (y (sample chemicals (+ place (/ (vec2 across down) side))))))
      (let* ((normal (normalize (vec3 (- (at -1 0) (at 1 0)) (- (at 0 1) (at 0 -1)) 0.2)))
             (lit (saturate (dot normal (normalize (vec3 -0.5 0.6 0.7)))))
             (body (mix (vec3 1 0.55 0.08) (vec3 0.75 0.04 0.2)
                        (* 1.7 (distance place (vec2 0.5)))))
             (paint (mix (vec3 0.004 0.015 0.04) body (smoothstep 0.14 0.24 (at 0 0)))))
        (vec4 (linear-to-srgb (* paint (+ 0.1 (* 0.8 lit) (expt lit 40)))) 1)))))

(define-scene reaction
  :frames 80
  (sow :as 'chemicals :once t :width 256 :height 256 :format :rgba32f :mipmaps nil)
  (react :as 'chemicals :repeat 20)
  (coral))
