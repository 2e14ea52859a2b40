;;;; Users' code that loops, or calls BREAK, on a window's thread.

(load (project-file "tests/support/windows.lisp"))

(defun red (window)
  (aref (corner window) 0))

(defparameter *stuck* nil)
(defun spin ()
  (setf *stuck* t)
  (loop (ignore-errors (sleep 0.01))))
(defun stuck-p ()
  (soon (shiftf *stuck* nil)))

(defmacro m () 1)
(define-shader fs :fragment (&uniform (gain :float :default 1)) (vec4 (* gain (m))))
(define-scene stage (fs :format :rgba32f))

(let ((window (show-quietly 'stage)))
  (defmacro m () (break) 1)
  (check-near 1 (red window))
  (check-mentions (said) "debugger" "Break")
  (defmacro m () 0.5)
  (check-near 0.5 (red window))

  (defmacro m () (spin))
  (check (stuck-p))
  (check-near 3 (gpu-eval '(+ 1 2)))
  (defmacro m () 0.25)
  (check-near 0.25 (red window))
  (check-equal 1 (occurrences "Since the macro M did not" (said)))

  (setf (window-uniform window :gain) (lambda () (break) 1))
  (check-near 0.25 (red window))
  (check-mentions (said) "GAIN keeps its last value" "debugger")
  (setf *stuck* nil
        (window-uniform window :gain) #'spin)
  (check (stuck-p))
  (setf (window-uniform window :gain) 2)
  (check-near 0.5 (red window))

  (define-scene stage (fs :repeat (spin)))
  (check (stuck-p))
  (define-scene stage (fs :format :rgba32f))
  (defmacro m () 0.125)
  (check-near 0.25 (red window))

  ;; Slow code is left to finish.
  (said)
  (defmacro m () (unless (shiftf *stuck* t) (sleep 1.5)) 4)
  (check-near 8 (red window))
  (check-equal "" (said))

  (setf *stuck* nil
        (window-uniform window :gain) #'spin)
  (check (stuck-p))
  (press "stage" "q")
  (check (soon (not (find-window "stage")))))

;; Ctrl-C stops it for good, and clsl exits with a window stuck.
(with-conversation ("")
  (send "(define-shader lamp :fragment (&uniform (g :float :default 1) (frame :int))"
        "  (vec4 g 0 (/ (mod frame 256) 255) 1))"
        "(defun spin () (format t \"spinning ~a~%\" (* 11 11)) (finish-output) (loop))"
        "(defvar *w* (show 'lamp :width 32 :height 24))"
        "(setf (window-uniform *w* :g) #'spin)" #\Newline)
  (await "spinning 121")
  (run "kill" "-INT" (ext:external-process-pid clsl-test::*process*))
  (check (await "it was stopped"))
  (check (shows-p "lamp" 255 0))        ; it may have stuck before its first frame
  (check (keeps-running-p "lamp"))
  (send "(setf (window-uniform *w* :g) (lambda () (spin)))" #\Newline)
  (await "spinning 121")
  (check-equal 0 (hang-up)))

;; A save gets `clsl view` going again, even if the first load never ended.
(defun save (red &rest forms)
  (apply #'write-lines "main.lisp"
         "(defun spin () (format t \"spinning~%\") (finish-output) (loop))"
         (append forms (list (format nil "(define-shader lamp :fragment () (vec4 ~a 0 0 1))" red)))))

(save 0 "(spin)")
(with-conversation ("view main.lisp --size 32x24")
  (await "spinning")
  (save 0.2)
  (check (shows-p "lamp" 51 0))
  (save "(m)" "(defmacro m () (spin))")
  (await "spinning")
  (save 0.4 "(break)")
  (check (await "debugger"))
  (check (shows-p "lamp" 102 0))
  (save 0.6 "(spin)")
  (await "spinning")
  (press "lamp" "q")
  (check-equal 0 (hang-up)))
