;;;; A build that the driver is slow over: the window says so, and a newer edit overtakes it.

(load (project-file "tests/support/windows.lisp"))

(defun definition (red)
  "Each RED, in 255ths, has code of its own."
  `(define-shader slow :fragment (&uniform (frame :int))
     (vec4 (/ (min (+ frame 1000) ,red) 255) 0 0 1)))

(defun red (window)
  (round (* 255 (aref (corner window) 0))))

(defun hold-edits (&rest reds)
  (clsl::%hold-builds (length reds))
  (loop for red in reds
        for count from 1
        do (eval (definition red))
           (check (soon (= count (clsl::%held-build-count))))))

(defun badge-p ()
  (find '(255 255 255) (reduce #'append (capture "slow")) :test #'equal))

(defun says-building-p ()
  (and (titled-p "slow" "building") (soon (badge-p))))

(defun says-nothing-p ()
  (soon (not (or (search "building" (title "slow")) (badge-p)))))

(eval (definition 1))
(defparameter *window* (show-quietly 'slow :width 120 :height 60))
(pause-before-compiling *window* 0)
(check (bakes-p *window*))
(pause-before-compiling *window* nil)

;; The old picture runs on, and the badge is in no picture that is saved.
(hold-edits 2)
(check (says-building-p))
(check-equal '(1 0 0) (colour "slow"))
(press "slow" "s")
(check (soon (search "saved slow-1.png" (said))))
(check-equal '((1 0 0))
             (remove-duplicates (reduce #'append (rows (texture-image (load-texture "slow-1.png")))) :test #'equal))
(clsl::%hold-builds 0)
(check-equal 2 (red *window*))
(check (says-nothing-p))

;; The newest edit wins, and the older are dropped when they end.
(let ((before (pipelines-built)))
  (hold-edits 3 4)
  (eval (definition 5))
  (check-equal 5 (red *window*))
  (check (says-nothing-p))
  (clsl::%hold-builds 0)
  (check (soon (= (pipelines-built) (+ before 3))))
  (check-equal 5 (red *window*)))

;; An edit of numbers does not wait for a live pipeline that is still being built.
(define-shader slow :fragment () (vec4 (/ 6.0 255) 0 0 1))
(check-equal 6 (red *window*))
(clsl::%hold-builds 1)
(pause-before-compiling *window* 0)
(check (soon (= 1 (clsl::%held-build-count))))
(define-shader slow :fragment () (vec4 (/ 7.0 255) 0 0 1))
(check-equal 7 (red *window*))
(clsl::%hold-builds 0)
(check (bakes-p *window*))
(pause-before-compiling *window* nil)

;; The window leaves the screen at once, and its pipeline goes when the driver is done.
(hold-edits 8 9)
(setf (clsl::window-closing-p *window*) t)
(check (soon (not (find-window "slow"))))
(check (not (clsl::window-closed-p *window*)))
(clsl::%hold-builds 0)
(check (soon (clsl::window-closed-p *window*)))
(check-equal "" (said))
