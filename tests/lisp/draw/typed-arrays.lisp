;;;; Textures, buffers and meshes from arrays that are specialised to a type of number.

(load (project-file "tests/support/drawing.lisp"))

(defun typed (type dimensions &optional (function #'identity))
  "FUNCTION gives an element from its row-major index."
  (let ((array (make-array dimensions :element-type type)))
    (dotimes (index (array-total-size array) array)
      (setf (row-major-aref array index) (coerce (funcall function index) type)))))

(defun holding (type dimensions &rest numbers)
  (typed type dimensions (lambda (index) (nth index numbers))))

(defun texel (texture column row &rest options)
  (pixel (apply #'texture-image texture options) column row))

(deftype octet () '(unsigned-byte 8))

;;; Textures

(dolist (dimensions '((24) (2 3 4) (2 12) (6 4)))
  (check-near #(12/255 13/255 14/255 15/255) (texel (make-texture 3 2 (typed 'octet dimensions)) 0 1))
  (loop for (type . formats) in '((single-float :rgba32f :rgba16f) (double-float :rgba32f)
                                  ((signed-byte 32) :rgba32i) ((unsigned-byte 32) :rgba32ui))
        do (dolist (format formats)
             (check-near #(12 13 14 15) (texel (make-texture 3 2 (typed type dimensions) :format format) 0 1)))))

(check-near #(5 0 0 1) (texel (make-texture 3 2 (typed 'single-float '(2 3)) :format :r32f) 2 1))
(check-near #(-5 0 0 1) (texel (make-texture 3 2 (typed '(signed-byte 32) '(2 3 1) #'-) :format :r32i) 2 1))
(check-near #(10 11 0 1) (texel (make-texture 3 2 (typed 'single-float '(2 3 2)) :format :rg16f) 2 1))
(check-near #(3 4 5 1) (texel (make-texture 2 1 (typed 'single-float '(1 2 3)) :format :r11g11b10 :mipmaps nil) 1 0))
(check-near #(0 0.2 1 1) (texel (make-texture 1 1 (holding 'single-float 4 -1 0.2 7 1)) 0 0))
(check-near #(15/255 16/255 17/255 1) (texel (make-texture 3 2 (typed 'octet '(2 3 3))) 2 1))
(check-near #(3 4 5 1) (texel (make-texture 2 1 (typed '(signed-byte 32) 6) :format :rgba32i) 1 0))
(check-near #(1 0 0 1) (texel (make-texture 1 1 (holding 'octet 4 0 0 128 63) :format :r32f) 0 0))

(dolist (shape '(:array :3d))
  (check-near #(20 0 0 1) (texel (make-texture 3 2 (typed 'single-float '(4 2 3)) :format :r32f :layers 4 :shape shape)
                                 2 0 :layer 3)))

(let ((texture (make-texture 4 4 (list (constantly 0) (typed 'single-float '(2 2)) (holding 'double-float 1 9))
                             :format :r32f)))
  (check-near '(#(2 0 0 1) #(9 0 0 1)) (list (texel texture 0 1 :level 1) (texel texture 0 0 :level 2))))

(let ((whole (typed 'single-float 10)))
  (check-near #(7 0 0 1)
              (texel (make-texture 2 2 (make-array '(2 2) :element-type 'single-float
                                                          :displaced-to whole :displaced-index-offset 4)
                                   :format :r32f)
                     1 1))
  (check-signals clsl-error (make-texture 2 2 (make-array 4 :element-type 'single-float :fill-pointer 3) :format :r32f)
                 "SINGLE-FLOAT that is 3."))

(check-signals clsl-error (make-texture 3 2 (typed 'octet '(3 2 4)))
               ":RGBA8" "2 by 3 by 4" "(UNSIGNED-BYTE 8) that is 3 by 2 by 4")
(check-signals clsl-error (make-texture 3 2 (typed 'single-float 23)) "24 octets" "SINGLE-FLOAT that is 23")
(check-signals clsl-error (make-texture 3 2 (typed 'single-float '(2 3)) :format :r32i)
               "array of (SIGNED-BYTE 32)" "not an array of SINGLE-FLOAT")
(check-signals clsl-error (make-texture 3 2 (typed 'octet '(2 3 4)) :format :r32f) "SINGLE-FLOAT or DOUBLE-FLOAT")
(check-signals clsl-error (make-texture 2 1 #2a((0 1)) :format :r8) "array of T that is 1 by 2")
(check-signals clsl-error (make-texture 4 4 (typed 'single-float '(4 4)) :format :bc4) "takes a vector of 8 octets")

;; More than is staged at once, with a band that ends within a layer.
(let* ((side 1000)
       (texels (make-array (list 5 side side) :element-type '(unsigned-byte 32) :initial-element 0)))
  (dotimes (layer 5)
    (dotimes (row side)
      (setf (aref texels layer row row) (+ 1 row (* side layer)))))
  (dolist (shape '(:array :3d))
    (let ((texture (make-texture side side texels :format :r32ui :layers 5 :shape shape)))
      (check (loop for layer below 5
                   for image = (texture-image texture :layer layer)
                   always (loop for row below side
                                always (= (aref (pixel image row row) 0) (aref texels layer row row))))))))

;; Likewise of blocks: one of BC4 whose indices are all 0 is its first octet throughout.
(define-shader last-rows :fragment (&uniform (picture :sampler2d))
  (vec4 (x (fetch picture (ivec2 0 4095))) (x (fetch picture (ivec2 0 4096)))
        (x (fetch picture (ivec2 0 4101))) 1))
(let* ((row-size (* 2048 8))
       (blocks (make-array (* 1026 row-size) :element-type 'octet :initial-element 0)))
  (loop for row from 1023 for value in '(51 102 153) do (setf (aref blocks (* row row-size)) value))
  (check-near #(0.2 0.4 0.6 1)
              (only-pixel 'last-rows :uniforms (list :picture (make-texture 8192 4102 blocks :format :bc4)))
              0.01))

;;; Buffers

(flet ((stored (type contents) (buffer-contents (make-buffer type contents))))
  (dolist (type '(single-float double-float octet))
    (dolist (dimensions '(6 (2 3) (1 2 3)))
      (check-near #(0 1 2 3 4 5) (stored '(:array :float) (typed type dimensions)))
      (check-near #(#(0 1 2) #(3 4 5)) (stored '(:array :vec3) (typed type dimensions)))))
  (check-equal #(#(0 -1) #(-2 -3)) (stored '(:array :ivec2 2) (typed '(signed-byte 32) '(2 2) #'-)))
  (check-near #(#(1 2) #(3 4)) (stored '(:array :vec2) #2a((1 2) (3 4))))
  (check-signals clsl-error (stored '(:array :vec3) (typed 'single-float 7)) "7 numbers" "multiple of 3")
  (check-signals clsl-error (stored '(:array :vec4) (typed 'single-float '(4 2))) "(4 2)" "must be 4")
  (check-signals clsl-error (stored '(:array :vec2 3) (typed 'single-float '(2 2))) "2 elements, not 3")
  (check-signals clsl-error (stored '(:array :float) (typed 'single-float 0)) "empty")
  (check-signals clsl-error (stored '(:array :uint) (typed 'single-float 2)) "not an integer")
  (check-signals clsl-error (stored '(:array :uint) (typed '(signed-byte 32) 2 #'-)) "-1"))

;;; Meshes

(define-shader corner :vertex ((position :vec2) (colour :vec4))
  (values (vec4 position 0 1) :tint colour))
(define-shader tinted :fragment ((tint :vec4)) tint)

(defun drawn (indices &optional (colour (typed 'octet '(4 4) (constantly 255))))
  (sketched '(:vertex corner :fragment tinted)
            :width 2 :height 1 :indices indices :vertex-formats '(:colour :unorm8)
            :vertices (list :position (holding 'single-float '(4 2) -1 -1 1 -1 1 1 -1 1) :colour colour)))

(dolist (type '(octet (unsigned-byte 16) (unsigned-byte 32) (signed-byte 32) fixnum))
  (check-equal '(".w") (drawn (holding type 3 0 1 2)))
  (check-equal '("ww") (drawn (holding type '(2 3) 0 1 2 2 3 0)))
  (check-signals clsl-error (drawn (holding type 3 0 4 2)) "index 4" "there are 4"))
(check-signals clsl-error (drawn (holding '(signed-byte 32) 3 0 -1 2)) "index -1")
(check-equal '(".w") (drawn '(0 1 2) (typed '(signed-byte 8) 16 (constantly -1))))
(check-signals clsl-error (drawn '(0 1 2) (typed 'octet '(8 2))) "COLOUR" "4 integers")
