;;;; What derivatives cost a frame, by the device's clock.

(in-package #:clsl)

(load (format nil "~a../../support/mirrors.lisp" *harness*))

(defparameter *normals*
  "(define-shader ~a :fragment ((uv :vec2))
     (flet ((across (p step) (- (world (+ p step)) (world (- p step)))))
       (let ((p (vec3 (* 3 (- uv 0.5)) 0.5)))
         (dotimes (i 64 (vec4 p 1))
           (incf p (* 0.01 (normalize ~a)))))))"
  "Each pixel follows 64 normals of the marched demo's scene, so that they are all of its work.")

(defun normal-timer (name form)
  (mapc #'eval (read-forms (format nil *normals* name form)))
  (frame-timer (make-graph (user-name name) '())))

(defun mirrors-timer ()
  (frame-timer (make-graph (user-name :mirror-balls) '())))

(define-group "derivatives"
  (load-embedded "demos/marched.lisp")
  (race "Normals by `gradient`" "six differences" 11
        (normal-timer :by-gradient "(gradient #'world p)")
        (normal-timer :by-differences "(vec3 (across p (vec3 1e-3 0 0)) (across p (vec3 0 1e-3 0))
                                             (across p (vec3 0 0 1e-3)))"))
  (let ((demo (project-text "demos/mirrors.lisp")))
    (handler-bind ((warning #'muffle-warning))
      (mapc #'eval (read-forms demo)))
    (let ((analytic (mirrors-timer)))
      (define-mirrors-at-level-0 demo)
      (race "A frame of the mirrors demo" "the same at `:level 0`" 11 analytic (mirrors-timer)))))
