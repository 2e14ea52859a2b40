;;;; Every shader in the corpus is either translated or refused for what the target lacks. Mesa
;;;; judges the GLSL, and glslang the HLSL. Of the generated cases, only one in so many is taken,
;;;; unless the argument is "all".

(load (project-file "tests/support/corpus.lisp"))
(load (project-file "tests/support/opengl.lisp"))

(defparameter *stride* (if (equal *arguments* '("all")) 1 12))
(defvar *translated* '())

(defun judge (compiled target)
  (ecase target
    ((:glsl-es :opengl) (link-in-opengl compiled))
    (:hlsl (dolist (stage (program-stages compiled))
             (let ((words (clsl::%compile-hlsl (program-code compiled stage) stage)))
               ;; glslang writes bad SPIR-V for an atomic on a buffer's :INT, having accepted it.
               (when (and (stringp words) (not (search "succeeded but failed to optimize: Atomic" words)))
                 (error "glslang says: ~a" words)))))
    (:msl (dolist (stage (program-stages compiled))
            (assert (search " main0(" (program-code compiled stage)))))))

(defun translation-fault (program target)
  (handler-case (progn (judge (compile-quietly program :target target) target)
                       (incf (getf *translated* target 0))
                       nil)
    (shader-error (refusal)
      (clsl-test::missing-mentions (princ-to-string refusal) (list (format nil "~s, which has no" target))))))

(let ((count 0))
  (map-corpus (lambda (label program)
                (when (or (zerop (mod (incf count) *stride*)) (eql 0 (search "own-" label)))
                  (dolist (target '(:glsl-es :opengl :hlsl :msl))
                    (clsl-test::record (list label target) (lambda () (translation-fault program target))))))))

(loop for (target least) on '(:glsl-es 25 :opengl 60 :hlsl 70 :msl 70) by #'cddr
      do (check (>= (getf *translated* target 0) least)))
