;;;; `clsl compile`: a program's code, in files.

(in-package #:clsl)

(defparameter *stage-extensions*
  '(:vertex ".vert" :tessellation-control ".tesc" :tessellation-evaluation ".tese"
    :geometry ".geom" :fragment ".frag" :compute ".comp"))

(defun parse-stage (text)
  (find-if (lambda (stage) (and (keywordp stage) (string-equal text stage))) *stage-extensions*))

(defun define-flag ()
  (flag "define" "override a shader constant, as in lights=4" :letter #\D :value "NAME=FORM" :repeats t))

(defun parse-target (text)
  (find text (cons :c *targets*) :test #'string-equal))

(defun parse-version (text)
  (and (= (length text) 3) (char= (char text 1) #\.)
       (let ((tenths (ignore-errors (parse-integer (remove #\. text)))))
         (and tenths (/ tenths 10)))))

(defun parse-convention (text)
  (find text '(:native :sdl) :test #'string-equal))

(defun write-stages (program output)
  "A lone stage goes to OUTPUT. Several go to a file each, whose names are printed."
  (let ((stages (program-stages program)))
    (cond ((null (rest stages)) (write-file output (program-code program (first stages))))
          ((stream-path-p output)
           (fail "~a takes one stage, and this program has ~(~{~a~#[~; and ~:;, ~]~}~). Choose ~
                  with --stage." output stages))
          (t (loop for stage in stages
                   for path = (with-infix output (getf *stage-extensions* stage))
                   collect (write-line (write-file path (program-code program stage))))))))

(defun check-code-extension (output target)
  (let ((extensions (case target
                      (:vulkan '("spv" "spirv"))
                      ((:glsl :glsl-es :opengl) '("glsl"))
                      (:msl '("metal" "msl"))
                      (:c '("h" "hpp" "c" "cpp"))
                      (t (list (string-downcase target))))))
    (check-extension output extensions
                     (format nil "the code of --target ~(~a~) is saved as .~a~:[ (or, with --header, .h)~;~]"
                             target (first extensions) (eq target :c)))))

(defun write-program (program name output header stage)
  "Returns the name of the file, or a list of several."
  (cond (header (write-file output (%c-header program name)))
        ((null stage) (write-stages program output))
        ((member stage (program-stages program)) (write-file output (program-code program stage)))
        (t (fail "~a has no ~(~a~) stage." name stage))))

;;; Telling a build system what was read

(defun glsl-files (program)
  (let ((files '()))
    (dolist (source (remove-if-not #'pathnamep (program-sources program)))
      (setf files (glsl-with-includes (native-path source) files)))
    (loop for file in (reverse files)
          for true-name = (ignore-errors (probe-file (lisp-pathname file)))
          when true-name collect (native-path true-name))))

(defun make-word (path)
  "PATH as Make and Ninja read it."
  (with-output-to-string (word)
    (loop for char across path
          do (case char
               ((#\Space #\#) (write-char #\\ word))
               (#\$ (write-char #\$ word)))
             (write-char char word))))

(defun write-depfile (path outputs inputs)
  (write-file path (format nil "~{~a~^ ~}:~{ \\~%  ~a~}~%"
                           (mapcar #'make-word outputs)
                           (mapcar #'make-word
                                   (remove-duplicates inputs :test #'string= :from-end t)))))

(defun load-noting-files (file)
  "The package that loading FILE ends in, and the names of all the source files that were loaded."
  (let* ((files '())
         (*load-hooks* (cons (lambda (path) (push path files)) *load-hooks*)))
    (values (nth-value 1 (load-source file)) (reverse files))))

(defun check-compile-flags (file &key output target header stage optimize depfile reflect
                           &allow-other-keys)
  (check-output output file)
  (check-code-extension output (if header :c target))
  (dolist (path (remove nil (list depfile reflect)))
    (check-output path file))
  (when (and reflect (or (string= reflect output) (same-file-p (output-path reflect) (output-path output))))
    (wrong-call "--reflect and -o both name ~a." output))
  (when (and optimize (not (eq target :vulkan)))
    (wrong-call "--optimize is for the targets vulkan and c."))
  (when (and stage header)
    (wrong-call "--stage cannot go with the target c or --header, whose header holds every stage.")))

(defun compile-file-program (file text &key output target header stage optimize depfile define debug
                                         reflect target-version convention flip-y)
  (multiple-value-bind (*package* sources) (load-noting-files file)
    (let* ((name (find-defined-name text (mapcar #'car (defined-names)) file))
           (kind (cdr (assoc name (defined-names))))
           (program (compile-program (if (eq kind :program) name (list kind name))
                                     :target target :version target-version :convention convention
                                     :optimize optimize :debug debug :flip-y flip-y
                                     :constants (read-constants define)))
           (written (write-program program name (output-path output) header stage)))
      (when reflect
        (write-file (output-path reflect) (reflection-text program)))
      (when depfile
        (write-depfile (output-path depfile) (as-list written)
                       (append sources (glsl-files program)))))))

(defun compile-command (operands &rest options &key output reflect (target :vulkan) &allow-other-keys)
  (destructuring-bind (file text) operands
    (let ((options (append (if (eq target :c) '(:target :vulkan :header t) (list :target target))
                           options)))
      (apply #'check-compile-flags file options)
      (let ((*standard-output* (message-stream (if (equal reflect "-") reflect output))))
        (apply #'compile-file-program file text options)))))

(add-command "compile" '("FILE" "NAME") 'compile-command "write the code of a shader or program"
             (output-flag "PATH" "where to write it, or - for the output (required)")
             (flag "target" "vulkan (the default), glsl, wgsl, msl, hlsl, glsl-es, opengl, or c"
                   :value "TARGET" :parse 'parse-target)
             (flag "target-version" "such as 1.1 for vulkan, or 4.3 for opengl"
                   :value "N.N" :parse 'parse-version)
             (flag "convention" "how to number bindings: native (the default) or sdl"
                   :value "NAME" :parse 'parse-convention)
             (flag "flip-y" "for OpenGL: draw upright into a texture, not a window")
             (flag "header" "write a C header; the target c is vulkan with this")
             (flag "stage" "write only this stage, such as vertex" :value "STAGE" :parse 'parse-stage)
             (define-flag)
             (flag "debug" "put the source, its lines and its names in the SPIR-V" :letter #\g)
             (flag "optimize" "optimise the SPIR-V with SPIRV-Tools")
             (flag "reflect" "also write the interface as JSON" :value "PATH")
             (flag "depfile" "also write which files were read, for Make or Ninja" :value "PATH"))
