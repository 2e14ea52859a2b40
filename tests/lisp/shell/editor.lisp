;;;; What a real Emacs is told of names, by `clsl view --swank`.

(load (project-file "tests/support/conversation.lisp"))

(write-lines "viewed.lisp"
             "(define-shader-constant width"
             "  0.1)"
             "(define-shader-variable *seed*"
             "  (uint 1))"
             "(define-enum finish"
             "  :matte :metal)"
             "(define-struct ball"
             "  (centre :vec3)"
             "  (size :float))"
             "(define-function ring ((p :vec2) radius &uniform (time :float))"
             "  \"The distance to a circle.\""
             "  (abs (- (norm p) radius time)))"
             "(define-function halve"
             "    ((a :float))"
             "  (/ a 2))"
             "(define-shader corner :vertex ()"
             "  (vec4 0))"
             "(define-shader white :fragment"
             "    ()"
             "  (vec4 1))"
             "(define-program both"
             "  :vertex corner"
             "  :fragment white)"
             "(define-scene rings"
             "  :width 16 :height 16"
             "  (white))")

(with-conversation ("view viewed.lisp --swank 0")
  (await "127.0.0.1, port ")
  (check-run 0 (run "env" (format nil "HOME=~a" (ext:getcwd)) "emacs" "--batch"
                    "-l" (project-file "tests/support/editor-names.el")
                    (parse-integer (await ".") :junk-allowed t) "viewed.lisp"))
  (check-mentions (file-text ".output")
                  "(smoothstep 0 => (smoothstep from ===> to <=== number)"
                  "=> (sample texture coordinates &key ===> level <=== bias"
                  "(ring p => (ring (p :vec2) ===> radius <===)"
                  "=> (make-ball &key centre size)"
                  "=> (ball-size ===> ball <===)"
                  "(axis :vec3) <=== (angle :float))"
                  "=> (render ===> program <=== &rest options)"
                  "=> (define-shader name ===> stage <=== parameters &body body)"
                  "(step => (step ===> form <===)"
                  "(step 1 => (step edge ===> number <===)"
                  "faceless => nil" "ring => (ring (p :vec2) radius)" "dfdx => (dfdx value)"
                  "pixel => (pixel image x y)"
                  "smoothst => ((smoothstep) (smoothstep) smoothstep)" "rin => ((ring rings)"
                  "uvec3 => ((uvec3)" "load-text => ((load-texture)"
                  "fwidth => (fwidth value) built-in" "The distance to a circle."
                  "The :mat2 that turns x towards y" "at column X and row Y"
                  "refract => (refract"
                  "ring => viewed.lisp: (define-function ring"
                  "ball-size => viewed.lisp: (define-struct ball"
                  "rings => viewed.lisp: (define-scene rings"
                  "=> space.lisp: (define-function rotation-2d"
                  "=> image.lisp: (defun save-image" "=> scene.lisp: (defmacro define-scene"
                  "=> builtins.def: BUILTIN(" "=> text.lisp: (defstruct (location"
                  "(define-condition shader-error"
                  "=> (fma ===>" "finish => viewed.lisp: (define-enum finish"
                  "isqrt => integers.lisp: (define-operator isqrt"
                  "interned nil"))
(check-equal (file-text "viewed.lisp") (file-text "indented.lisp"))
