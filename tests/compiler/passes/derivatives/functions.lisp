;;;; DERIVATIVE, GRADIENT and JACOBIAN, through each part of the language.

(load (project-file "tests/support/language.lisp"))
(use-package :clsl-library)
(define-opaque)

(define-function cube (x) (* x x x))

;;; Values and types

(check-gives (derivative #'cube 2) 12.0 8.0)
(check-gives (derivative #'cube 2.0 -0.5) -6.0 8.0)
(check-gives (derivative #'cube (vec2 1 2) (vec2 1 10)) #(3.0 120.0) #(1.0 8.0))
(check-gives (derivative #'floor 2.5) 0.0 2)
(check-gives (derivative (lambda (x) 7.0) 1.0) 0.0 7.0)
(check-gives (gradient #'norm (vec2 3 4)) #(0.6 0.8) 5.0)
(check-gives (gradient #'sin 0) 1.0 0.0)
(check-gives (gradient #'determinant (mat2 1 2 2 4)) #(#(4.0 -2.0) #(-2.0 1.0)) 0.0)
(check-gives (jacobian (lambda (p) (vec3 (* (x p) (y p)) (y p) 1)) (vec2 2 3))
             #(#(3.0 0.0 0.0) #(2.0 1.0 0.0)) #(6.0 3.0 1.0))
(check-gives (funcall #'gradient #'cube 1.0) 3.0 1.0)

(define-struct ball (centre :vec2) (kind :int) (radius :float))
(check-gives (let ((slopes (gradient (lambda (b) (* (ball-kind b) (ball-radius b) (y (ball-centre b))))
                                     (make-ball :centre (vec2 1 2) :kind 3 :radius 5))))
               (values (ball-centre slopes) (ball-kind slopes) (ball-radius slopes)))
             #(0.0 15.0) 0 6.0)
(check-gives (gradient (lambda (a) (loop for i below 5 sum (* i (cube (aref a i))))) (vector 1.0 1 1 2 1))
             #(0.0 3.0 6.0 36.0 12.0) 31.0)

(define-shader-constant +slope+ (derivative #'cube 3.0))
(check-gives +slope+ 27.0)

;;; Nesting: an inner one never takes an outer one's change for its own

(check-gives (derivative (lambda (x) (* x (derivative (lambda (y) (+ x y)) 1.0))) 1.0) 1.0 1.0)
(check-gives (derivative (lambda (x) (derivative (lambda (y) (derivative #'cube y)) x)) 5.0) 6.0 30.0)
(check-gives (derivative (lambda (x) (derivative #'cube 2.0 x)) 5.0) 12.0 60.0)
(define-function saddle ((p :vec2)) (* (x p) (x p) (y p)))
(define-function saddle-slope ((p :vec2)) (values (gradient #'saddle p)))
(check-gives (jacobian #'saddle-slope (vec2 1 2)) #(#(4.0 2.0) #(2.0 0.0)) #(4.0 1.0))

;; Its twenty parameters have more tangents than a function may have parameters.
(macrolet ((define-wide (&aux (names (loop repeat 20 collect (gensym))))
             `(progn (define-function wide ,names (* ,@names))
                     (define-function spread (x) (wide ,@(mapcar (constantly 'x) names))))))
  (define-wide))
(check-gives (gradient (lambda (p) (spread (z p))) (vec3 1)) #(0.0 0.0 20.0) 1.0)

;;; The function runs once, and what it finds outside is constant

(check-gives (let ((runs 0)) (gradient (lambda (p) (incf runs) (x p)) (vec4 1)) runs) 1)
(check-gives (let ((kept 1.0) (sum 0.0))
               (dotimes (i 3 (values sum kept))
                 (incf sum (derivative (lambda (x) (setf kept (* kept x))) 2.0))))
             7.0 8.0)
(check-gives (block out (derivative (lambda (x) (when (> x 1) (return-from out 9.0)) (cube x)) (opaque 2.0))) 9.0)
(check-gives (block out (derivative (lambda (x) (return-from out (* 2 x))) 2.0)) 4.0)
(check-gives (derivative (lambda (x) (let ((y (cube x))) (when (> x 0) (setf y 1.0)) (* x y))) 2.0) 1.0 2.0)
(check-gives (derivative (lambda (x) (let ((a 0.0) (b 0.0)) (dotimes (i 3 a) (setf a b b (+ b x))))) 2.0) 2.0 4.0)

(let ((cells (make-buffer '(:array :float) #(3.0 0.0))))
  (define-shader through-memory (:compute :workgroup-size (1)) (&uniform (cells (:array :float) :storage :read-write))
    (setf (aref cells 1) (derivative (lambda (x) (incf (aref cells 0) x) (* x (aref cells 0))) 2.0)))
  (dispatch 'through-memory 1 :uniforms (list :cells cells))
  (check-equal #(5.0 5.0) (buffer-contents cells)))

;;; :IN-OUT parameters, shader variables and sequences

(define-function grow ((b ball :in-out t) (by :float)) (setf (ball-radius b) (* by (ball-radius b))) (values))
(define-function reset ((place :float :in-out t)) (setf place 1.0))
(check-gives (derivative (lambda (x) (let ((b (make-ball :centre (vec2 0) :kind 0 :radius 2))) (grow b x) (grow b x) (ball-radius b))) 3.0)
             12.0 18.0)
(check-gives (derivative (lambda (x) (let ((y x)) (reset y) (* x y))) 3.0) 1.0 3.0)

(define-shader-variable *product* 1.0)
(define-function multiply-in ((by :float)) (setf *product* (* *product* by)))
(check-gives (loop repeat 3 sum (derivative (lambda (x) (multiply-in x) *product*) 2.0)) 7.0)
(check-gives (values (derivative (lambda (x) (let ((*product* x)) (derivative #'multiply-in x) *product*)) 3.0)) 6.0)
(check-gives (derivative (lambda (x) (reduce #'* (map 'vector (lambda (k) (+ x k)) #(0.0 1.0 2.0)))) 1.0) 11.0 6.0)

(define-function several ((a :float) (b :float))
  (when (> a 5) (return-from several (values 1.0 nil 2.0)))
  (values (* a a) (> a 0) (* a b)))
(check-gives (jacobian (lambda (p) (vec3 (several (x p) (y p)) (nth-value 2 (several (y p) (x p))) (several (* 9 (x p)) 0)))
                       (vec2 2 3))
             #(#(4.0 3.0 0.0) #(0.0 2.0 0.0)) #(4.0 6.0 1.0))
(check-gives (values (derivative (lambda (x) (derivative (lambda (y) (declare (precise)) (nth-value 2 (several y (* x y)))) x)) 2.0))
             8.0)

;;; Kinks, and slopes that are not finite

(defmacro check-slope (slope at form)
  `(check-gives (values (derivative (lambda (x) ,form) (opaque ,at))) ,slope))

(defmacro check-curvature (curvature at form)
  `(check-slope ,curvature ,at (derivative (lambda (x) ,form) x)))

(check-slope #(0.0 0.0 0.0 0.0) -1.0 (let ((flat (max x 0)))
                                       (vec4 (sqrt flat) (expt flat 0.25) (atan (/ flat)) (exp (log flat)))))
(check-slope #(0.0 0.0 0.0) 2.0 (let ((one (min x 1))) (vec3 (asin one) (acos one) (inverse-sqrt (- 1 one)))))
(check-slope #(0.0 0.0 0.0) 0.0 (vec3 (expt (norm (vec2 x)) 2) (distance (vec2 x) (vec2 x)) (atan (* 0 x) (* 0 x))))
(check-slope #(0.0 1.0 0.0 0.0) 0.0 (expt (vec4 x) (opaque (vec4 0 1 2 2.5))))
(check-slope #(0.0 1.0 -4.0 12.0) -2.0 (expt (vec4 x) (opaque (vec4 0 1 2 3))))
(check-slope #(0.0 1.0 0.0) 0.0 (expt (vec3 x) (opaque (ivec3 0 1 2))))
(check-slope #(0.0 5.545177) 3.0 (expt (opaque (vec2 0 2)) x))
(check-slope #(1.0 1.0 1.0 1.0) 0.0 (vec4 (mod x 2) (rem x 2) (mod x -2) (nth-value 1 (round x 2))))
(check-slope #(1.0 1.0 3.0 -2.0) 3.0 (vec4 (mod (+ x 1) 2) (rem (- x 7) 2) (mod -7 x) (rem 7 x)))
(check-slope #(1.0 1.0 1.0) 0.0 (vec3 (asinh x) (atanh x) (tanh x)))
(check-slope #(0.0 0.0) 0.0 (vec2 (acosh (max x 1)) (atanh (max x 1))))
(check-slope #(0.0 0.0) 0.0 (vec2 (clamp x 0 0) (smoothstep 1 1 x)))
(check-curvature #(1.0 2.0 -2.0) 0.0 (let ((square (+ 1 (* x x)))) (vec3 (sqrt square) (log square) (/ square))))
(check-curvature #(0.0 0.0 2.0 0.0) 0.0 (expt (vec4 x) (opaque (vec4 0 1 2 3))))

;; A march often ends exactly on a face, and a picture's middle column lies exactly on a seam.
(check-gives (values (gradient (lambda (p) (box-distance p (vec3 1))) (opaque (vec3 0 -1 0.5)))) #(0.0 -1.0 0.0))
(check-gives (values (gradient (lambda (p) (smooth-union-distance (x p) (y p) 1)) (opaque (vec2 2)))) #(0.5 0.5))
(check-gives (values (gradient (lambda (p) (smooth-intersection-distance (x p) (y p) 1)) (opaque (vec2 2)))) #(0.5 0.5))

;;; Textures

(defparameter *ramp* (make-texture 16 8 (lambda (column row) (vector column (* 10 row) 0 1)) :format :rgba16f))

(defun read-slope (form &key (type :sampler2d) (texture *ramp*))
  (eval `(define-shader sloped :fragment (&uniform (ramp ,type)) ,form))
  (pixel (render 'sloped :width 1 :height 1 :format :rgba32f :uniforms (list :ramp texture)) 0 0))

(dolist (speed '(1e-6 1 -1e6))
  (check-near #(16 40 0 0) (read-slope `(/ (derivative (lambda (p) (sample ramp p)) (vec2 0.4) (* ,speed (vec2 1 0.5))) ,speed))
              0.5))
(check-near #(16 0 0 0) (read-slope '(derivative (lambda (p) (sample ramp p :level 2)) (vec2 0.4) (vec2 1 0))) 0.2)
(check-equal #(0.0 0.0 0.0 0.0) (read-slope '(derivative (lambda (x) (sample ramp (vec2 (min x 0.5)))) 1.0)))
(check-near #(16 16 16 16) (read-slope '(derivative (lambda (x) (gather ramp (vec2 x 0.4))) 0.4)) 0.01)
(check-near #(-0.5 0 0 0) (read-slope '(derivative (lambda (level) (sample ramp (vec2 0.25) :level level)) 0.0)
                                      :texture (make-texture 2 2 (lambda (column row) (vector (- 1 column) 0 0 1))))
            0.01)
(check-near #(8 0 0 0) (read-slope '(derivative (lambda (p) (sample ramp p)) (vec3 0.4 0.4 0) (vec3 1 0 100))
                                   :type :sampler2d-array
                                   :texture (make-texture 8 8 (lambda (column row layer) (vector column layer 0 1))
                                                          :layers 2 :format :rgba16f))
            0.1)
(check-near #(2 0 0 0) (read-slope '(derivative (lambda (x) (sample ramp (vec3 x 0 2))) 0.1)
                                   :type :sampler-cube
                                   :texture (make-texture 8 8 (lambda (column row face) (vector column 0 0 1))
                                                          :shape :cube :format :rgba16f))
            0.1)

;;; Every stage, and every target

(define-shader bent :vertex ()
  (let ((corner (vec2 (* 4 (mod (vertex-index) 2)) (* 4 (floor (vertex-index) 2)))))
    (values (vec4 (1- corner) 0 1) :slope (gradient #'saddle (vec2 1 2)))))
(define-shader shown :fragment ((slope :vec2)) (vec4 slope (derivative #'cube (x slope)) 1))
(check-near #(4 1 48 1) (pixel (render '(:vertex bent :fragment shown) :vertices 3 :width 1 :height 1 :format :rgba32f) 0 0)
            1e-3)

;;; Calls stay calls, and only what is wanted is differentiated

(defun occurrences (part text)
  (loop for at = (search part text) then (search part text :start2 (1+ at)) while at count t))

(define-function level-0 (x) (sin x))
(loop for level from 1 to 40
      do (let ((below (intern (format nil "LEVEL-~d" (1- level)))))
           (eval `(define-function ,(intern (format nil "LEVEL-~d" level)) (x) (* (,below x) (,below (+ x 1)))))))
(define-shader deep :fragment ((p :float)) (vec4 (derivative #'level-40 p)))
(check-equal 42 (occurrences "function " (princ-to-string (shader-ir 'deep))))

(define-shader sparing :fragment ((p :float))
  (let ((other 0.0))
    (vec4 (derivative (lambda (x) (dotimes (i 3) (incf other (sin x))) (if (> (sin x) 0) (* x x (sin p)) x)) p)
          other 0 0)))
(check-equal 0 (occurrences "cos" (princ-to-string (shader-ir 'sparing))))
