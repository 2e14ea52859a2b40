;;;; Dragging, scrolling and typing at a window, as its shaders see them.

(load (project-file "tests/support/windows.lisp"))

(defun point-at (name x y)
  (xdotool "mousemove" "--window" (find-window name) x y))

(defun drag (name button x y across down)
  (xdotool "mousemove" "--window" (find-window name) x y "mousedown" button
           "mousemove_relative" "--" across down "mouseup" button))

(defmacro check-becomes (expected form)
  `(progn (soon (clsl-test::same-p ,expected ,form 1e-3))
          (check-near ,expected ,form 1e-3)))

;; It is a tenth of the window's size, and adds up motion and the frames of a middle click.
(define-shader totals :fragment
    ((uv :vec2) &uniform (totals :sampler2d) (mouse-motion :vec2) (mouse-buttons :bvec3) (mouse-uv :vec2))
  (let ((before (sample totals uv)))
    (vec4 (+ (swizzle before :xy) (if (x mouse-buttons) mouse-motion (vec2 0)))
          (max (z before) (if (z mouse-buttons) 1 0))
          (x mouse-uv))))
(define-shader panes :fragment
    (&uniform (totals :sampler2d) (mouse-buttons :bvec3) (mouse-wheel :float) (resolution :vec2) (time-step :float))
  (case (floor (x (fragment-coord)))
    (0 (fetch totals (ivec2 0)))
    (1 (vec4 (select mouse-buttons (vec3 1) (vec3 0)) mouse-wheel))
    (2 (vec4 (if (key-down-p :q) 1 0) (if (key-down-p :left) 1 0) (if (key-down-p :space) 1 0) 0))
    (t (vec4 resolution (texture-size totals)))))
(define-scene sensed :filter :nearest (totals :scale 1/10 :format :rgba32f) (panes :format :rgba32f))

(let ((window (show 'sensed :width 100 :height 50)))
  (flet ((pane (x) (pixel (window-image window) x 0)))
    (check-becomes #(100 50 10 5) (pane 3))
    (point-at "sensed" 20 10)
    (check-becomes #(0 0 0 0.2) (pane 0))
    (xdotool "mousedown" 1)
    (check-becomes #(1 0 0 0) (pane 1))
    (point-at "sensed" 50 30)
    (check-becomes #(0.3 0.4 0 0.5) (pane 0))
    (xdotool "mouseup" 1 "mousedown" 3)
    (check-becomes #(0 1 0 0) (pane 1))
    (xdotool "mouseup" 3 "click" 2 "click" "--repeat" 3 "--delay" 1 4 "click" 5)
    (check-becomes #(0 0 0 2) (pane 1))
    (check-becomes #(0.3 0.4 1 0.5) (pane 0))

    ;; Q would close it, and Space pause it.
    (xdotool "windowfocus" "--sync" (find-window "sensed") "keydown" "q" "keydown" "space")
    (check-becomes #(1 0 1 0) (pane 2))
    (xdotool "keyup" "q" "keyup" "space" "keydown" "Left")
    (check-becomes #(0 1 0 0) (pane 2))
    (xdotool "keyup" "Left")
    (check-becomes #(0 0 0 0) (pane 2))
    (check (titled-p "sensed" " ms"))

    (press "sensed" "f")
    (check-becomes #(1280 1024 128 102) (pane 3))
    (press "sensed" "F11")
    (check-becomes #(100 50 10 5) (pane 3)))
  (close-window window))

;;; The camera, and what counts as a change

(define-function shade () 0.0)
(define-shader lens :fragment
    (&uniform (eye-position :vec3) (view-matrix :mat4) (frames-since-change :int) (frame :int)
              (time-step :float) (gain :float :default 0))
  (case (floor (x (fragment-coord)))
    (0 (vec4 eye-position 0))
    (1 (* view-matrix (vec4 0 0 0 1)))
    (t (vec4 (- frame frames-since-change) frames-since-change time-step (+ gain (shade))))))
(define-scene filmed :camera '(:eye #(0 0 4) :angle #.(/ pi 2)) (lens :format :rgba32f))

(let ((window (show 'filmed :width 100 :height 60)))
  (labels ((pane (x) (pixel (window-image window) x 0))
           (changed-at () (aref (pane 2) 0))
           (changes-p (action)
             (let ((before (changed-at)))
               (funcall action)
               (soon (> (changed-at) before)))))
    (check-becomes #(0 0 4 0) (pane 0))
    (check (changes-p (lambda () (drag "filmed" 1 50 30 -30 0))))
    (check-becomes #(4 0 0 0) (pane 0))
    (xdotool "click" 4)
    (check-becomes #(3.6 0 0 0) (pane 0))
    (drag "filmed" 3 50 30 15 0)
    (check-becomes #(1.8 0 -3.6 1) (pane 1))
    (check (changes-p (lambda () (define-function shade () 1.0))))
    (check-becomes #(3.6 0 1.8 0) (pane 0))
    (check (changes-p (lambda () (setf (window-uniform window :gain) 1))))
    (check (changes-p (lambda () (xdotool "windowsize" (find-window "filmed") 90 60))))
    (let ((before (changed-at)))
      (point-at "filmed" 5 5)
      (check (bakes-p window))
      (check-equal before (changed-at)))

    ;; A pass that accumulates does not run while paused, and must still be told of the change.
    (press "filmed" "space")
    (check (titled-p "filmed" "paused"))
    (check (changes-p (lambda () (setf (window-uniform window :gain) 2))))
    (check (changes-p (lambda () (press "filmed" "period"))))
    (check-near (vector 0 1/60) (subseq (pane 2) 1 3))

    (define-scene filmed :camera '(:eye #(1 2 3)) (lens :format :rgba32f))
    (check-becomes #(1 2 3 0) (pane 0)))
  (close-window window))

;; A window's uniform can name a picture.
(define-shader one :fragment () (vec4 1))
(define-shader nought :fragment () (vec4 0))
(define-shader either :fragment (&uniform (source :sampler2d)) (fetch source (ivec2 0)))
(define-scene switch (one) (nought) (either :uniforms '(:source one)))
(let ((window (show-quietly 'switch)))
  (check-near #(1 1 1 1) (corner window))
  (setf (window-uniform window :source) 'nought)
  (check-near #(0 0 0 0) (corner window)))
