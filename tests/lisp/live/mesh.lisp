;;;; `clsl view` follows a model's file.

(load (project-file "tests/support/windows.lisp"))

(defun save-model (red &optional (face "f 1 2 3"))
  (write-lines "model.obj" (format nil "~:{v ~d ~d 0 ~d 0 0~%~}~a" `((-1 -1 ,red) (3 -1 ,red) (-1 3 ,red)) face)))

(save-model 0.2)
(write-lines "main.lisp"
             "(define-shader place :vertex ((position :vec4) (color :vec4)) (values position :paint color))"
             "(define-shader paint :fragment ((paint :vec4)) paint)"
             "(define-program painted :vertex place :fragment paint)"
             "(define-scene model (painted :mesh \"model.obj\"))")

(with-conversation ("view main.lisp --size 32x24")
  (check (shows-p "model" 51 0))
  (save-model 0.6)
  (check (shows-p "model" 153 0))
  (save-model 0.8 "f 1 2 9")
  (check (await "model.obj: it is damaged"))
  (check (shows-p "model" 153 0))
  (save-model 1)
  (check (shows-p "model" 255 0)))
