;;;; Tint accepts the WGSL of every shader in the corpus, and what WGSL lacks is refused.

(load (project-file "tests/support/corpus.lisp"))

(defvar *written* 0)
(defvar *inexpressible* '())

(defun write-wgsl (label program)
  (dolist (text (stage-texts program :wgsl))
    (write-lines (format nil "~a-~d.wgsl" label (incf *written*)) text)))

(defun tint-report (folder)
  (check-run 0 (run "node" (format nil "~a/tint.mjs" (first *arguments*)) folder))
  (file-text (format nil "~a/report.txt" folder)))

(map-corpus (lambda (label program)
              (handler-case (write-wgsl label program)
                (shader-error (refusal)
                  (check-mentions (princ-to-string refusal) "the target :WGSL, which has no")
                  (push label *inexpressible*)))))

;;; Demos and pages are free to use what WGSL lacks. Of the rest, only these do.
(check-equal '("own-every-stage" "own-sprite" "own-sprite-face" "own-vulkan-only")
             (sort (remove-if (lambda (label) (member (subseq label 0 5) '("file-" "page-") :test #'string=))
                              *inexpressible*)
                   #'string<))

;;; Long forms stay within Tint's limits on nesting.
(defun nested-shader (head depth)
  (let ((form '(incf a)))
    (dotimes (i depth `(define-shader nested :fragment ((p :float)) (let ((a p)) ,form (vec4 a))))
      (setf form `(,@head ,form)))))

(map-made #'write-wgsl "long"
          `((define-shader chain :fragment ((uv :vec2))
              (let* ((a (x uv)) ,@(loop repeat 5000 collect '(a (+ a 1.0))))
                (vec4 (+ ,@(loop repeat 1000 collect 'a)))))
            (define-shader clauses :fragment ((uv :vec2) &uniform (n :int))
              (vec4 (cond ,@(loop for i below 500 collect `((= n ,i) (* ,i (dfdx (x uv))))) (t 0.0))))
            (define-shader busy-clauses :fragment ((uv :vec2))
              (let ((a (x uv)))
                (vec4 (cond ,@(loop for i below 500 collect `((< (incf a) ,i) ,i)) (t 0.0)))))
            ,(nested-shader '(when (> a 0)) 60)
            ,(nested-shader '(dotimes (i 2)) 60)))
(eval (nested-shader '(when (> a 0)) 61))
(check-signals shader-error (compile-program '(:fragment nested) :target :wgsl) "limit of 60")

(check (> *written* 700))
(check-equal (format nil "~d accepted~%" *written*) (tint-report "."))

(load (project-file "tests/support/random-control.lisp"))
(ensure-directories-exist "random/")
(dotimes (i 3000)
  (when (define-quietly (random-shader))
    (write-lines (format nil "random/~d.wgsl" i) (first (stage-texts '(:fragment random-control) :wgsl)))))

;;; One of them meets the limit that docs/targets.md describes under "Leaving two levels at once".
(let ((report (tint-report "random")))
  (check (> (length (directory "random/*.wgsl")) 1000))
  (check-equal '("980") (loop for file in (directory "random/*.wgsl")
                              when (search (format nil "~%~a:" (file-namestring file))
                                           (format nil "~%~a" report))
                                collect (pathname-name file))))

(ensure-directories-exist "calls/")
(let ((*leaves-functions-p* t))
  (dotimes (i 1500)
    (when (define-quietly (random-shader))
      (write-lines (format nil "calls/~d.wgsl" i) (first (stage-texts '(:fragment random-control) :wgsl))))))
(let ((count (length (directory "calls/*.wgsl"))))
  (check (< 300 count 1200))
  (check-equal (format nil "~d accepted~%" count) (tint-report "calls")))

;;; The judge does refuse.
(write-lines (ensure-directories-exist "wrong/branch.wgsl")
             "@fragment fn main(@location(0) x: f32) -> @location(0) f32 {"
             "    if x > 0.5 { return dpdx(x); }"
             "    return 0.0;"
             "}")
(check-mentions (tint-report "wrong") "uniform control flow" "0 accepted")

;;; Refusals

(defmacro check-lacks (stage parameters form &rest mentions)
  `(progn (eval '(define-shader lacking ,stage ,parameters ,form))
          (check (compile-program '(,(if (consp stage) (first stage) stage) lacking) :target :glsl))
          (check-signals shader-error
              (compile-program '(,(if (consp stage) (first stage) stage) lacking) :target :wgsl)
            "In LACKING" ":WGSL" ,@mentions)))

(check-lacks :fragment ((uv :vec2) &uniform (tex :sampler2d))
  (vec4 (texture-query-lod tex uv) 0 1) "in: (TEXTURE-QUERY-LOD TEX UV)")
(check-lacks :fragment ((uv :vec2) &uniform (tex :sampler2d-shadow))
  (vec4 (sample tex uv :compare 0.5 :ddx uv :ddy uv)) ":COMPARE with :DDX" "in: (SAMPLE TEX UV")
(check-lacks :fragment ((uv :vec2) &uniform (tex :sampler2d-shadow))
  (vec4 (sample tex uv :compare 0.5 :bias 1.0)) ":COMPARE with :BIAS" "in: (SAMPLE TEX UV")
(check-lacks :fragment ((uv :vec2) &uniform (tex :sampler2d-shadow))
  (vec4 (sample tex uv :compare 0.5 :level 1.0)) ":LEVEL" "in: (SAMPLE TEX UV")
(check-lacks (:compute :workgroup-size (1)) (&uniform (counts :image2d :format :r32ui :access :read-write))
  (atomic-incf (image-load counts (ivec2 0))) "images" "in: (ATOMIC-INCF")
(check-lacks (:compute :workgroup-size (1)) (&shared (pair (:array :int 2)))
  (progn (atomic-incf (aref pair 0)) (workgroup-uniform-load pair)) "in: (WORKGROUP-UNIFORM-LOAD PAIR)")
(check-lacks :vertex (&uniform (seen (:array :int) :storage :read-write))
  (vec4 (setf (aref seen 0) 1)) "vertex shaders" "SEEN")

(eval `(define-shader deep :fragment (&uniform (n :int))
         (let ((sum 0.0))
           ,(loop with form = '(incf sum) for i below 130
                  do (setf form `(when (> n ,i) (incf sum) ,form))
                  finally (return form))
           (vec4 sum))))
(check-signals shader-error (compile-program '(:fragment deep) :target :wgsl) ":WGSL" "nested")

(mapc #'define-quietly (file-forms (project-file "tests/cases/shaders.lisp")))
(check-signals shader-error (compile-program 'every-stage :target :wgsl)
  "In CONTROL" ":WGSL" "tessellation-control")
(check-signals shader-error (compile-program '(:vertex corner :geometry strip) :target :wgsl)
  "In STRIP" ":WGSL" "geometry")
