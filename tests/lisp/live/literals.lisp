;;;; An edit of numbers alone builds no pipeline, and every edit draws what RENDER does.

(load (project-file "tests/support/windows.lisp"))

(defun redefine (form)
  (eval `(define-shader tuned :fragment ((uv :vec2)) (vec4 ,form))))

(redefine 0.0)
(defparameter *window* (show-quietly 'tuned :format :rgba32f))

(defun samples (image)
  (list (pixel image 3 5) (pixel image 29 20)))

(defun edit (form)
  "Check the window's pixels after an edit, and return how many pipelines it built on the way."
  (check (bakes-p *window*))
  (let ((before (pipelines-built))
        (image (progn (redefine form) (window-image *window*))))
    (prog1 (- (pipelines-built) before)
      (let ((expected (samples (render 'tuned :width 32 :height 24 :format :rgba32f))))
        (check-near expected (samples image))
        (check (bakes-p *window*))
        (check-near expected (samples (window-image *window*)))))))

;; The background compile must not start between an edit and the count, however slow the machine is.
(let ((waiting #'bakes-p))
  (setf (fdefinition 'bakes-p)
        (lambda (window)
          (pause-before-compiling window 0)
          (prog1 (funcall waiting window) (pause-before-compiling window nil)))))

;; Equal literals that become different, and an integer that stands for a float.
(check-equal 1 (edit '(+ (* 0.5 (x uv)) (* 0.5 (y uv)) 2)))
(check-equal 0 (edit '(+ (* 0.25 (x uv)) (* -7.0 (y uv)) 3.5)))
(check-equal 0 (edit '(+ (* 0.0 (x uv)) (* 1.0 (y uv)) 0)))

;; Arithmetic that could have been folded, a constant, a vector and a function.
(define-shader-constant +gain+ 2.0)
(define-function lifted (v) (+ v 0.125))
(check-equal 1 (edit '(lifted (* (vec4 1 2 3 4) (/ 1.0 3.0) (* 2 3) +gain+ (x uv)))))
(check-equal 0 (edit '(lifted (* (vec4 4 3 2 1.5) (/ 2.0 7.0) (* 2 5) +gain+ (x uv)))))
(let ((before (pipelines-built)))
  (define-shader-constant +gain+ 0.0)
  (define-function lifted (v) (+ v 0.75))
  (check-near #(0.75 0.75 0.75 0.75) (corner *window*))
  (check-equal before (pipelines-built)))

;; Literals that decide what the code is: a whole power, and bounds that are in order.
(check-equal 1 (edit '(expt (- (x uv) 2.0) 2.0)))
(check-equal 0 (edit '(expt (- (x uv) 3.0) 2.0)))
(check-equal 1 (edit '(expt (- (x uv) 3.0) 3.0)))
(check-equal 1 (edit '(expt (+ (x uv) 3.0) 2.5)))
(check-equal 0 (edit '(expt (+ (x uv) 3.0) 1.5)))
(check-equal 1 (edit '(clamp (x uv) 0.25 0.5)))
(check-equal 1 (edit '(clamp (x uv) 0.75 0.5)))

;; A table stays in the code, unless it is so large that lavapipe is given it in a uniform.
(check-equal 1 (edit `(aref (vector ,@(loop for i below 24 collect (* i 0.5))) (floor (* 23.5 (x uv))))))
(check-equal 1 (edit `(aref (vector ,@(loop for i below 24 collect (* i 1.5))) (floor (* 23.5 (x uv))))))

;; More literals than the buffer holds.
(edit `(let ((sum 0.0)) (when (> (x uv) 2) ,@(loop for i below 260 collect `(incf sum (x (* (mat4 ,i ,@(loop for k below 15 collect k)) (vec4 uv uv)))))) (+ sum 0.5)))

;; A default is a literal too, and COMPILE-PROGRAM's own output has no buffer for them.
(define-shader tuned :fragment (&uniform (level :float :default 1.5)) (vec4 (* level 2.0)))
(check-near 3 (aref (corner *window*) 0))
(define-shader tuned :fragment (&uniform (level :float :default 2.5)) (vec4 (* level 2.0)))
(check-near 5 (aref (corner *window*) 0))
(check-equal 1 (length (getf (program-interface (compile-program 'tuned)) :uniforms)))
(check-equal "" (said))
