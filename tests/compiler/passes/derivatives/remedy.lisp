;;;; Each fragment case that is refused for a derivative is accepted under the declaration. spirv-val
;;;; and Tint accept its code, and the only hardware derivatives are at the start of the shader.

(load (project-file "tests/support/corpus.lisp"))
(load (project-file "tests/support/spirv.lisp"))

(defun declared (shader)
  `(,@(subseq shader 0 4) (declare (derivatives :analytic)) ,@(nthcdr 4 shader)))

(defun derivatives-come-first-p (code)
  "Whether CODE takes derivatives only in the first block of its entry point."
  (loop with entry and function and blocks = 0
        for start = 5 then (+ start (ash (aref code start) -16))
        while (< start (length code))
        for opcode = (logand (aref code start) #xffff)
        do (case opcode
             (15 (setf entry (aref code (+ start 2))))
             (54 (setf function (aref code (+ start 2)) blocks 0))
             ((57 248) (incf blocks)))
        never (and (or (<= 207 opcode 215) (member opcode '(87 89 105)))
                   (not (and (eql function entry) (= blocks 1))))))

(defvar *cases* 0)

(defun check-remedied (id)
  (let* ((code (program-code (compile-quietly '(:fragment s)) :fragment))
         (wgsl (first (stage-texts '(:fragment s) :wgsl))))
    (write-lines (format nil "~d.wgsl" (incf *cases*)) wgsl)
    (clsl-test::record id (lambda ()
                            (cond ((not (keep-module id code)) "has an instruction that some GPU gets wrong")
                                  ((not (derivatives-come-first-p code)) "has a later hardware derivative")
                                  ((search "diagnostic" wgsl) "has a diagnostic directive"))))))

(dolist (case (cases "uniformity"))
  (destructuring-bind (&key id verdict forms) case
    (let ((shader (first (last forms))))
      (when (and (member verdict '(:refused :warning)) (eq (third shader) :fragment))
        (check (every #'define-quietly (append (butlast forms) (list (declared shader)))))
        (check-remedied id)))))

(dolist (case (cases "derivatives"))
  (mapc #'define-quietly (getf case :forms))
  (define-shader s :fragment ((uv :vec2) &uniform (picture :sampler2d))
    (declare (derivatives :analytic))
    (if (> (x uv) 0.5) (sample picture (gradient (lambda (p) (f (x p) (y p))) uv)) (vec4 0)))
  (check-remedied (getf case :id)))

(check (> *cases* 285))
(check-modules)
(check-run 0 (run "node" (format nil "~a/tint.mjs" (second *arguments*)) "."))
(check-equal (format nil "~d accepted~%" *cases*) (file-text "report.txt"))

;; The search for a later derivative can find one.
(check (not (derivatives-come-first-p
             (shader-code :fragment '((p :float) &uniform (u :float)) '(vec4 (if (> u 0) (dfdx p) 0))))))
