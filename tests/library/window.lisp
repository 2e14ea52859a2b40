;;;; The embedded example, whose path is the argument, shows a scene and follows its file.

(load (project-file "tests/support/windows.lisp"))

(defun save (colour)
  (with-open-file (out "wall.lisp" :direction :output :if-exists :supersede)
    (format out "(define-shader paint :fragment () ~a)~%(define-scene wall (paint))~%" colour)))

(defun find-window (name)
  (parse-integer (xdotool "search" "--name" (format nil "^~a$" name)) :junk-allowed t))

(save "(vec4 1 0 0 1)")
(clsl-test::converse (format nil "'~a' wall.lisp wall" (first *arguments*))
                     (lambda ()
                       (check (turns-p "clsl" '(255 0 0)))
                       (save "(vec4 0 (+ 0.5 0.5) 0 1)")
                       (check (turns-p "clsl" '(0 255 0)))
                       (save "(vec4 unheard-of 0 0 1)")
                       (check (search "wall.lisp:1:" (await "UNHEARD-OF")))
                       (check (equal (colour "clsl") '(0 255 0)))
                       (xdotool "windowsize" (find-window "clsl") 200 100)
                       (save "(vec4 0 0 1 1)")
                       (check (soon (equal (nth 199 (nth 99 (capture "clsl"))) '(0 0 255))))
                       (press "clsl" "Escape")
                       (check (eql (hang-up) 0))))

(check (eql (run (first *arguments*) "wall.lisp" "no-such-scene") 1))

(with-open-file (source (project-file "demos/c/embedded.c"))
  (check (< (loop while (read-line source nil) count t) 30)))
