;;;; Programs that are ready to draw, kept for as long as nothing that they use changes.

(in-package #:clsl)

(defvar *through-shaderc* nil
  "Whether what is drawn by name takes the second route to SPIR-V, so that each can test the other.")

(defun route-options ()
  (and *through-shaderc* '(:through-glsl t)))

(defvar *fullscreen-shaders* (make-hash-table :test #'equal)
  "From the inputs of a fragment shader to the vertex shader that feeds them.")

(defvar *drawable-programs* (make-hash-table :test #'equal)
  "From (stages . options) to (versions . program).")

(defconstant +most-drawable-programs+ 4096
  "A loop over the values of a constant makes a program of each.")

(defun fullscreen-form (name inputs)
  "A vertex shader for a full-screen triangle. It makes UV, and passes on uniforms."
  (let ((constants (loop for (input . type) in (remove '("UV" . :vec2) inputs :test #'equal)
                         collect (list (make-symbol input) type))))
    `(define-shader ,name :vertex (&uniform ,@constants)
       (let ((corner (vec2 (logand (vertex-index) 2) (logand (ash (vertex-index) 1) 2))))
         (values (vec4 (- (* 2 (x corner)) 1) (- 1 (* 2 (y corner))) 0 1)
                 ,@(and (not (find "UV" constants :key #'first :test #'string=)) '(:uv corner))
                 ,@(loop for (constant) in constants
                         collect (intern (symbol-name constant) '#:keyword)
                         collect constant))))))

(defun fragment-inputs (fragment overrides)
  "(name . type) for each. The name is a string."
  (typecase fragment
    (symbol (call-core (%shader-inputs fragment overrides)))
    (program (loop for input in (getf (%program-interface fragment) :inputs)
                   collect (cons (symbol-name (getf input :name)) (getf input :type))))))

(defun fullscreen-shader (stages)
  (let ((inputs (fragment-inputs (getf stages :fragment) (stage-overrides stages))))
    (call-core (let ((name (gethash inputs *fullscreen-shaders*)))
                 (if name
                     (values name '())
                     (let* ((name (make-symbol "FULL-IMAGE"))
                            (form (fullscreen-form name inputs)))
                       (values (setf (gethash inputs *fullscreen-shaders*) name)
                               (nth-value 1 (%define :shader form nil)))))))))

(defun with-fullscreen (stages)
  (list* :vertex (fullscreen-shader stages) stages))

(defun lone-fragment-p (stages)
  (and (getf stages :fragment) (null (cddr (without-constants stages)))))

(defun glsl-includes (path)
  "The files that the lines of PATH include, whether or not the preprocessor reaches those lines."
  (loop with folder = (path-folder path)
        for line in (split-string #\Newline (document-text (file-document path)))
        for (directive name)
          = (split-string #\" (substitute-if #\" (lambda (char) (find char "<>")) line))
        when (and name (string= (remove-if #'blank-p directive) "#include"))
          collect (if (eql 0 (position #\/ name)) name (concatenate 'string folder name))))

(defun glsl-with-includes (path &optional seen)
  "SEEN, with the GLSL file PATH and all that it may include, whether or not they exist."
  (unless (find-if (lambda (file) (or (string= file path) (same-file-p file path))) seen)
    (push path seen)
    (dolist (included (ignore-errors (glsl-includes path)))
      (setf seen (glsl-with-includes included seen))))
  seen)

(defun stage-versions (stages)
  (loop with overrides = (stage-overrides stages)
        for source in (stage-sources stages)
        collect (if (and source (symbolp source))
                    (call-core (%check-variant source :error overrides))
                    (and source (cons source (mapcar #'%file-stamp (glsl-with-includes (car source))))))))

(defun current-drawable (designator &optional constants options)
  "As DRAWABLE-PROGRAM, but even a compiled program stands for what its shaders are now. A name is
built with OPTIONS."
  (let* ((stages (with-constants (designated-stages designator) constants))
         (options (append (route-options)
                          (if (program-p designator) (program-options designator) options)))
         (key (cons stages options))
         (versions (stage-versions stages))
         (kept (with-compiler-lock (gethash key *drawable-programs*))))
    (unless (and kept (equal (car kept) versions))
      (setf kept (cons versions
                       (build-with-options (designated-name designator)
                                           (if (lone-fragment-p stages) (with-fullscreen stages) stages)
                                           :vulkan options)))
      (with-compiler-lock
        (when (>= (hash-table-count *drawable-programs*) +most-drawable-programs+)
          (clrhash *drawable-programs*))
        (setf (gethash (copy-tree key) *drawable-programs*) kept)))
    (values (cdr kept) (lone-fragment-p stages))))

(defun drawable-program (designator &optional constants)
  "A Vulkan program for DESIGNATOR, and whether a lone fragment stage was given a vertex stage."
  (cond ((or constants (not (program-p designator))) (current-drawable designator constants))
        ((not (eq (program-target designator) :vulkan))
         (fail "This program was compiled for ~s, and only one for :VULKAN can be drawn."
               (program-target designator)))
        ((getf (program-options designator) :convention)
         (fail "This program's bindings are SDL's, so only SDL can draw it."))
        ((lone-fragment-p (program-sources designator))
         (values (build-with-options (program-name designator) (with-fullscreen (list :fragment designator))
                                     :vulkan '())
                 t))
        (t (values designator nil))))

(defun plain-program (program)
  (or (program-original program) program))

(defun program-variant (program options)
  "PROGRAM, which must be current, built again with other OPTIONS."
  (let ((plain (plain-program program)))
    (or (cdr (assoc options (program-variants plain) :test #'equal))
        (let ((variant (build-with-options (program-name plain) (program-sources plain) :vulkan options)))
          (setf (program-original variant) plain)
          (push (cons options variant) (program-variants plain))
          variant))))

(defun live-variant (program)
  "PROGRAM with its float literals in a uniform. An edit of those alone then gives the same code,
whose pipeline the device still has."
  (if (program-optimize program)
      program
      (let ((options (copy-list (program-options program))))
        (remf options :cpu)
        (program-variant program (list* :live t options)))))

(defun some-shader (predicate stages)
  "Whether PREDICATE is true of the name and the overrides of a shader among STAGES."
  (loop for stage in *stages*
        for shader = (getf stages stage)
        thereis (and shader (symbolp shader)
                     (try-core (funcall predicate shader (stage-overrides stages))))))

(defun may-gain-on-cpu-p (stages)
  (some-shader #'%may-gain-on-cpu-p stages))

(defun cpu-variant (program)
  "PROGRAM, which must be current, as a software driver had best be given it."
  (if (may-gain-on-cpu-p (program-sources program))
      (program-variant program (list* :cpu t (program-options program)))
      program))
