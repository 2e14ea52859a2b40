;;;; Programs that are ready to draw, kept for as long as nothing that they use changes.

(in-package #:clsl)

(defvar *through-shaderc* nil
  "Whether what is drawn by name takes the second route to SPIR-V, so that each can test the other.")

(defvar *covers* (make-hash-table :test #'equal)
  "From the inputs of a fragment shader to the vertex shader that feeds them.")

(defvar *drawable-programs* (make-hash-table :test #'equal)
  "From (stages . optimize) to (versions program covered-p).")

(defun cover-form (name inputs)
  "A vertex shader for one triangle that covers the image. It makes UV, and passes on uniforms."
  (let ((constants (loop for (input . type) in (remove '("UV" . ":VEC2") inputs :test #'equal)
                         collect (list (make-symbol input) (with-standard-io-syntax (read-from-string type))))))
    `(define-shader ,name :vertex (&uniform ,@constants)
       (let ((corner (vec2 (logand (vertex-index) 2) (logand (ash (vertex-index) 1) 2))))
         (values (vec4 (- (* 2 (x corner)) 1) (- 1 (* 2 (y corner))) 0 1)
                 ,@(and (not (find "UV" constants :key #'first :test #'string=)) '(:uv corner))
                 ,@(loop for (constant) in constants
                         collect (intern (symbol-name constant) '#:keyword)
                         collect constant))))))

(defun cover-for (fragment)
  (let ((inputs (if (symbolp fragment) (call-core (%shader-inputs fragment)) '())))
    (call-core (let ((name (gethash inputs *covers*)))
                 (if name
                     (values name '())
                     (let ((name (make-symbol "FULL-IMAGE")))
                       (values (setf (gethash inputs *covers*) name)
                               (nth-value 1 (%define (kind-code :shader) (cover-form name inputs) nil)))))))))

(defun stage-versions (stages)
  (loop for source in (stage-sources stages)
        collect (if (and source (symbolp source))
                    (call-core (%check-shader source (severity-code :error)))
                    source)))

(defun current-drawable (name stages optimize)
  (let* ((key (cons stages optimize))
         (versions (stage-versions stages))
         (kept (with-compiler-lock (gethash key *drawable-programs*))))
    (unless (and kept (equal (first kept) versions))
      (let* ((covered-p (and (getf stages :fragment) (null (cddr stages))))
             (all (if covered-p (list* :vertex (cover-for (second stages)) stages) stages)))
        (setf kept (list versions (build-program name all :vulkan optimize) covered-p))
        (with-compiler-lock (setf (gethash (copy-tree key) *drawable-programs*) kept))))
    (values-list (rest kept))))

(defun drawable-program (designator)
  "A Vulkan program for DESIGNATOR, and whether a lone fragment stage was given a vertex stage."
  (let ((stages (designated-stages designator)))
    (if (and (program-p designator)
             (eq (program-target designator) :vulkan)
             (not (equal (program-stages designator) '(:fragment))))
        (values designator nil)
        (current-drawable (designated-name designator) stages
                          (and (or *through-shaderc*
                                   (and (program-p designator)
                                        (or (program-optimize designator) (eq (program-target designator) :glsl))))
                               t)))))
