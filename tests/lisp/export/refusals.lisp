;;;; `clsl export` as a command, and what it says a page cannot have.

(write-lines "white.frag" "#version 460" "layout(location = 0) out vec4 colour;" "void main() { colour = vec4(1); }")
(write-lines "scenes.lisp"
             "(define-shader flat :fragment (&uniform (level :float :default 1)) (vec4 level))"
             "(define-shader counts :fragment () (ivec4 1))"
             "(define-program foreign :fragment #p\"white.frag\")"
             "(define-scene called :uniforms (list :level (lambda () 1)) (flat))"
             "(define-scene eightfold (flat :samples 8))"
             "(define-scene masked (flat :stencil '(:test :equal)))"
             "(define-scene plain (flat))")

(check-run 0 (run-clsl "export" "scenes.lisp" "-o" "-" "--size" "5x3" "--set" "level=0.5")
           "<!doctype html>" "<title>plain</title>" "<canvas width=\"5\" height=\"3\">")
(check (notany (lambda (part) (search part (file-text ".output"))) '("http:" "https:")))

(write-lines "page.html" "kept")
(loop for (name . mentions) in '(("called" "scenes.lisp:4:" "pass FLAT" "Lisp function" "LEVEL")
                                 ("eightfold" ":SAMPLES 8") ("masked" ":STENCIL") ("counts" "integers")
                                 ("foreign" "GLSL"))
      do (check-equal 1 (values (run-clsl "export" "scenes.lisp" name "-o" "page.html")))
         (dolist (mention mentions)
           (check-mentions (file-text ".errors") mention)))
(check-equal (format nil "kept~%") (file-text "page.html"))
(check-run 1 (run-clsl "export" "scenes.lisp" "-o" "page.png") ".html")
(check-run 2 (run-clsl "export" "scenes.lisp") "-o is missing")

(loop for (text code) in '(("" "") ("a" "YQ==") ("ab" "YWI=") ("ab?~" "YWI/fg=="))
      do (check-equal code (clsl::decode-utf-8 (clsl::base64 (clsl::encode-utf-8 text)))))
