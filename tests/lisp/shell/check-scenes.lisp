;;;; Mistakes in scenes: `clsl check` finds them with no device, and drawing says where they are.

(write-lines "shaders.lisp"
             "(define-shader a :fragment ((uv :vec2) &uniform (gain :float :default 1)) (vec4 (* gain uv) 0 1))"
             "(define-shader b :fragment ((uv :vec2) &uniform (aa :sampler2d) (cc :sampler2d)) (+ (sample aa uv) (sample cc uv)))"
             "(define-shader c :fragment ((uv :vec2) &uniform (a :sampler2d) (k :float)) (* k (sample a uv)))"
             "(define-shader whole :fragment () (ivec4 1))"
             "(define-shader fill (:compute :workgroup-size (1)) (&uniform (w (:array :int) :storage :read-write)) (setf (aref w 0) 1))")

(defun reports (&rest lines)
  "What checking LINES prints. None of it is an error."
  (apply #'write-lines "scenes.lisp" lines)
  (multiple-value-bind (status output errors)
      (run "env" "VK_ICD_FILENAMES=absent" *clsl* "check" "scenes.lisp" "shaders.lisp")
    (check-equal '(0 "") (list status output))
    errors))

(defun warnings-in (text)
  (count-if (lambda (line) (search " warning:" line)) (clsl::split-string #\Newline text)))

(let ((text (reports "(define-scene s1 (a)"
                     "  (b))"
                     "(define-scene s2 (a)"
                     "  (bb))"
                     "(define-scene s3 (a :as x) (b))"
                     "(define-scene s4 :frames 0"
                     "  (a :cull :back"
                     "     :blend :additive))"
                     "(define-scene s5 (a :as (p q)))"
                     "(define-scene s6 (a :uniforms `(:gian ,(random 1) :gain #(1 2))))"
                     "(define-scene s7 :uniforms (list :nobody 1) (c :uniforms '(:a \"absent.png\")))"
                     "(define-scene s8 (a)"
                     "  (fill))")))
  (check-mentions text
                  "scenes.lisp:2:3: warning: In the scene S1, pass B: B needs a value for the uniform AA"
                  "the uniform CC" "The scene's pictures: A, B."
                  "scenes.lisp:4:3: warning: In the scene S2, pass BB: No program or shader is named BB"
                  "scenes.lisp:5:21: warning:" "write 'X"
                  "scenes.lisp:6:18: warning: In the scene S4: :FRAMES takes"
                  "scenes.lisp:8:6: warning: In the scene S4, pass A: :BLEND takes" ":ADDITIVE"
                  "write '(P Q)" "No uniform is named GIAN" "GAIN takes a :FLOAT"
                  "No uniform is named NOBODY" "absent.png, but there is no such file"
                  "scenes.lisp:13:3: warning: In the scene S8, pass FILL" ":GROUPS")
  (check-equal 12 (warnings-in text)))

;; Nothing is run, and nothing that could be right is doubted.
(check-equal "" (reports "(defvar *name*)"
                         "(define-scene s1 (a) (c))"
                         "(define-scene s2 (a :as *name*) (b))"
                         "(define-scene s3 (a :as 'aa) (b :uniforms (list :cc (make-texture 1 1 nil))))"
                         "(define-scene s4 :uniforms (progn (ext:quit 3)) (b))"
                         "(let ((x 'aa)) (define-scene s5 (a :as x) (b :uniforms `(:cc ,x))))"
                         "(define-scene s6 (fill :groups (+ 1 2) :uniforms '(:w (1 2))) (a :clear (list 0 0 (random 1) 1)))"))

;; A refused shader is reported once, and an option that does not exist at its own line.
(write-lines "refused.lisp" "(define-shader a :fragment () (vec4 nothing))" "(define-scene s (a))"
             "(define-scene u (a" "  :repeet 2))")
(let ((text (nth-value 2 (run-clsl "check" "refused.lisp"))))
  (check-mentions text "refused.lisp:4:3: In the scene U, pass A: :REPEET is not an option")
  (check-equal 0 (warnings-in text)))

;;; Drawing

(write-lines "draw.lisp"
             "(load \"shaders.lisp\")"
             "(define-scene s1 (a)"
             "  (b))"
             "(define-scene s2 (a) (bb))"
             "(define-scene s3 (a)"
             "  (c :as x))"
             "(define-scene s4 (whole :format :rgba8) (a))"
             "(define-scene s5 (a :uniforms (list :gain (lambda () \"loud\"))) (a))")
(flet ((drawn (name) (run-clsl "render" "draw.lisp" name "-o" "x.png" "--size" "2x2")))
  (check-run 1 (drawn "s1") "draw.lisp:3:3:" "pass B" "AA" "The scene's pictures: A, B.")
  (check-run 1 (drawn "s2") "draw.lisp:4:22:" "S2" "BB")
  (check-run 1 (drawn "s3") "draw.lisp:6:3:" "X")
  (check-run 1 (drawn "s4") "pass WHOLE" "an :IVEC4")
  (check-run 1 (drawn "s5") "draw.lisp:8:18:" "pass A" "loud"))
