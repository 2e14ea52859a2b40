;;;; What the demos leave out: a page's inputs and controls, the rest of drawing, and its text.

(load (project-file "tests/support/browser.lisp"))

(defun export-scene (name &rest options)
  (let ((path (format nil "~(~a~).html" name)))
    (clsl::write-file path (clsl::page-octets name options))))

;;; Six bands, each of which shows some inputs.

(define-shader dials :fragment
    ((uv :vec2) &uniform (mouse-uv :vec2) (mouse-wheel :float) (eye-position :vec3) (dragged :sampler2d)
     (level :float :default 0.2 :range (0 1)) (steps :int :default 1 :range (0 5) :push t)
     (tint :vec3 :default (vec3 0 0 1) :color t) (lit :bool :default nil) (baked :sampler2d))
  (vec4 (case (floor (* 6 (x uv)))
          (0 (vec3 mouse-uv (* 0.2 mouse-wheel)))
          (1 (swizzle (fetch dragged (ivec2 0)) :rgb))
          (2 (+ 0.5 (* 0.1 eye-position)))
          (3 (vec3 level (* 0.2 steps) (x (fetch baked (ivec2 0)))))
          (4 tint)
          (t (vec3 (if lit 1 0) (if (key-down-p :left) 1 0) (if (key-down-p :r) 1 0))))
        1))
(define-shader baked :fragment (&uniform (level :float)) (- 1 level))
(define-shader dragged :fragment (&uniform (dragged :sampler2d) (mouse-motion :vec2) (mouse-buttons :bvec3))
  (+ (swizzle (fetch dragged (ivec2 0)) :xy) (if (x mouse-buttons) mouse-motion (vec2 0))))
(define-scene dials :width 120 :height 100 :camera '(:eye #(0 0 4)) :uniforms '(:level 0.4)
  (baked :once t) (dragged) (dials))

(defun bands (path)
  (loop with image = (read-picture path)
        for x from 10 below 120 by 20 collect (subseq (pixel image x 50) 0 3)))

;;; Instances, strips, blending, depth, constants, images and textures of other shapes.

(define-struct lamp (on :bool) (turn :mat2))
(define-shader ramp (:compute :workgroup-size (8 8))
    (&uniform (result :image2d :format :rgba8 :access :write) (resolution :ivec2))
  (let ((at (swizzle (global-invocation-id) :xy)))
    (image-store result at (vec4 (/ (vec2 at) resolution) 0.5 1))))
(define-shader card :vertex ((corner :vec2) (shift :vec3) (turn :mat2) &uniform (side :float :constant 1))
  (values (vec4 (+ (* turn corner side) (swizzle shift :xy)) (z shift) 1) :uv corner :which (instance-index)))
(define-shader face :fragment
    ((uv :vec2) (which :int) &uniform (ramp :sampler2d) (sky :sampler-cube) (solid :sampler3d)
     (gains (:array :float 3)) (lamps (:array lamp) :storage :read) (lamp lamp))
  (vec4 (* (aref gains which) (if (lamp-on (aref lamps which)) 1 0.5)
           (swizzle (case which
                      (0 (sample ramp (* (lamp-turn lamp) uv) :level 2))
                      (1 (sample sky (vec3 (- uv 0.5) 0.3) :level 0))
                      (t (sample solid (vec3 uv 0.5) :level 1)))
                    :rgb))
        0.75))
(define-program cards :vertex card :fragment face)
(define-shader ground :fragment ((uv :vec2)) (vec4 0.1 (* 0.3 uv) 1))

