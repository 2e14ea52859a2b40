(check-like-readme)
(check-moves 'model)

;; Its mesh is what its script writes, and a copy of the demo finds it from any folder.
(check-equal (file-text (project-file "demos/knot.obj"))
             (nth-value 1 (run-clsl "run" (project-file "demos/meshes/knot.lisp"))))
(write-lines "mine.lisp" (file-text *demo*))
(check-run 0 (run-clsl "render" "mine.lisp" "-o" "mine.png" "--size" "8x8"))
