;;;; The library as a package: its names, its help, and its reports.

(defparameter *exports* (loop for name being the external-symbols of :clsl-library collect name))

(let ((page (file-text (project-file "docs/library.md"))))
  (dolist (name *exports*)
    (check (not (find-symbol (string name) :clsl)))
    (check (some (lambda (after) (search (format nil "`(~(~a~)~a" name after) page)) '(" " ")")))
    (let ((documentation (fourth (clsl::definition-form (clsl::find-definition name :function)))))
      (check (stringp documentation))
      (check-mentions (with-output-to-string (*standard-output*) (describe-definition name))
                      documentation))))

(defun checked (&rest lines)
  (apply #'write-lines "use.lisp" lines)
  (run-clsl "check" "use.lisp"))

(check-run 0 (checked "(define-function a ((p :vec2)) (clsl-library:value-noise-2d p))"))
(check-run 0 (checked "(defpackage :mine (:use :cl :clsl :clsl-library))" "(in-package :mine)"
                      "(define-shader a :fragment ((uv :vec2)) (vec4 (value-noise-2d uv)))"))

;; A name that was only mentioned gives way, and one that has a meaning stays the user's.
(check-run 0 (checked "'value-noise-2d" "(define-function box-distance ((x :float)) x)"
                      "(defun pcg-hash () 1)" "(use-package :clsl-library)"
                      "(use-package '(\"CLSL-LIBRARY\"))"
                      "(define-shader a :fragment ((uv :vec2))"
                      "  (vec4 (box-distance (value-noise-2d uv))))"
                      "(pcg-hash)"
                      "(define-function b ((p :vec3)) (clsl-library:box-distance p p))"))

(defparameter *added*
  '(simplex-noise-2d simplex-noise-3d voronoi-noise-2d voronoi-noise-3d seed-random random-fraction
    random-in-disc random-unit-vector random-diffuse-direction orthographic-matrix camera-ray
    ray-sphere-hit ray-box-hit ggx-reflectance random-ggx-direction))

;; A program from before these were added may have its own, even defined after their callers.
(check-run 0 (checked "(use-package :clsl-library)"
                      (format nil "(define-function caller () (and ~{(~a t)~}))" *added*)
                      (format nil "~{(define-function ~a ((a :bool)) a)~}" *added*)
                      "(define-shader a :fragment () (vec4 (if (caller) 1 0)))"))
(check-run 0 (checked "(use-package :clsl-library)"
                      "(define-function caller () (if (random-fraction) (ray-box-hit (make-ray-box)) 0))"
                      "(define-struct ray-box (hit :float))"
                      "(defmacro random-fraction () t)"
                      "(define-shader a :fragment () (vec4 (random-in-disc) (caller) 1))"))
(check-run 1 (checked "(use-package :clsl-library)" "(define-function caller () (random-fraction 1))"
                      "(define-shader a :fragment () (vec4 (caller)))")
           "(RANDOM-FRACTION 1)")

;; The library's own helpers take no names from its users.
(check-run 0 (checked "(use-package :clsl-library)" "(define-function fade () nil)"
                      "(defmacro stir () nil)"
                      "(define-shader a :fragment ((uv :vec2)) (vec4 (value-noise-2d uv)))"))

(defparameter *misuses*
  '("(value-noise-3d uv)" "(value-noise-2d)" "(linear-to-srgb uv)" "(seed-random uv)"
    "(hash-fraction uv)"
    "(fractal-noise #'value-noise-3d uv 3)"
    "(march-field 1 (vec3 0) (vec3 1) 9)" "(march-field #'normalize (vec3 0) (vec3 1) 9)"
    "(field-shadow (lambda (p q) 1) (vec3 0) (vec3 1) 9 1)" "(antialiased-step 0 (x uv))"))

(dolist (call *misuses*)
  (check-run 1 (checked "(use-package :clsl-library)" "(define-shader mine :vertex ((uv :vec2))"
                        (format nil "  (vec4 ~a))" call))
             "use.lisp:3:9: In MINE:" (format nil "in: ~a" call)))

(check-run 1 (checked "(use-package :clsl-library)" "(define-shader mine :fragment ((uv :vec2))"
                      "  (vec4 (if (> (x uv) 0) (antialiased-grid uv 0.1) 0)))")
           "use.lisp:3:26: In MINE:" "uniform control flow")

;; A mistake in the user's own function stays there.
(check-run 1 (checked "(use-package :clsl-library)" "(define-shader mine :fragment ((uv :vec2))"
                      "  (vec4 (field-normal (lambda (p) (+ p uv)) (vec3 0)) 1))")
           "use.lisp:3:35:" "in: (+ P UV)")

;; The program does not say where the library was built from.
(check-run 1 (run "grep" "-F" (project-file "lisp/library/") *clsl*))
