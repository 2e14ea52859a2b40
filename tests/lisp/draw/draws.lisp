;;;; Parts of a mesh, indirect commands, packed vertices, layers, and the fixed state of an engine.

(load (project-file "tests/support/drawing.lisp"))

;; A point a pixel, along a row of four. The instance chooses the row.
(define-shader dot :vertex ((column :float) (color :vec3) &uniform (z :float :default 0.5))
  (values (vec4 (- (/ (+ column 0.5) 2) 1) (- 1 (/ (+ (instance-index) 0.5) 2)) z 1) :color color))
(define-shader paint :fragment ((color :vec3)) (vec4 color 1))
(define-program dots :vertex dot :fragment paint)

(defparameter *dots* '(:column (0 1 2 3) :color (#(1 0 0) #(0 1 0) #(0 0 1) #(1 1 1))))

(defun dotted (&rest options)
  (apply #'sketched 'dots (append options (list :topology :points :vertices *dots*))))

(defun words (&rest integers)
  (make-buffer '(:array :int) integers))

(check-equal '(".gb." "...." "...w" "...w")
             (dotted :instances 4 :draws '((:first 1 :count 2 :instances 1) (:first 3 :first-instance 2))))
(check-equal '("r..w" ".g.." "...." "....")
             (dotted :indices '(0 1 3) :draws '((:count 1) (:first 1 :count 1 :base-vertex 2)
                                                (:first 2 :base-vertex -2 :first-instance 1 :instances 1))))
(check-equal '("r.bw" "...." "...." "....") (dotted :indices (coerce '(3 2 0) '(vector (unsigned-byte 16)))))
(dolist (draws '(() ((:count 0)) ((:instances 0))))
  (check-equal '("...." "...." "...." "....") (dotted :draws draws)))
(check-signals clsl-error (dotted :draws '((:first 3 :count 2))) "has 4 values, but 5")
(check-signals clsl-error (dotted :indices '(0 1) :draws '((:first 4294967295 :count 2))) "only 2")
(check-signals clsl-error (dotted :draws '((:base-vertex 1))) "there are none")
(check-signals clsl-error (dotted :draws '((:start 1))) ":START" ":FIRST")

;;; Indirect

(check-equal '("rg.." "...." "...." "...w") (dotted :indirect (words 2 1 0 0  1 1 3 3  4 0 0 0)))
(check-equal '("...." "..b." "...." "....") (dotted :indices '(0 1) :indirect (words 1 1 1 1 1)))
(check-signals clsl-error (dotted :indirect (words 1 1 1 1 1)) "takes 4 integers")

(define-shader choose (:compute :workgroup-size (1)) (&uniform (command (:array :int) :storage :read-write))
  (atomic-incf (aref command 0)))
(let ((command (words 0 1 0 0)))
  (dispatch 'choose (words 3 1 1) :uniforms (list :command command))
  (dispatch 'choose (words 0 1 1) :uniforms (list :command command))
  (check-equal '("rgb." "...." "...." "....") (dotted :indirect command)))
(check-signals clsl-error (dispatch 'choose (words 1 1) :uniforms (list :command (words 0))) "12 bytes")

(let ((command (words 0 1 0 0)))
  (define-scene culled
    (choose :groups (words 2 1 1) :uniforms (list :command command))
    (dots :topology :points :vertices *dots* :indirect command)))
(check-equal '("rg.." "...." "...." "....") (sketched 'culled))

;;; Packed vertices

(define-shader pass-on :fragment ((color :vec4)) color)

(defun unpacked (type format &rest data)
  "The second vertex."
  (eval `(define-shader unpack :vertex ((value ,type))
           (values (vec4 0 0 0 1)
                   :color ,(case type
                             ((:vec2 :ivec2) '(vec4 value 0 0))
                             (:vec3 '(vec4 value 0))
                             (t '(vec4 value))))))
  (only-pixel '(:vertex unpack :fragment pass-on) :topology :points :draws '((:first 1))
              :vertices (list :value data) :vertex-formats (list :value format)))

(check-near #(1 0.2 0 0) (unpacked :vec3 :unorm8  0 0 0 0  255 51 0 9))
(check-near #(-1 1 0 0) (unpacked :vec2 :snorm8  0 0  -127 127))
(check-near #(200 200 200 200) (unpacked :uint :uint8  0  200))
(check-near #(-300 5 0 0) (unpacked :ivec2 :sint16  0 0  -300 5))
(check-near #(1 2 3 65535) (unpacked :uvec4 :uint16  0 0 0 0  1 2 3 65535))
(check-near #(0.2 0.2 0.2 0.2) (unpacked :float :unorm16  0  13107))
(check-near #(1 -2 0 0) (unpacked :vec2 :half  0 0  #x3c00 #xc000))
(check-near #(1 0 1 1/3) (unpacked :vec4 :unorm10  0  (+ 1023 (ash 1023 20) (ash 1 30))))
(check-signals clsl-error (unpacked :vec2 :uint8 0 0 0 0) ":UINT8" "unsigned integers")
(check-signals clsl-error (unpacked :vec3 :unorm8 0 0 0 0 0 0) "4 integers of 8 bits")
(check-signals clsl-error (dotted :vertex-formats '(:colour :unorm8)) "COLOUR")

;;; The stencil

(define-shader white :fragment () (vec4 1))
(defmacro define-masked (name first &rest stencil)
  `(define-scene ,name
     (coordinates :color-mask nil ,@first)
     (dots :over t :topology :points :vertices *dots* :draws '((:first 1 :count 2)) :color-mask nil
           :stencil '(:pass :replace :reference 3))
     (white :over t :stencil ',stencil)))

(define-masked inside () :test :equal :reference 3)
(define-masked outside (:depth t) :test :not-equal :reference 3)
(define-masked low-bit (:depth-as 'depths) :test :equal :reference 5 :read-mask 1)
(check-equal '(".ww." "...." "...." "....") (sketched 'inside))
(check-equal '("w..w" "wwww" "wwww" "wwww") (sketched 'outside))
(check-equal '(".ww." "...." "...." "....") (sketched 'low-bit))

(define-shader halves :vertex ()
  (vec4 (aref (vector (vec2 0 -9) (vec2 0 9) (vec2 -9 0) (vec2 0 -9) (vec2 0 9) (vec2 9 0)) (vertex-index)) 0.5 1))
(define-program two-faces :vertex halves :fragment white)
(check-equal '("ww.." "ww.." "ww.." "ww..") (sketched 'two-faces :vertices 6 :stencil '(:test :always :back (:test :never))))

(let ((color (make-texture 4 4 nil))
      (depth (make-texture 4 4 nil :format :depth32f-stencil8)))
  (render 'two-faces :vertices 3 :into color :depth-into depth :color-mask :r :stencil '(:pass :increment))
  (render 'white :into color :depth-into depth :clear nil :depth :always :depth-write nil :color-mask :b
                 :stencil '(:test :equal))
  (check-equal '("rrbb" "rrbb" "rrbb" "rrbb") (sketch (texture-image color)))
  (check-near 0.5 (aref (pixel (texture-image depth) 0 0) 0)))
(check-signals clsl-error (render 'white :depth-into (make-texture 1 1 nil :format :depth32f) :stencil '(:pass :zero))
               ":DEPTH32F-STENCIL8")
(check-signals clsl-error (render 'white :stencil '(:pass :bump)) ":PASS" ":INCREMENT")
(check-signals clsl-error (render 'white :stencil '(:reference 256)) "255")

;;; Depth bias. A step of a float from 1/2 up is 2^-24.

(flet ((biased (bias)
         (let ((depth (make-texture 4 4 nil :format :depth32f)))
           (render 'two-faces :vertices 3 :depth-into depth :depth-bias bias)
           (aref (pixel (texture-image depth) 0 0) 0))))
  (check-equal 0.5 (biased 0))
  (check (< 0.51 (biased (expt 2 20)) 0.65))
  (check-near 0.505 (biased (list (expt 2 20) 0 0.005))))

;;; Blending and masks for each colour

(define-shader pair :fragment () (values (vec4 0.25) (vec4 0.25)))
(define-shader with-id :fragment () (values (uvec4 7) (vec4 0.25)))
(define-shader only-id :fragment () (uvec4 7))

(defun both-pixels (what &rest options)
  (mapcar (lambda (image) (pixel image 0 0))
          (multiple-value-list (apply #'render what :width 1 :height 1 :clear #(1 1 1 1) options))))

(check-near '(#(1.25 1.25 1.25 1.25) #(0.25 0.25 0.25 0.25)) (both-pixels 'pair :format :rgba16f :blend '(:add nil)))
(check-near '(#(1 0.25 1 0.25) #(1 1 1 1)) (both-pixels 'pair :format :rgba16f :color-mask '(:ga nil)))
(check-near '(#(7 7 7 7) #(1 1 1 1)) (both-pixels 'with-id :blend :add))
(check-signals clsl-error (render 'with-id :blend '(:add :add)) "cannot blend" "integers")
(check-signals clsl-error (render 'only-id :blend :add) "cannot blend" "integers")
(check-signals clsl-error (render 'pair :blend '(:add)) "2 colours" "list of 1")
(check-signals clsl-error (render 'pair :color-mask :xyz) ":RGB")

;;; Layers

(let ((depths (make-texture 4 4 nil :format :depth32f :layers 3)))
  (dotimes (layer 3)
    (render 'dots :topology :points :vertices *dots* :depth-into depths :layer layer :uniforms (list :z (/ layer 4))))
  (check-near '(0 0.25 0.5) (loop for layer below 3 collect (aref (pixel (texture-image depths :layer layer) 0 0) 0)))
  (check-signals clsl-error (render 'white :depth-into depths :layer 3) "no layer 3"))
(check-signals clsl-error (render 'white :layer 1) "no texture has layers")

(let ((cube (make-texture 4 4 nil :shape :cube)))
  (render 'two-faces :vertices 3 :into cube :layer 4 :depth t)
  (check-equal '("...." "ww.." "....") (loop for layer from 3 to 5 collect (first (sketch (texture-image cube :layer layer)))))
  (check-near 0.5 (aref (pixel (texture-image cube :layer 4 :level 2) 0 0) 0) 0.01))

;; Debian 12's lavapipe resolves samples into the first layer, whichever was asked for.
(let ((layers (make-texture 4 4 nil :layers 2)))
  (render 'two-faces :vertices 3 :into layers :layer 0 :depth t :samples 4)
  (check-equal '("ww.." "....") (loop for layer below 2 collect (first (sketch (texture-image layers :layer layer))))))

(define-shader by-layer :vertex ()
  (values (vec4 (- (* 0.5 (instance-index)) 0.75) 0.75 0 1) :target-layer (instance-index)))
(let ((layers (make-texture 4 4 nil :layers 2)))
  (render '(:vertex by-layer :fragment white) :topology :points :vertices 1 :instances 2 :into layers :depth t)
  (check-equal '("w..." ".w..") (loop for layer below 2 collect (first (sketch (texture-image layers :layer layer))))))
