;;;; The panel's controls and button, and the key that steps through render targets.

(load (project-file "tests/support/windows.lisp"))

(defun row-middle (row)
  "Rows with a widget are 23 pixels apart."
  (+ 21 (* 23 row)))

(defun click (name x y)
  (xdotool "mousemove" "--window" (find-window name) x y "click" 1))

(defun drag (name x y to-x)
  (xdotool "mousemove" "--window" (find-window name) x y "mousedown" 1
           "mousemove" "--window" (find-window name) to-x y "mouseup" 1))

(defun screen-pixel (name x y)
  (nth x (nth y (capture name))))

(defun panel-shown-p (name)
  (not (equal (screen-pixel name 6 14) (screen-pixel name 315 14))))

(defun panel-loaded-p ()
  (search "clsl-panel" (nth-value 1 (run "cat" (format nil "/proc/~d/maps" (ext:getpid))))))

(defun source (gain steps lit)
  (format nil "~c;; Grüße~c~%(define-function level (&uniform (gain :float~a)) gain)~c~%~
               (define-shader other :fragment (&uniform (gain :float :range (0 1))) (vec4 gain))~c~%~
               (define-shader dials :fragment~c~%  (&uniform (steps :int #| few |# :default ~a :range (0 10))~c~%~
               (lit :bool :default ~a) (tint :vec3 :color t) (eye-position :vec3))~c~%~
               (vec4 (level) (/ steps 10) (if lit (x tint) 0) (+ 1 (x eye-position))))~c~%"
          (code-char #xfeff) #\Return gain #\Return #\Return #\Return steps #\Return lit #\Return #\Return))

(clsl::write-file "dials.lisp" (source " :range (0.2 1)" "(+ 1 1)" "nil"))
(load "dials.lisp")

(let ((window (show-quietly 'dials :width 320 :height 200 :format :rgba32f)))
  (flet ((becomes-p (expected)
           (soon (clsl-test::same-p expected (corner window) 1e-3)))
         (row (name)
           (row-middle (position name (remove :eye-position (getf (program-interface 'dials) :uniforms)
                                              :key (lambda (uniform) (getf uniform :name)))
                                 :key (lambda (uniform) (getf uniform :name))))))
    (check (becomes-p #(0.2 0.2 0 1)))
    (check (titled-p "dials" "Tab"))
    (check (not (panel-loaded-p)))
    (press "dials" "Tab")
    (check (soon (panel-shown-p "dials")))
    (check (panel-loaded-p))

    ;; Alpha would show a move of the camera.
    (drag "dials" 150 (row :gain) 315)
    (check (becomes-p #(1 0.2 0 1)))
    (check-near 1 (window-uniform window :gain))
    (click "dials" 204 (row :steps))
    (check (becomes-p #(1 0.5 0 1)))
    (click "dials" 120 (row :lit))
    (check (becomes-p #(1 0.5 1 1)))

    (press "dials" "s")
    (check (soon (probe-file "dials-1.png")))
    (check-equal 1 (length (remove-duplicates (reduce #'append (rows (texture-image (load-texture "dials-1.png"))))
                                              :test #'equal)))

    (click "dials" 150 (row-middle 4))
    (check (soon (search "Saved" (said))))
    (check-equal (source " :range (0.2 1) :default 1.0" "5" "t") (file-text "dials.lisp"))

    (drag "dials" 130 (row :tint) 30)
    (check (soon (< (aref (corner window) 2) 0.9)))

    ;; A value lasts through an edit, until its own default is edited.
    (define-function level (&uniform (gain :float :range (0.2 1))) (* gain 0.5))
    (check-near 0.5 (aref (corner window) 0))
    (define-function level (&uniform (gain :float :range (0.2 1) :default 0.4)) gain)
    (check-near 0.4 (aref (corner window) 0))

    (let ((panel (clsl::make-panel window)))
      (write-lines "wrong.lisp" "" "(define-shader dials :fragment () (vec4 unknown))")
      (check-signals shader-error (load "wrong.lisp"))
      (check-mentions (second (assoc :error (clsl::panel-rows panel nil))) "wrong.lisp:2:" "UNKNOWN"))
    (check (soon (find-if (lambda (pixel) (equal pixel '(255 115 102))) (reduce #'append (capture "dials")))))
    (check (soon (plusp (first (clsl::%time-passes (clsl::window-pipeline window) t)))))

    (press "dials" "Tab")
    (check (soon (not (panel-shown-p "dials")))))
  (close-window window))

;;; Render targets

(define-shader colours :fragment () (values (vec4 0.2 0.4 0.6 1) :depth 0.8))
(define-shader counts :fragment () (uvec4 7))
(define-shader final :fragment () (vec4 1 0 0 1))
(define-scene layered (colours :scale 1/2 :depth-as 'far) (counts :format :r32ui) (final))

(show-quietly 'layered)
(loop for (colour caption) in '(((255 0 0) " ms") ((51 102 153) "colours, 16x12 rgba16f") ((204 204 204) "far")
                                ((7 7 7) "counts"))
      do (check (turns-p "layered" colour))
         (check (titled-p "layered" caption))
         (press "layered" "t"))
(check (turns-p "layered" '(255 0 0)))
(check-equal "" (said))