(defun texel (column row layer) (vector (/ column 4) (/ row 4) (/ layer 6) 1))
(define-scene table :width 96 :height 64
  (ramp :scale 1/3 :wrap :mirror)
  (ground :format :srgba8)
  (cards :over t :depth :greater :blend :alpha :topology :triangle-strip :cull :back :indices '(0 1 2 3)
         :vertices (list :corner (make-buffer '(:array :vec2) '((0 0) (1 0) (0 1) (1 1))))
         :instances (list :shift (make-buffer '(:array :vec3) '((-0.75 -0.75 0.5) (-0.5 -0.25 0.25) (0 0 0.75)))
                          :turn '((1 0 0 1) (1 0 0 1.5) (1 0 0 1)))
         :uniforms (list :side 0.75 :gains '(1 0.8 0.9) :lamp '(:on t :turn (0 2 -2 0))
                         :lamps (loop for on in '(t nil t) collect (list :on on :turn '(0 0 0 0)))
                         :sky (make-texture 4 4 #'texel :shape :cube :filter :nearest)
                         :solid (make-texture 4 4 #'texel :shape :3d :layers 4 :format :rgba16f :wrap :clamp))))

;;; Draws of ranges and from a buffer, short indices, masks, a bias and a separate sampler.

(define-shader plan (:compute :workgroup-size (1)) (&uniform (commands (:array :uint) :storage :read-write))
  (setf (aref commands 0) 3 (aref commands 1) 1 (aref commands 2) 3))
(define-shader shard :vertex ((corner :vec2)) (values (vec4 corner 0.5 1) :uv corner))
(define-shader glass :fragment ((uv :vec2) &uniform (grain :texture2d) (blocky :sampler))
  (vec4 (xy (sample grain (* 2 uv) :sampler blocky)) 1 1))
(define-program shards :vertex shard :fragment glass)

(defparameter *corners* '(:corner (-1 -1 0 -1 -1 1  0 -1 1 -1 1 1  -1 1 0 0 1 1)))
(defparameter *commands* (make-buffer '(:array :uint) 4))
(define-scene broken :width 64 :height 64
  :uniforms (list :grain (make-texture 4 4 (list (lambda (column row) (vector (/ column 3) (/ row 3)))) :format :rg8)
                  :blocky '(:filter :nearest :wrap :mirror))
  (shards :vertices *corners* :depth t :indices (coerce '(0 1 2 2 1 0 0) '(vector (unsigned-byte 16)))
          :draws '((:count 3) (:first 3 :count 3 :base-vertex 6)))
  (shards :over t :vertices *corners* :depth t :depth-bias -64 :color-mask :g :blend '(:multiply) :draws '((:first 6)))
  (plan :groups (make-buffer '(:array :uint) '(1 1 1)) :uniforms (list :commands *commands*))
  (shards :over t :vertices *corners* :color-mask :rg :indirect *commands*))

;;; Text that would be markup.

(define-shader |</script><b>{{player}}| :fragment (&uniform (|<!--<script>&amp;| :float :default 1 :range (0 1)))
  (vec4 |<!--<script>&amp;| 0 1 1))
(define-scene |</title>"é{{still}}|
  "</p><script>document.title = 'run'</script> & λ"
  :width 8 :height 8
  (|</script><b>{{player}}|))
(clsl::write-file "text.html" (clsl::page-octets '|</title>"é{{still}}| '()))

(destructuring-bind (dials table broken text bare)
    (browse (visit (export-scene 'dials)
                   '(("shot" "rest.png")
                     ("drag" "left" 10 20 60 20) ("wheel" -200) ("hold" "ArrowLeft") ("hold" "r")
                     ("set" "level" "0.8") ("set" "steps" "3") ("set" "tint" "#ff3300") ("set" "lit" t)
                     ("wait" 3) ("shot" "moved.png")))
            (visit (export-scene 'table) '(("shot" "table.png")) :frames 1)
            (visit (export-scene 'broken) '(("shot" "broken.png")) :frames 1)
            (visit "text.html" '(("shot" "text.png")) :frames 1)
            (visit "table.html" '(("shot" "still.png")) :webgpu nil))
  (check-equal "running" (first dials))
  (check-agrees 'dials "rest.png" (render 'dials) :mean 0.5)
  (destructuring-bind (pointer dragged eye &rest controls) (bands "moved.png")
    (check-near #(0.5 0.2 0.4) pointer 0.01)
    (check-near #(5/12 0 0) dragged 0.01)
    ;; Half the shorter side is a quarter turn, and each notch of the wheel comes a tenth closer.
    (check-near (vector (- 0.5 (* 0.4 0.81)) 0.5 0.5) eye 0.01)
    (check-near '(#(0.8 0.6 0.2) #(1 0.2 0) #(1 1 1)) controls 0.01))

  (check-equal "stopped" (first table))
  (check-agrees 'table "table.png" (render 'table) :mean 0.5)
  (check-equal "stopped" (first broken))
  (check-agrees 'broken "broken.png" (render 'broken) :mean 0.5)

  (check-equal '("stopped" "</title>\"é{{still}}") (subseq text 0 2))
  (check-mentions (third text) "</p><script>document.title = 'run'</script> & λ" "<!--<script>&amp;")
  (check-near #(1 0 1 1) (pixel (read-picture "text.png") 4 4))

  (check-mentions (third bare) "This browser has no WebGPU")
  (check-agrees 'still "still.png" (render 'table) :mean 0))
