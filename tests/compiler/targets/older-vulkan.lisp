;;;; SPIR-V for Vulkan 1.0 to 1.2 is valid there, and does what 1.3's does.

(load (project-file "tests/support/agreement.lisp"))
(load (project-file "tests/support/spirv.lisp"))

(let ((*demo-passes* (remove "reduction" *demo-passes* :key #'first :test-not #'string=)))
  (check-agreement '(((:version 1.0) run-directly ()) ((:version 1.0 :optimize t) run-directly ()))))

(define-shader chosen :fragment ((n :int) &uniform (table (:array :mat2 3) :push t) (flags (:array :bvec2 2) :push t))
  (when (> n 5) (discard))
  (vec4 (select (> n 1) (aref (aref table n) 0) (vec2 1)) (select (aref flags n) (vec2 1) (vec2 0))))

(define-shader whole-matrix :fragment ((n :int) &uniform (table (:array :mat2 3) :push t))
  (vec4 (determinant (aref table n))))

(loop for (version header) in '((1.0 #x10000) (1.1 #x10300) (1.2 #x10500))
      do (setf *kept* '())
         (flet ((keep (label program)
                  (dolist (optimize '(nil t))
                    (handler-case
                        (let ((compiled (compile-quietly program :version version :optimize optimize)))
                          (dolist (stage (program-stages compiled))
                            (keep-module label (program-code compiled stage))))
                      (shader-error (refusal)
                        (check-mentions (princ-to-string refusal) "of the target :VULKAN, which has no"))))))
           (keep "chosen" 'chosen)
           (keep "matrix" 'whole-matrix)
           (map-made #'keep "own" (file-forms (project-file "tests/cases/shaders.lisp"))))
         (check (> (length *kept*) 40))
         (check-run 0 (apply #'run (first *arguments*) (format nil "vulkan~,1f" version) *kept*)
                    (format nil "~d valid" (length *kept*)))
         (let ((code (program-code (compile-program 'chosen :version version) :fragment)))
           (check-equal header (aref code 1))
           (check-equal '(0 1) (list (length (instructions code :demote)) (length (instructions code :kill))))))

;;; lavapipe goes on computing for a fragment that has ended, so look at the order of the code.
(define-shader cut-first :fragment ((uv :vec2))
  (when (< (x uv) 0.5) (discard))
  (let ((slope (dfdx uv)))
    (vec4 (sin slope) 0 1)))

(let* ((text (program-code (compile-program 'cut-first :target :glsl-es) :fragment))
       (places (mapcar (lambda (word) (search word text)) '("dFdx" "discard;" "sin("))))
  (check (apply #'< places)))

(define-shader helpers :fragment ()
  (when (evenp (floor (x (fragment-coord)))) (discard))
  (vec4 (abs (dfdx (if (helper-invocation-p) 1.0 0.0)))))

(dolist (optimize '(nil t))
  (check-equal #(1.0 1.0 1.0 1.0)
               (pixel (render (compile-program 'helpers :version 1.1 :optimize optimize) :width 2 :height 2) 1 0)))
