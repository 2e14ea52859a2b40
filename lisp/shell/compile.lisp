;;;; `clsl compile`: a program's code, in files.

(in-package #:clsl)

(defparameter *stage-extensions*
  '(:vertex ".vert" :tessellation-control ".tesc" :tessellation-evaluation ".tese"
    :geometry ".geom" :fragment ".frag" :compute ".comp"))

(defun parse-stage (text)
  (find-if (lambda (stage) (and (keywordp stage) (string-equal text stage))) *stage-extensions*))

(defun parse-target (text)
  (find text '(:vulkan :glsl :wgsl) :test #'string-equal))

(defun write-stages (program output)
  "A lone stage goes to OUTPUT. Several go to a file each, whose names are printed."
  (let ((stages (program-stages program)))
    (if (rest stages)
        (dolist (stage stages)
          (write-line (write-file (with-infix output (getf *stage-extensions* stage))
                                  (program-code program stage))))
        (write-file output (program-code program (first stages))))))

(defun compile-command (operands &key output (target :vulkan) stage optimize)
  (destructuring-bind (file text) operands
    (check-output output file)
    (when (and optimize (not (eq target :vulkan)))
      (wrong-call "--optimize is for the target vulkan."))
    (let* ((*package* (nth-value 1 (load-source file)))
           (name (find-defined-name text (mapcar #'car (defined-names)) file))
           (kind (cdr (assoc name (defined-names))))
           (program (compile-program (if (eq kind :program) name (list kind name))
                                     :target target :optimize optimize)))
      (cond ((null stage) (write-stages program output))
            ((member stage (program-stages program))
             (write-file output (program-code program stage)))
            (t (fail "~a has no ~(~a~) stage." name stage))))))

(add-command "compile" '("FILE" "NAME") 'compile-command "write the code of a shader or program"
             (output-flag "PATH" "where to write it (required)")
             (flag "target" "vulkan (the default), glsl or wgsl" :value "TARGET" :parse 'parse-target)
             (flag "stage" "write only this stage, such as vertex" :value "STAGE" :parse 'parse-stage)
             (flag "optimize" "optimise the SPIR-V with shaderc"))
