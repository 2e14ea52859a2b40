;;;; Optimised code is valid for every shader in the corpus, and draws what plain code does.

(load (project-file "tests/support/agreement.lisp"))
(load (project-file "tests/support/spirv.lisp"))

(map-corpus (lambda (label program)
              (let ((optimized (compile-quietly program :optimize t)))
                (dolist (stage (program-stages optimized))
                  (check (keep-module label (program-code optimized stage)))))))
(check (> (length *kept*) 700))
(check-modules)

(check-agreement '(((:optimize t) run-directly ())))
