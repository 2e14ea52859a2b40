;;;; Integer, multisampled, cube-array, shadow and separate textures, the small and compressed
;;;; formats, and levels that are given.

(load (project-file "tests/support/drawing.lisp"))

(defun shade (uniforms form &rest values)
  (eval `(define-shader s :fragment (&uniform ,@uniforms) (vec4 ,form)))
  (only-pixel 's :uniforms values))

(defun plain (texel &rest options)
  (apply #'make-texture 1 1 (constantly texel) options))

;;; Integers

(check-equal #(-7.0 0.0 0.0 1.0) (shade '((a :isampler2d)) '(fetch a (ivec2 0)) :a (plain -7 :format :r32i)))
(check-equal #(1.0 2.0 3.0 4.0) (shade '((a :usampler2d)) '(sample a (vec2 0.5)) :a (plain #(1 2 3 4) :format :rgba32ui)))
(check-signals clsl-error (shade '((a :sampler2d)) '(sample a (vec2 0)) :a (plain 1 :format :r32ui)) ":USAMPLER2D")
(check-signals clsl-error (shade '((a :isampler2d)) '(fetch a (ivec2 0)) :a (plain #(1 1 1))) ":SAMPLER2D")

;;; Arrays of cubes, and of depths

(let ((cubes (make-texture 1 1 (lambda (x y layer) (+ x y layer)) :shape :cube-array :layers 12 :format :r32f
                                                                  :filter :nearest)))
  (check-near #(8 5 2 0) (shade '((a :sampler-cube-array))
                                '(vec4 (x (sample a (vec4 0 1 0 1))) (x (sample a (vec4 0 0 -1 0))) (z (texture-size a)) 0)
                                :a cubes)))
(check-signals clsl-error (make-texture 1 1 nil :shape :cube-array :layers 7) "6 square layers")

(flet ((depths (&rest options)
         (apply #'make-texture 1 1 (lambda (x y layer) (+ x y (/ layer 10))) :format :depth32f :filter :nearest options)))
  (check-near #(0 1 1 0) (shade '((a :sampler2d-array-shadow))
                                '(vec4 (sample a (vec3 0 0 1) :compare 0.15) (sample a (vec3 0 0 2) :compare 0.15)
                                  (sample a (vec3 0 0 2) :compare 0.15 :level 0) (x (gather a (vec3 0) :compare 0.15)))
                                :a (depths :layers 3)))
  (check-near #(0 1 0 0) (shade '((a :sampler-cube-shadow))
                                '(vec4 (sample a (vec3 0 1 0) :compare 0.25) (sample a (vec3 0 -1 0) :compare 0.25) 0 0)
                                :a (depths :shape :cube))))
(check-signals clsl-error (shade '((a :sampler2d-array-shadow)) '(sample a (vec3 0) :compare 0) :a (make-texture 1 1 nil :layers 2))
               "array of :DEPTH32F")

;;; Separate samplers

(let ((ramp (make-texture 2 1 (lambda (x y) (vector x y 0 1))))
      (uniforms '((a :texture2d) (one :sampler) (other :sampler)))
      (form '(vec4 (x (sample a (vec2 0.4 0.5) :sampler one)) (x (sample a (vec2 0.4 0.5) :sampler other))
              (x (sample a (vec2 1.25 0.5) :sampler one)) (x (sample a (vec2 1.25 0.5) :sampler other)))))
  (check-near #(0.3 0 0 1) (shade uniforms form :a ramp :other '(:filter :nearest :wrap :clamp)) 0.01)
  (check-signals clsl-error (shade uniforms form :a ramp :one 3) "ONE" ":FILTER")
  (check-signals clsl-error (shade uniforms form :a ramp :one '(:filter :cubic)) ":NEAREST"))

(check-near #(1 0 0 0) (shade '((a :texture2d-shadow) (nearer :sampler-shadow) (farther :sampler-shadow))
                              '(vec4 (sample a (vec2 0) :compare 0.25 :sampler nearer)
                                (sample a (vec2 0) :compare 0.25 :sampler farther) 0 0)
                              :a (plain 0.5 :format :depth32f) :farther '(:compare :greater)))

(write-lines "apart.frag" "#version 460" "layout(binding = 0) uniform texture2D pictures[2];"
             "layout(binding = 1) uniform texture2D depths;" "layout(binding = 2) uniform sampler how;"
             "layout(binding = 3) uniform samplerShadow nearer;" "layout(location = 0) out vec4 color;"
             "void main() {" "color = texture(sampler2D(pictures[1], how), vec2(0));"
             "color.a = texture(sampler2DShadow(depths, nearer), vec3(0, 0, 0.25)); }")
(define-shader whole :vertex () (vec4 (- (* 4 (vec2 (logand (vertex-index) 1) (ash (vertex-index) -1))) 1) 0 1))
(check-near #(0 1 0 1) (only-pixel '(:vertex whole :fragment #p"apart.frag") :vertices 3
                                   :uniforms (list :pictures (list (plain #(1 0 0)) (plain #(0 1 0)))
                                                   :depths (plain 0.5 :format :depth32f))))

;;; Arrays, as far as every device can index them

(let ((colours (list (plain #(1 0 0)) (plain #(0 1 0)) (plain #(0 0 1))))
      (uniforms '((a (:array :sampler2d 3))))
      (form '(+ (sample (aref a 0) (vec2 0)) (* 10 (sample (aref a 2) (vec2 0))))))
  (check-near #(1 0 10 11) (shade uniforms form :a colours))
  (check-near #(1 10 0 11) (shade uniforms form :a (coerce (butlast colours) 'vector)))
  (check-near #(11 0 0 11) (shade uniforms form :a (first colours)))
  (check-signals clsl-error (shade uniforms form :a (append colours colours)) "array of 3" "6")
  (check-signals clsl-error (shade uniforms form :a (list (first colours) (make-texture 1 1 nil :shape :cube))) "A[1]")
  (check-signals clsl-error (shade uniforms form :a '()) "a list of textures")
  (check-signals clsl-error (shade '((a :sampler2d)) '(sample a (vec2 0)) :a colours) "a texture"))

(check-near #(0 1 0 0)
            (shade '((a :texture2d) (s (:array :sampler 2)))
                   '(vec4 (x (sample a (vec2 1.25) :sampler (aref s 0))) (x (sample a (vec2 1.25) :sampler (aref s 1))) 0 0)
                   :a (make-texture 2 1 (lambda (x y) (vector x y 0))) :s '(() (:wrap :clamp))))

(define-shader stamp (:compute :workgroup-size (1)) (&uniform (a (:array :image2d 2) :format :rg16f :access :write))
  (image-store (aref a 1) (ivec2 0) (vec4 0.5 -2 0 0)))
(let ((images (list (make-texture 1 1 nil :format :rg16f) (make-texture 1 1 nil :format :rg16f))))
  (dispatch 'stamp 1 :uniforms (list :a images))
  (check-near '(#(0 0 0 1) #(0.5 -2 0 1)) (mapcar (lambda (image) (pixel (texture-image image) 0 0)) images)))

;;; The samples of a pass, which covers the left half of its one pixel

(define-shader left-half :vertex ()
  (aref (vector (vec4 0 -9 0 1) (vec4 0 9 0 1) (vec4 -9 0 0 1)) (vertex-index)))
(define-shader white :fragment () (vec4 1))
(define-program covered :vertex left-half :fragment white)
(define-shader each-sample :fragment (&uniform (covered :sampler2d-ms))
  (macrolet ((at (i) `(x (fetch covered (ivec2 0) :sample ,i))))
    (vec4 (at 0) (at 1) (at 2) (at 3))))
