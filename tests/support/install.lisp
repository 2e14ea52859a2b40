;;;; What the tests of installing share. The examples check their own pixels.

(defvar *cmake* (pop *arguments*))
(defvar *cpack* (pop *arguments*))
(defvar *cc* (pop *arguments*))
(defvar *build* (pop *arguments*))

(defun here (name)
  (format nil "~a~a" (namestring (ext:getcwd)) name))

(defun shell (control &rest arguments)
  (run "sh" "-ec" (apply #'format nil control arguments)))

(defun output-of (control &rest arguments)
  (multiple-value-bind (status output errors) (apply #'shell control arguments)
    (assert (zerop status) () "~a" errors)
    (string-right-trim '(#\Newline) output)))

(defun check-examples (folder)
  (check-run 0 (run (format nil "~a/pixels" folder)) "has changed" "(16, 16): ff9933")
  (check-run 0 (run (format nil "~a/renderer" folder)) "frame 1 at (96, 96): ff00ff")
  (check-run 0 (run (format nil "~a/ahead" folder)) "(16, 64): ff0066"))

(defun check-command-draws (command)
  (write-lines "orange.lisp" "(define-shader orange :fragment () (vec4 1 0.6 0.2 1))")
  (check-run 0 (run command "render" "orange.lisp" "orange" "--size" "2x2" "-o" "orange.png"))
  (check-near #(1 0.6 0.2 1) (pixel (texture-image (load-texture "orange.png")) 1 1)))
