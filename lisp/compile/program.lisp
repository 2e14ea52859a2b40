;;;; Programs: lists of stages, and the code that is compiled from them.

(in-package #:clsl)

(defparameter *stages* (%stages)
  "In the order of the pipeline.")

(defparameter *targets* (%targets))

(defstruct (program (:constructor make-program (name sources target options handle places))
                    (:copier nil)
                    (:print-function print-program))
  (name nil :type symbol :read-only t)
  ;; The property list from stage to shader or GLSL file, with any :CONSTANTS.
  (sources '() :type list :read-only t)
  (target :vulkan :type keyword :read-only t)
  ;; How it was built, as %BUILD-PROGRAM takes it.
  (options '() :type list :read-only t)
  (handle nil :type t :read-only t)
  ;; Of an inspected program: the forms that its debug buffer refers to by number.
  (places nil :type (or null simple-vector) :read-only t)
  ;; The program that this is a variant of, if it is one; else (options . variant) for each of its own.
  (original nil :type t)
  (variants '() :type list))

(defun program-optimize (program)
  (getf (program-options program) :optimize))

(defun print-program (program stream depth)
  (declare (ignore depth))
  (print-unreadable-object (program stream :type t)
    (format stream "~@[~a ~]~s ~s"
            (program-name program) (program-stages program) (program-target program))))

(defun designated-definition (name)
  "The later of NAME's shader and program, unless the program is made of that very shader."
  (let ((shader (find-definition name :shader))
        (program (find-definition name :program)))
    (if (and shader
             (or (null program)
                 (and (> (definition-serial shader) (definition-serial program))
                      (not (member name (cddr (definition-form program)))))))
        shader
        program)))

(defun stage-list-fault (stages)
  (cond ((not (and (consp stages) (ignore-errors (evenp (list-length stages)))))
         "A program is its name, or a list of stages and shaders such as (:VERTEX V :FRAGMENT F).")
        (t (loop for (stage source . rest) on stages by #'cddr
                 thereis (cond ((eq stage :constants) (constants-fault (unquoted source)))
                               ((not (member stage *stages*))
                                (format nil "~a is not a stage. Those are ~{~s~^, ~}."
                                        (briefly stage) *stages*))
                               ((getf rest stage) (format nil "~s is given twice." stage))
                               ((not (typep source '(or pathname (and symbol (not null)))))
                                (format nil "~s takes a shader's name, or a GLSL file such as #p\"mesh.vert\", ~
                                             and not ~a."
                                        stage (briefly source))))))))

(defun designated-stages (designator)
  (cond ((program-p designator) (program-sources designator))
        ((and designator (symbolp designator))
         (let ((definition (designated-definition designator)))
           (cond ((null definition)
                  (error (make-refusal nil nil "No program or shader is named ~a.~:[~; It is a function, ~
                                                which only a shader can call.~]"
                                       designator (find-definition designator :function))))
                 ((eq (definition-kind definition) :shader) (list (shader-stage definition) designator))
                 (t (cddr (definition-form definition))))))
        ((stage-list-fault designator)
         (error (make-refusal nil nil "~a" (stage-list-fault designator))))
        (t (anchored-stages designator))))

(defun anchored-stages (stages)
  "STAGES with each GLSL file looked for beside the file that is being loaded, if it is there."
  (mapcar (lambda (item)
            (let ((beside (and (pathnamep item) *load-truename*
                               (merge-pathnames item *load-truename*))))
              (if (and beside (probe-file (lisp-pathname beside))) beside item)))
          stages))

(defun stage-sources (stages)
  "For each stage in order: NIL, a shader's name, or (file . GLSL)."
  (loop for stage in *stages*
        for source = (getf stages stage)
        collect (if (pathnamep source)
                    (cons (native-path (merge-pathnames source))
                          (document-text (file-document source)))
                    source)))

(defun link-diagnostics (form source)
  "What is wrong with the DEFINE-PROGRAM form FORM."
  (let* ((name (second form))
         (place (list form form source))
         (fault (if (and name (symbolp name))
                    (stage-list-fault (cddr form))
                    "A program needs a name, as in (DEFINE-PROGRAM LIT :VERTEX V :FRAGMENT F).")))
    (handler-case
        (if fault
            (list (make-refusal (and (symbolp name) name) place "~a" fault))
            (mapcar (lambda (diagnostic)
                      (if (diagnostic-place diagnostic)
                          diagnostic
                          (make-refusal name place "~a" (diagnostic-message diagnostic))))
                    (let ((options (list :overrides (stage-overrides (cddr form)))))
                      (nth-value 1 (try-core (%build-program (stage-sources (cddr form)) nil options))))))
      ((or clsl-error shader-error) (failure)
        (list (make-refusal name place "~a" failure))))))

(defun define-linked (written source)
  (let* ((form (if (stage-list-fault (cddr written))
                   written
                   (list* (first written) (second written) (anchored-stages (cddr written)))))
         (diagnostics (link-diagnostics form source))
         (made-p (notany (lambda (diagnostic) (typep diagnostic 'error)) diagnostics)))
    (when made-p
      (with-compiler-lock (record-definition :program form)))
    (conclude-definition :program (second form) made-p diagnostics)))

(defmacro define-program (&whole form &optional name &rest stages)
  "Name a program of STAGES, such as :VERTEX V :FRAGMENT F, and check that they fit together.
A stage is a shader's name or a GLSL file's pathname; neither is evaluated.
:CONSTANTS (name form...) among them makes it a variant, as for COMPILE-PROGRAM."
  (declare (ignore name stages))
  `(define-linked ',form ',(current-source)))

(defun designated-name (designator)
  (typecase designator
    (symbol designator)
    (program (program-name designator))))

(defun build-with-options (name stages target options)
  (unless (member target *targets*)
    (error (make-refusal nil nil "~s is not a target. Those are ~{~s~#[~; and ~:;, ~]~}." target *targets*)))
  (let* ((sources (stage-sources stages))
         (overrides (stage-overrides stages))
         (request (if overrides (list* :overrides overrides options) options)))
    (destructuring-bind (handle . places) (call-core (%build-program sources target request))
      (make-program name stages target options handle places))))

(defun version-number (version)
  "Ten times VERSION, as the core has it."
  (or (and (typep version '(real 1 100))
           (multiple-value-bind (tenths rest) (round (* 10 version))
             (and (< (abs rest) 1e-3) tenths)))
      (error (make-refusal nil nil "~a is not a version, as 1.1 and 3.3 are." (briefly version)))))

(declaim (ftype (function (t &key (:target t) (:optimize t) (:constants t) (:debug t) (:version t)
                           (:convention t) (:flip-y t))
                          program)
                compile-program)
         (ftype (function (t) list) program-stages program-interface)
         (ftype (function (t t) (or string (simple-array (unsigned-byte 32) (*)))) program-code))

(defun compile-program (program &key (target :vulkan) optimize constants debug version convention flip-y)
  "Compile PROGRAM, a name or a list such as (:VERTEX V :FRAGMENT F), for :VULKAN, :GLSL, :WGSL, :MSL,
:HLSL, :GLSL-ES or :OPENGL, or for one VERSION of that, such as 1.1. CONSTANTS, such as (LIGHTS 4),
overrides shader constants for this program alone. With OPTIMIZE, SPIR-V goes through
SPIRV-Tools' optimiser; with DEBUG, it holds the source. A CONVENTION of :SDL numbers the bindings as
SDL does. FLIP-Y is for OpenGL that draws into a texture. Each finding that is relaxed to :WARNING is
signalled once, as a UNIFORMITY-WARNING."
  (unless (member convention '(nil :native :sdl))
    (error (make-refusal nil nil "~a is not a convention. Those are :NATIVE and :SDL." (briefly convention))))
  (build-with-options (designated-name program) (with-constants (designated-stages program) constants)
                      target
                      (append (and optimize '(:optimize t)) (and debug '(:debug t))
                              (and version (list :version (version-number version)))
                              (and (eq convention :sdl) '(:convention :sdl)) (and flip-y '(:flip-y t)))))

(defun compiled (program)
  (if (program-p program) program (compile-program program)))

(defun program-stages (program)
  "PROGRAM's stages, in the order of the pipeline."
  (let ((stages (designated-stages program)))
    (remove-if-not (lambda (stage) (getf stages stage)) *stages*)))

(defun program-code (program stage)
  "The code of one stage: a vector of 32-bit words for :VULKAN, else a string."
  (unless (member stage (program-stages program))
    (fail "The program has no ~s stage, only ~{~s~^ and ~}." stage (program-stages program)))
  (%program-code (compiled program) stage))

(defun program-interface (program)
  "A property list of PROGRAM's :INPUTS, :OUTPUTS, :UNIFORMS and :BINDINGS, with types and offsets."
  (%program-interface (compiled program)))

(defun storage-layout (type)
  (call-core (%storage-layout type)))
