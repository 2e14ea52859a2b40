;;;; Variants of a program, made by overriding its shader constants.

(load (project-file "tests/support/drawing.lisp"))

(define-shader-constant lights 2)
(define-shader-constant doubled (* 2 lights))
(define-shader-constant tint (vec2 0.5))
(define-struct rig (powers (:array :float lights)))
(define-function total () (loop for i below lights sum 1.0))
(define-shader lit :fragment () (vec4 (total) doubled tint))
(define-shader rigged :fragment (&uniform (rig rig)) (vec4 (aref (rig-powers rig) 0)))

(defun variant (&rest constants)
  (compile-program 'lit :constants constants))

(check-equal #(4.0 8.0 0.5 0.5) (only-pixel (variant 'lights 4)))
(check-equal #(2.0 4.0 0.5 0.5) (only-pixel 'lit))
(check-equal #(3.0 6.0 3.0 1.0) (only-pixel (variant :lights 3 'tint '(vec2 lights 1))))
(check-equal #(5.0 10.0 0.5 0.5) (only-pixel 'lit :constants '(lights 5 lights 6)))
(check-equal #(4.0 1.0 0.5 0.5) (only-pixel (variant 'lights 4) :constants '(doubled 1)))
(check-equal (program-code 'lit :fragment) (program-code (variant 'lights 2) :fragment))
(check-equal 112 (getf (first (getf (program-interface (compile-program 'rigged :constants '(lights 7)))
                                    :uniforms))
                       :size))

;;; More of them than the compiler keeps, twice round, with an edit between.
(dolist (factor '(1.0 3.0))
  (eval `(define-function total () (* ,factor lights)))
  (check (loop for count from 1 to 40
               always (search (format nil "return ~,1f * ~d.0;" factor count)
                              (program-code (compile-program 'lit :target :glsl :constants `(lights ,count))
                                            :fragment)))))

;;; Named ones are alive together, in scenes too, and each follows edits.
(define-program few :fragment lit :constants (lights 1))
(define-program many :constants '(lights 9) :fragment lit)
(define-shader both :fragment (&uniform (few :sampler2d) (many :sampler2d))
  (vec4 (x (fetch few (ivec2 0))) (x (fetch many (ivec2 0))) lights 1))
(define-scene together (few :format :rgba32f) (many :format :rgba32f) (both))
(check-equal #(3.0 27.0 2.0 1.0) (only-pixel 'together))
(define-function total () (+ lights 0.5))
(define-shader-constant lights 3)
(check-equal #(1.5 9.5 3.0 1.0) (only-pixel 'together))
(check-equal #(4.5 4.5 4.0 1.0) (only-pixel 'together :constants '(lights 4)))
(check (eq (clsl::drawable-program 'few) (progn (clsl::drawable-program 'many) (clsl::drawable-program 'few))))

;;; An edit that breaks only a variant says so.
(check-signals shader-warning (define-function total () (aref (vector 1.0 2.0 3.0 4.0) lights)) "MANY")
(define-function total () 1.0)

(define-shader-constant side 4)
(define-shader counted (:compute :workgroup-size (side)) (&uniform (runs :int :storage :read-write))
  (atomic-incf runs 1))
(let ((runs (make-buffer :int 0)))
  (dispatch 'counted 1 :constants '(side 16) :uniforms (list :runs runs))
  (check-equal 16 (buffer-contents runs)))

;;; What is wrong with one harms no other.
(define-shader-constant limit 1)
(define-shader edge :fragment ((uv :vec2))
  (if (typecase limit (float (> (x uv) limit)) (t t)) (vec4 (dfdx uv) 0 1) (vec4 0)))
(check-signals uniformity-error (compile-program 'edge :constants '(limit 0.5)) "(DFDX UV)")
(check (compile-program 'edge))
(check-signals shader-error (variant 'light 4) "No shader constant is named LIGHT" "LIGHTS")
(check-signals shader-error (variant 'lights) ":CONSTANTS takes")
(check-signals shader-error (variant 'lights "four") "In LIGHTS")
(check-signals shader-error (variant 'lights 'doubled) "recursive")
(check-signals shader-error (compile-program 'rigged :constants '(lights 0)) "LIGHTS")
(check-signals shader-error (define-program odd :fragment lit :constants (nothing 1)) "NOTHING")
(check-equal #(1.0 6.0 0.5 0.5) (only-pixel 'lit))

(write-lines "lit.lisp" "(defpackage :game (:use :cl :clsl)) (in-package :game)"
             "(define-shader-constant lights 2) (define-shader-constant fast nil)"
             "(define-shader lit :fragment () (vec4 lights (if fast 7 8) 0 1))")
(check-run 0 (run-clsl "compile" "lit.lisp" "lit" "--target" "glsl" "-o" "lit.glsl"
                       "-D" "lights=9" "-Dlights=(+ 2 3)" "-D" "fast"))
(check-mentions (file-text "lit.glsl") "5.0" "7")
(check-run 1 (run-clsl "compile" "lit.lisp" "lit" "-o" "lit.spv" "-D" "lights=(") "one shader form")
(check-run 1 (run-clsl "compile" "lit.lisp" "lit" "-o" "lit.spv" "-D" "lights=#.(+ 1 2)") "one shader form")
(check-run 0 (run-clsl "render" "lit.lisp" "lit" "-o" "lit.png" "--size" "1x1" "-D" "lights=0"))
(check-equal 0.0 (aref (pixel (texture-image (load-texture "lit.png")) 0 0) 0))
