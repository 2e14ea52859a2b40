;;;; A window follows edits under (DERIVATIVES :ANALYTIC), and one of numbers builds no pipeline.

(load (project-file "tests/support/windows.lisp"))

(define-function height (x) (* 2.0 x))
(define-shader sloped :fragment ()
  (declare (derivatives :analytic))
  (let ((x (x (fragment-coord))))
    (if (> x 0) (vec4 (dfdx (height x)) (derivative #'height 1.0) 0 1) (vec4 0))))

(defparameter *window* (show-quietly 'sloped :format :rgba32f))
(check-near #(2 2 0 1) (corner *window*))

(define-function height (x) (* 4.0 x x))
(check-near #(4 8 0 1) (corner *window*))

;; The background compile must not start between the edit and the count.
(pause-before-compiling *window* 0)
(check (bakes-p *window*))
(pause-before-compiling *window* nil)

(let ((before (pipelines-built)))
  (define-function height (x) (* 3.0 x x))
  (check-near #(3 6 0 1) (corner *window*))
  (check-equal before (pipelines-built)))
(check-equal "" (said))
