;;;; Bloom: two shaders shrink a bright picture and grow it back. Drag to orbit; Tab shows sliders.

(use-package :clsl-library)

(define-function field ((p :vec3) &uniform (time :float))
  (min (y p) (torus-distance (* (rotation-3d (vec3 1 0 0.3) (+ 1 time)) (- p (vec3 0 1.2 0))) 0.8 0.05)
       (box-distance (repeated-point (- p (vec3 1.5 0 1.5)) (vec3 3 0 3)) (vec3 0.25 1 0.25))))

(define-shader hdr :fragment ((uv :vec2) &uniform (eye-position :vec3) (glow :vec3 :color t :default (vec3 1 0.25 0.05)))
  (let* ((p (+ eye-position (* (camera-ray uv) (march-field #'field eye-position (camera-ray uv) 30))))
         (to (- (vec3 0 1.2 0) p))
         (lit (/ (saturate (dot (field-normal #'field p) (normalize to))) (dot to to))))
    (vec4 (* glow (if (< (norm to) 0.9) 20 (* 2 lit))) 1)))

(define-function blurred ((source :sampler2d) (uv :vec2))
  (loop for corner across (vector (vec2 -1 -1) (vec2 1 -1) (vec2 -1 1) (vec2 1 1))
        sum (/ (sample source (+ uv (/ corner (texture-size source)))) 4)))

(define-shader down :fragment ((uv :vec2) &uniform (source :sampler2d))
  (blurred source uv))

(define-shader up :fragment ((uv :vec2) &uniform (fine :sampler2d) (coarse :sampler2d) (reach :float :range (0 1) :default 0.7))
  (mix (blurred fine uv) (blurred coarse uv) reach))

(define-shader final :fragment ((uv :vec2) &uniform (hdr :sampler2d) (up2 :sampler2d) (strength :float :range (0 1) :default 0.2))
  (vec4 (linear-to-srgb (aces-tone-map (rgb (mix (sample hdr uv) (blurred up2 uv) strength)))) 1))

(define-scene bloom :camera '(:eye #(0.5 1.6 4.5) :target #(0 1 0)) :wrap :clamp :mipmaps nil
  (hdr)
  (down :as 'down2 :scale 1/2 :uniforms '(:source hdr))
  (down :as 'down4 :scale 1/4 :uniforms '(:source down2))
  (down :as 'down8 :scale 1/8 :uniforms '(:source down4))
  (down :as 'down16 :scale 1/16 :uniforms '(:source down8))
  (up :as 'up8 :scale 1/8 :uniforms '(:fine down8 :coarse down16))
  (up :as 'up4 :scale 1/4 :uniforms '(:fine down4 :coarse up8))
  (up :as 'up2 :scale 1/2 :uniforms '(:fine down2 :coarse up4))
  (final))
