;;;; Evaluating one shader form on the device.

(in-package #:clsl)

(defvar *evaluation* (make-symbol "GPU-EVAL")
  "Names both the function that holds the form and the shader that stores its values.")

(defvar *evaluation-lock* (mp:make-lock :name "clsl gpu-eval"))

(defvar *result-names* '()
  "(buffer variable) for each value so far, reused since the core keeps every symbol that it meets.")

(defun result-names (count)
  (loop for index from (length *result-names*) below count
        do (setf *result-names*
                 (append *result-names*
                         (list (list (make-symbol (format nil "RESULT-~d" index)) (make-symbol "VALUE"))))))
  (subseq *result-names* 0 count))

(defun result-type (description)
  "The type that the core's DESCRIPTION stands for: it gives a struct by its name alone."
  (etypecase description
    (null (fail "GPU-EVAL can bring back only data, and not a function or a keyword."))
    (keyword description)
    (cons (list :array (result-type (second description)) (third description)))
    (string (let ((structs (loop for name being the hash-keys of *definitions*
                                 when (and (string= name description) (find-definition name :struct))
                                   collect it)))
              (definition-name (first (sort structs #'> :key #'definition-serial)))))))

(defun storing-shader (types names)
  `(define-shader ,*evaluation* (:compute :workgroup-size (1))
       (&uniform ,@(loop for (buffer) in names
                         for type in types
                         collect `(,buffer (:array ,type 1) :storage :read-write)))
     ,(if names
          `(multiple-value-bind ,(mapcar #'second names) (,*evaluation*)
             (setf ,@(loop for (buffer variable) in names
                           append `((aref ,buffer 0) ,variable))))
          `(,*evaluation*))))

(defun evaluation-program (form)
  "A program that stores FORM's values, and (name . type) for each of its buffers."
  (call-core (%define (kind-code :function) `(define-function ,*evaluation* () (progn ,form)) nil))
  (let* ((types (mapcar #'result-type (call-core (%function-results *evaluation*))))
         (names (result-names (length types))))
    (call-core (%define (kind-code :shader) (storing-shader types names) nil))
    (values (build-program *evaluation* (list :compute *evaluation*) :vulkan *through-shaderc*)
            (mapcar (lambda (name type) (cons (intern (symbol-name (first name)) '#:keyword) type))
                    names types))))

(declaim (ftype (function (t) *) gpu-eval))

(defun gpu-eval (form)
  "Compile the shader form FORM, run it once on the device, and return its values as Lisp data."
  (multiple-value-bind (program results)
      ;; A refusal is signalled again outside the lock, where a debugger may stay for long.
      (handler-case (mp:with-lock (*evaluation-lock*) (evaluation-program form))
        (clsl-error (refusal) (error refusal)))
    (let ((buffers (loop for (nil . type) in results
                         collect (make-buffer `(:array ,type) 1))))
      (dispatch program 1 :uniforms (mapcan (lambda (result buffer) (list (car result) buffer)) results buffers))
      (values-list (mapcar (lambda (buffer) (aref (buffer-contents buffer) 0)) buffers)))))