(define-scene resolved (covered :vertices 3 :samples 4) (each-sample))
(define-scene unsampled (covered :vertices 3) (each-sample))
(check-near #(1 0 1 0) (only-pixel 'resolved))
(check-signals clsl-error (only-pixel 'unsampled) ":SAMPLES 4")

;;; Formats

(define-shader constant :fragment (&uniform (color :vec4)) color)

(loop for (format given kept) in '((:r8 #(0.2 0.4 0.6 0.8) #(0.2 0 0 1)) (:rg8 #(0.2 0.4 0.6 0.8) #(0.2 0.4 0 1))
                                   (:rg16f #(-3 1000 5 5) #(-3 1000 0 1))
                                   (:r11g11b10 #(0.75 -1 384 0) #(0.75 0 384 1)))
      do (check-near kept (pixel (render 'constant :width 1 :height 1 :format format :uniforms (list :color given)) 0 0))
         (check-near kept (shade '((a :sampler2d)) '(sample a (vec2 0.5)) :a (plain given :format format))))
(check-near #(65024 0 64512 1) (pixel (texture-image (plain #(1e9 0 1e9) :format :r11g11b10)) 0 0))
(check-signals clsl-error (plain 0.5 :format :rg8) "#(r g)")

(defun at-levels (texture)
  (shade '((a :sampler2d))
         '(vec4 (x (sample a (vec2 0.5) :level 0)) (x (sample a (vec2 0.5) :level 1)) (x (sample a (vec2 0.5) :level 2))
           (texture-levels a))
         :a texture))

(check-near #(0 1 0.2 3) (at-levels (make-texture 4 4 (list (constantly 0) (constantly 1) #(51)) :format :r8)))
(check-near #(0 1 1 2) (at-levels (make-texture 4 4 (list (constantly 0) (constantly 1)) :format :r8)))
(check-signals clsl-error (make-texture 2 2 (list #(0 0 0 0) #(0) #(0)) :format :r8) "at most 2 levels")
(check-signals clsl-error (make-texture 2 2 (list #(0 0 0 0) #(0 0)) :format :r8) "Level 1" "1 octets")

;; A block of BC4 whose indices are all 0 is its first octet throughout, and one of BC1 its first colour.
(flet ((blocks (count &rest octets)
         (coerce (loop repeat count append octets) 'vector)))
  (check-near #(1 0.2 0.4 3) (at-levels (make-texture 6 5 (list (blocks 4 255 0 0 0 0 0 0 0) (blocks 1 51 0 0 0 0 0 0 0)
                                                                (blocks 1 102 0 0 0 0 0 0 0))
                                                      :format :bc4))
              0.01)
  (check-near #(1 0 1 1) (shade '((a :sampler2d)) '(sample a (vec2 0.5))
                                :a (make-texture 4 4 (blocks 1 #x1f #xf8 0 0 0 0 0 0) :format :bc1))
              0.01)
  (check-near #(0.2 0.4 0 1) (shade '((a :sampler2d)) '(sample a (vec2 0.5))
                                    :a (make-texture 4 4 (blocks 1 51 0 0 0 0 0 0 0 102 0 0 0 0 0 0 0) :format :bc5))
              0.01))
(dolist (format '(:bc1-srgb :bc2 :bc2-srgb :bc3 :bc3-srgb :bc4-signed :bc5-signed :bc6h :bc6h-signed :bc7 :bc7-srgb))
  (check-near #(0 0 0 1) (at-levels (make-texture 8 4 nil :format format))))
(check-signals clsl-error (make-texture 4 4 (constantly 0) :format :bc7) "as octets")
(check-signals clsl-error (texture-image (make-texture 4 4 nil :format :bc7)) "compressed")
(check-signals clsl-error (render 'coordinates :format :bc1) "compressed")
