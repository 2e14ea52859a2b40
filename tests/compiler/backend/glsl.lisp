;;;; The GLSL of every shader in the corpus compiles through shaderc.

(load (project-file "tests/support/corpus.lisp"))

(defun shaderc-fault (label program)
  (handler-case (progn (compile-through-glsl program) nil)
    (shader-error (refusal) (format nil "~a: ~a" label refusal))))

(let ((count 0))
  (map-corpus (lambda (label program)
                (incf count)
                (check-equal nil (shaderc-fault label program))))
  (check (> count 700)))

;;; No built-in is left out of shaders.lisp.

(defun symbol-names (form)
  (typecase form
    (symbol (list (symbol-name form)))
    (cons (append (symbol-names (car form)) (symbol-names (cdr form))))))

(check-equal '() (set-difference (mapcar #'string (clsl::builtin-names))
                                 (symbol-names (file-forms (project-file "tests/cases/shaders.lisp")))
                                 :test #'string-equal))
