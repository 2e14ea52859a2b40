;;;; Probing and watching reach every pass of a scene.

(load (project-file "tests/support/drawing.lisp"))

(define-shader small :fragment ((uv :vec2) &uniform (small :sampler2d))
  (let ((grown (+ (x (sample small uv)) 1)))
    (vec4 grown (print (x uv)) (* 10 (x (fragment-coord))) (aref (* (mat2 1) 0) 0 0))))
(define-shader large :fragment ((uv :vec2) &uniform (small :sampler2d) (large :sampler2d))
  (+ (sample large uv) (print (x (sample small uv)))))
(define-scene nested (small :scale 1/8) (large))

(defun drawn (&rest options)
  (apply #'render 'nested :width 64 :height 64 :format :rgba32f :frames 3 options))

(check-equal (format nil "SMALL at 5, 0:~%  (X UV) => 0.6875~%LARGE at 40, 4:~%  (X (SAMPLE SMALL UV)) => 3.0~%")
             (with-output-to-string (*standard-output*)
               (drawn :probe '(40 4))))

(check-near #(55 55 55 1) (pixel (drawn :watch '(* 10 (x (fragment-coord)))) 40 63))
;; Both passes go on feeding back what they would have.
(check-near #(3 3 3 1) (pixel (drawn :watch 'grown) 0 0))
(check-near #(3 3 3 3) (pixel (drawn :watch '(sample large uv)) 0 0))
(check-signals shader-error (drawn :watch 'absent) "cannot be watched")
(check-signals shader-error (drawn :watch '(mat2 1)) "cannot be shown as a colour")

(define-shader counting :fragment (&uniform (counts (:array :int) :storage :read-write))
  (vec4 (atomic-incf (aref counts 0) 1) (* 2 3.0) 0 0))
(define-scene nested :uniforms (list :counts (make-buffer '(:array :int) 1)) (counting) (coordinates))
(check-signals clsl-error (drawn :watch '(* 2 3.0)) "COUNTING" "twice")
