;;;; HLSL, compiled by glslang and run by Vulkan, agrees with the direct route. Its registers are
;;;; turned into bindings by what the interface says of them.

(load (project-file "tests/support/agreement.lisp"))

(defun register-number (uniform)
  "As RENUMBERED has it."
  (+ (getf uniform :binding)
     (cond ((eq (getf uniform :kind) :uniform-buffer) 0)
           ((member (getf uniform :access) '(nil :read)) 100)
           (t 200))))

(defun renumbered (line)
  "LINE with a hundred numbers for each class of register, since SPIR-V's bindings have no classes."
  (let* ((at (search "register(" line))
         (base (and at (case (char line (+ at 9)) (#\t 100) (#\u 200)))))
    (if base
        (multiple-value-bind (number end) (parse-integer line :start (+ at 10) :junk-allowed t)
          (format nil "~a~d~a" (subseq line 0 (+ at 10)) (+ base number) (subseq line end)))
        line)))

(defun rebind (words numbers)
  (loop for start = 5 then (+ start (ash (aref words start) -16))
        while (< start (length words))
        when (and (= (aref words start) (+ (ash 4 16) 71)) (= (aref words (+ start 2)) 33))
          do (setf (aref words (+ start 3)) (cdr (assoc (aref words (+ start 3)) numbers))))
  words)

(defun with-same-uniforms (hlsl)
  "HLSL's program for Vulkan, after giving its shader the uniform that HLSL has added, if it has."
  (let ((stages (clsl::program-sources hlsl)))
    (when (find :workgroup-count (getf (program-interface hlsl) :uniforms) :key #'second)
      (let ((form (copy-tree (clsl::definition-form (clsl::find-definition (getf stages :compute) :shader)))))
        (setf (second form) (gensym) stages (list :compute (second form)))
        (push '(workgroup-count :ivec3) (rest (fourth form)))
        (eval form)))
    (compile-program stages)))

(defparameter *counts-words-p*
  (let ((multiplications '(132 196)))
    (notany (lambda (word) (and (= (ash word -16) 5) (member (logand word #xffff) multiplications)))
            (clsl::%compile-hlsl "RWByteAddressBuffer b; [numthreads(1, 1, 1)]
                                  void main() { uint n; b.GetDimensions(n); b.Store(0, n); }"
                                 :compute)))
  "Whether glslang takes a buffer's size to be in words, where HLSL has it in bytes.")

(defun for-glslang (text)
  (format nil "~{~a~%~}"
          (loop for line in (clsl::split-string #\Newline text)
                for start = (and *counts-words-p* (not (find #\, line)) (search ".GetDimensions(" line))
                collect (if start
                            (format nil "~a ~a *= 4;" line (subseq line (+ start 15) (- (length line) 2)))
                            (renumbered line)))))

(defun run-hlsl (hlsl values &rest options &key (groups 0) &allow-other-keys)
  (let* ((carrier (with-same-uniforms hlsl))
         (numbers (loop for uniform in (getf (program-interface hlsl) :uniforms)
                        for twin = (find (second uniform) (getf (program-interface carrier) :uniforms) :key #'second)
                        do (assert (eql (getf uniform :offset) (getf twin :offset)))
                        collect (cons (register-number uniform) (getf twin :binding)))))
    (dolist (stage (program-stages hlsl))
      (let ((words (clsl::%compile-hlsl (for-glslang (program-code hlsl stage)) stage)))
        (when (stringp words)
          (error "glslang says: ~a" words))
        (clsl::%replace-code carrier stage (rebind words numbers))))
    (apply #'run-directly carrier (list* :workgroup-count (vector groups 1 1) values) options)))

(check-agreement '(((:target :hlsl) run-hlsl (:fanned :mountains :sprites))))
