;;;; Where -o writes, and what it leaves as it was.

(write-lines "draw.lisp"
             "(print 'noise)"
             "(define-shader corner :vertex () (vec4 0))"
             "(define-shader white :fragment () (vec4 1))"
             "(define-program both :vertex corner :fragment white)"
             "(define-shader clock :fragment (&uniform (time :float)) (vec4 time 0 0 1))")

(defun shell (command)
  "COMMAND has clsl as $0, and $WGSL for the arguments that compile a shader."
  (run "sh" "-c" (format nil "WGSL='compile draw.lisp clock --target wgsl'; ~a" command) *clsl*))

(defun files () (nth-value 1 (run "ls")))
(defun same-contents-p (one other) (equalp (clsl::read-file one) (clsl::read-file other)))

(check-run 0 (shell "$0 $WGSL -o plain.wgsl"))
(defparameter *code* (file-text "plain.wgsl"))

(dolist (path '("-" "/dev/stdout" "/dev/fd/1" "/proc/self/fd/1"))
  (write-lines "log" "before")
  (check-run 0 (shell (format nil "{ $0 $WGSL -o ~a && echo after; } >>log" path)))
  (check-equal (format nil "before~%~aafter~%" *code*) (file-text "log")))
(check-run 0 (shell "{ echo before >&3; $0 $WGSL -o /dev/fd/3; echo after >&3; } 3>log"))
(check-equal (format nil "before~%~aafter~%" *code*) (file-text "log"))
(check-equal *code* (nth-value 1 (shell "$0 $WGSL -o - | cat")))

;; Links stay links, even one that leads nowhere yet.
(check-run 0 (shell "echo old >one && ln one other && ln -s made dangling &&
                     $0 $WGSL -o one && $0 $WGSL -o dangling && test -L dangling"))
(check-equal (list *code* *code*) (mapcar #'file-text '("other" "made")))
(clsl::write-file "one" "short")
(check-equal "short" (file-text "other"))
(check-run 2 (shell "ln draw.lisp twin && $0 $WGSL -o twin") "overwrite")
(check-run 2 (shell "cp draw.lisp 'a*?' && $0 compile 'a*?' clock -o './a*?'") "overwrite")

;; A stream has no neighbours to number.
(check-run 0 (shell "$0 render draw.lisp --size 2x2 --frames 2 -o f.png && cat f-0000.png f-0001.png >both"))
(check-run 0 (shell "mkfifo pipe && : >streamed"))
(let ((before (files)))
  (dolist (command '("$0 render draw.lisp --size 2x2 --frames 2 -o - >streamed"
                     "cat pipe >streamed & $0 render draw.lisp --size 2x2 --frames 2 -o pipe && wait"))
    (check-run 0 (shell command))
    (check (same-contents-p "both" "streamed")))
  (check-run 0 (shell "$0 demo circle --size 3x2 -o - >streamed && file streamed") "PNG image data, 3 x 2")
  (check-run 1 (run-clsl "compile" "draw.lisp" "both" "-o" "-") "--stage")

  ;; No name belies its contents.
  (dolist (name '("a.mov" "a.PDF" "a.html" "a.spv"))
    (check-run 1 (run-clsl "render" "draw.lisp" "-o" name) name ".png or .hdr"))
  (check-signals clsl-error (save-image (texture-image (make-texture 1 1 nil)) "a.mp4") "not as .mp4")
  (check-run 1 (run-clsl "compile" "draw.lisp" "clock" "-o" "a.wgsl") "--target vulkan" ".spv")
  (check-run 1 (shell "$0 $WGSL -o a.spv") "--target wgsl")
  (check-equal before (files)))
(check-run 0 (shell "mkdir v1.jpg && $0 render draw.lisp --size 1x1 -o v1.jpg/picture && file v1.jpg/picture") "PNG")

;;; A file of GLSL, given as if it were Lisp

(write-lines "toy.frag" "// A toy" "void mainImage(out vec4 colour, in vec2 at) { colour = vec4(1); }")
(write-lines "toy.txt" "#version 460" "void main() {}")
(dolist (arguments '(("view" "toy.frag") ("check" "toy.frag") ("render" "toy.txt" "-o" "a.png")))
  (check-run 1 (apply #'run-clsl arguments) "is GLSL" "(define-program toy :fragment #p\"toy.")
  (check (not (search "unbound" (file-text ".errors")))))
