;;;; Whole pictures under the declaration. The argument, if there is one, is their side in pixels.
;;;; On lavapipe a hardware derivative in a branch is right too, so these say most on a GPU.

(load (project-file "tests/support/pictures.lisp"))
(use-package :clsl-library)

(defparameter *side* (if *arguments* (parse-integer (first *arguments*)) 64))

(defun drawn (shader uniforms &optional (side *side*))
  (render shader :width side :height side :format :rgba32f :uniforms uniforms))

;;; A derivative and a read in a branch, against the same computed before it

(defun blotches (column row)
  (vector (+ 0.5 (* 0.5 (sin (* 0.4 column)) (cos (* 0.3 row)))) 0 0 1))

(defun speckles (column row)
  (vector (/ (mod (* (+ 3 column) (+ 7 row) 37) 256) 255) (/ (mod column 16) 15) (/ (mod row 8) 7) 1))

(defparameter *textures* (list :stencil (make-texture 64 64 #'blotches) :paint (make-texture 256 256 #'speckles)))

(defun check-like-hoisted (test form)
  (flet ((picture (&rest body)
           (eval `(define-shader s :fragment ((uv :vec2) &uniform (stencil :sampler2d) (paint :sampler2d)) ,@body))
           (drawn 's *textures*)))
    (let* ((hoisted (picture `(let ((value ,form)) (if ,test value (vec4 0)))))
           (largest (picture-difference hoisted (picture '(declare (derivatives :analytic))
                                                         `(if ,test ,form (vec4 0))))))
      (format t "~a differs from its hoisted version by ~d of 255.~%" (write-to-string form :pretty nil) largest)
      (check (<= largest 2))
      (check (> (picture-difference hoisted (picture '(vec4 0))) 100)))))

(check-like-hoisted '(> (x uv) 0.5) '(vec4 (fwidth uv) 1 1))
(check-like-hoisted '(> (x uv) (y uv)) `(vec4 (* ,(/ *side* 2) (fwidth uv)) 0 1))
(check-like-hoisted '(> (x (sample stencil uv)) 0.5) '(sample paint uv))
(check-like-hoisted '(> (x (sample stencil uv)) 0.5) `(sample paint (* ,(/ *side* 90.0) uv)))

;;; The demo, and the demo at :LEVEL 0, against 64 rays a pixel

(define-shader averaged :fragment (&uniform (fine :sampler2d))
  (let ((corner (* 8 (floor (swizzle (fragment-coord) :xy))))
        (light (vec3 0)))
    (dotimes (i 64 (vec4 (linear-to-srgb (/ light 64)) 1))
      (incf light (srgb-to-linear (swizzle (fetch fine (+ corner (ivec2 (mod i 8) (floor i 8)))) :rgb))))))

(load (project-file "tests/support/mirrors.lisp"))
(load (project-file "demos/mirrors.lisp"))

(let* ((tiles (list :tiles (make-texture 256 256 'mosaic)))
       (analytic (drawn 'mirrors tiles))
       (fine (make-texture (* 8 *side*) (* 8 *side*) nil :format :rgba16f :mipmaps nil)))
  (define-mirrors-at-level-0 (file-text (project-file "demos/mirrors.lisp")))
  (render 'mirrors :into fine :uniforms tiles)
  (let* ((truth (drawn 'averaged (list :fine fine)))
         (errors (loop for image in (list analytic (drawn 'mirrors tiles))
                       collect (nth-value 1 (picture-difference truth image)))))
    (format t "Mean error in 255ths: ~{~,2f with the declaration, and ~,2f at :LEVEL 0~}.~%" errors)
    (check (< (first errors) (/ (second errors) 2)))))
