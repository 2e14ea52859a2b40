;;;; (DERIVATIVES :ANALYTIC) gives in a branch what the hardware gives outside it.

(load (project-file "tests/support/pictures.lisp"))

(defun noisy (column row &optional (layer 0))
  (vector (/ (mod (* (+ 3 column layer) (+ 7 row) 37) 256) 255) (/ (mod column 16) 15) (/ (mod row 8) 7) 1))

(defparameter *textures*
  (list :picture (make-texture 128 128 #'noisy)
        :layers (make-texture 64 64 #'noisy :layers 2)
        :sky (make-texture 64 64 #'noisy :shape :cube)))

(defun drawn (body &rest options)
  (eval `(define-shader s :fragment ((uv :vec2) &uniform (picture :sampler2d) (layers :sampler2d-array) (sky :sampler-cube))
           ,@body))
  (apply #'render 's (append options (list :width 32 :height 32 :format :rgba32f :uniforms *textures*))))

(defun pixels (image)
  (loop for (x y) in '((9 3) (15 16) (20 29) (31 8)) collect (pixel image x y)))

(defun check-like-hardware (form &optional (within 2/255))
  (let ((wanted (pixels (drawn `(,form)))))
    (dolist (clsl::*through-shaderc* '(nil t))
      (clsl-test::record
       form (lambda ()
              (clsl-test::difference
               wanted (pixels (drawn `((declare (derivatives :analytic)) (if (> (x uv) 0.27) ,form (vec4 -1)))))
               within))))))

(define-function width (value) (fwidth value))
(define-function column () (x (fragment-coord)))
(define-function look (texture place) (sample texture place))
(define-function twice (f value) (funcall f (* 2 value)))

(dolist (form '((vec4 (dfdx uv) (dfdy uv))
                (vec4 (dfdx-fine (x uv)) (dfdy-coarse (- (y uv))) (fwidth-fine (- (x uv) (y uv))) (fwidth 1.0))
                (vec4 (dfdx (column)) (dfdy (column)) (width (swizzle (fragment-coord) :yz)))
                (vec4 (twice #'dfdx uv) (twice (lambda (v) (width v)) uv))))
  (check-like-hardware form 1e-5))

(dolist (form '((sample picture uv)
                (look picture (* 3 uv))
                (sample picture (* 0.5 uv) :bias 2)
                (sample picture uv :offset (ivec2 3 -2))
                (sample picture (vec2 0.3))
                (sample layers (vec3 (* 2 uv) (x uv)))
                (vec4 (texture-query-lod picture (* 2 uv)) (texture-query-lod layers (* 0.125 uv)))
                (vec4 (x (texture-query-lod picture (* 1000 uv))))))
  (check-like-hardware form (if (eq (first form) 'vec4) 0.05 2/255)))

(check-like-hardware '(vec4 (texture-query-lod sky (vec3 (* 0.4 uv) -1)) (texture-query-lod sky (vec3 (* 0.4 (x uv)) 2 (* 0.4 (y uv)))))
                     0.15)

;;; A read's own change is to the next pixel's read, so the left of each quad has the hardware's

(let ((wanted (drawn '((dfdx-fine (sample picture (* 0.7 uv))))))
      (got (drawn '((declare (derivatives :analytic)) (dfdx (sample picture (* 0.7 uv)))))))
  (check (> (abs (aref (pixel wanted 10 7) 1)) 0.05))
  (check-near (pixel wanted 10 7) (pixel got 10 7) 2/255))

;;; Where the hardware has no answer

(defun analytic (form)
  (pixel (drawn `((declare (derivatives :analytic)) ,form)) 15 16))

(check-near #(1/32 1/32 0 1) (analytic '(vec4 (fwidth (fract (+ uv 0.5))) (dfdx (step 0.5 (x uv))) 1)))
(check-near #(1/2 0 0 0) (analytic '(let ((sum 0.0))
                                     (dotimes (i (ceiling (column)) (vec4 (dfdx sum) 0 0 0))
                                       (incf sum (x uv))))))
(check-near #(1/16 0 0 0) (analytic '(vec4 (dfdx (x (gradient (lambda (p) (dot p p)) uv))) 0 0 0)))

;;; What it covers

(defun hardware-count (&rest body)
  (eval `(define-shader s :fragment ((uv :vec2)) ,@body))
  (let ((listing (princ-to-string (shader-ir 's))))
    (loop for at = (search "fwidth" listing) then (search "fwidth" listing :start2 (1+ at)) while at count t)))

(define-function insisting (value) (declare (derivatives :hardware)) (fwidth value))
(define-function self-reliant (value) (declare (derivatives :analytic)) (if (> value 0) (width value) 0.0))

(check-equal 1 (hardware-count '(vec4 (width uv) (locally (declare (derivatives :analytic)) (width uv)))))
(check-equal 1 (hardware-count '(declare (derivatives :analytic)) '(vec4 (insisting uv) (fwidth uv))))
(define-function softened (value &optional (edge (fwidth value))) (/ value edge))
(check-equal 0 (hardware-count '(declare (derivatives :analytic)) '(vec4 (softened (x uv)))))
(check-equal 0 (hardware-count '(declare (derivatives :analytic)) '(vec4 (reduce #'+ (map 'vector #'width (vector uv uv))) 0 0)))
(check-equal 0 (hardware-count '(vec4 (self-reliant (x uv)))))
(check-equal 0 (hardware-count '(flet ((edge () (fwidth uv))) (declare (derivatives :analytic)) (vec4 (edge) 0 0))))
(check-signals uniformity-error
               (hardware-count '(declare (derivatives :analytic)) '(vec4 (if (> (x uv) 0) (insisting (x uv)) 0)))
               "(FWIDTH VALUE)")

;; Other stages have no screen, and read level 0 as ever.
(define-shader elsewhere (:compute :workgroup-size (1)) (&uniform (picture :sampler2d) (out :vec4 :storage :read-write))
  (declare (derivatives :analytic))
  (setf out (look picture (vec2 (x (global-invocation-id))))))
(check (not (search "ddx" (princ-to-string (shader-ir 'elsewhere)))))

;; The level of a texture of integers comes from its coordinates too.
(define-shader indexed :fragment ((uv :vec2) &uniform (ids :usampler2d))
  (declare (derivatives :analytic))
  (vec4 (sample ids uv)))
(check-mentions (program-code (compile-program 'indexed :target :glsl) :fragment) "textureGrad(ids, uv, uv_dx, uv_dy)")

;; An element of an array, and a separate sampler, go with each read and query that is added.
(define-shader apart :fragment ((uv :vec2) (which :int) &uniform (maps (:array :texture2d 4)) (smooth :sampler))
  (declare (derivatives :analytic))
  (let ((map (aref maps which)))
    (if (> (x uv) 0.5)
        (dfdx (sample map uv :sampler smooth))
        (vec4 (texture-query-lod map uv :sampler smooth) (gradient (lambda (p) (x (sample map p :sampler smooth))) uv)))))
(check (compile-program 'apart :optimize t))

;;; Shader variables, from their first values on

(define-shader-variable *across* (* 3 (x (fragment-coord))))
(define-shader-variable *slope* (derivative #'exp 0))
(check-near #(3 0 0 0) (analytic '(vec4 (width *across*) 0 0 0)))
(check-near #(1 1 1 1) (pixel (drawn '((vec4 *slope*))) 0 0))

;;; Inputs of every sort

(define-shader corners :vertex ()
  (let ((at (vec2 (* 4 (mod (vertex-index) 2)) (* 4 (floor (vertex-index) 2)))))
    (values (vec4 (1- at) 0 1) :turn (mat2 at (* 2 at)) :taps (vector (x at) (* 3 (x at))) :tint (x at))))
(define-shader varied :fragment ((turn :mat2) (taps (:array :float 2)) (tint :float :interpolation :flat))
  (declare (derivatives :analytic))
  (when (> (aref taps 0) 0)
    (setf turn (* 2 turn)))
  (vec4 (dfdx (vec3 (x (aref turn 1)) (aref taps (if (> (aref taps 0) 0) 1 0)) tint)) 1))
(check-near #(2 1.5 0 1) (pixel (render '(:vertex corners :fragment varied) :vertices 3 :width 4 :height 4 :format :rgba32f) 1 1))

;;; Redefinition and probing

(define-function height (x) (* 2 x))
(define-shader sloped :fragment ((uv :vec2))
  (declare (derivatives :analytic))
  (vec4 (if (> (x uv) 0) (print (dfdx (print (height (x uv))))) 0)))

(defun probed (&rest options)
  (with-output-to-string (*standard-output*)
    (apply #'render 'sloped :width 1 :height 1 :probe '(0 0) options)))

(check-mentions (probed) "(HEIGHT (X UV)) => 1.0" "(X UV)))) => 2.0")
(check-equal 2 (count #\> (probed)))
(define-function height (x) (* 3 x x))
(check-mentions (probed) "=> 0.75" "=> 3.0")
(define-function height (x) (sqrt (- x 0.5)))
(check-mentions (probed :check-nan t :check-divergence t) "(DFDX")

;; Live literals: numbers change the uniform that holds them, and not the code.
(flet ((live-code (factor)
         (eval `(define-function height (x) (* ,factor (expt x 1.5) (/ x ,(1+ factor)))))
         (program-code (clsl::build-with-options nil '(:fragment sloped) :vulkan '(:live t)) :fragment)))
  (check-equal (live-code 0.0) (live-code 1.0)))
