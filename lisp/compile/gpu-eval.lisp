;;;; Evaluating one shader form on the device.

(in-package #:clsl)

(defvar *evaluation* (make-symbol "GPU-EVAL")
  "Names both the function that holds the form and the shader that stores its values.")

(defvar *evaluation-lock* (mp:make-lock :name "clsl gpu-eval"))

(defun result-name (index)
  (intern (format nil "RESULT-~d" index) '#:clsl))

(defun result-type (description)
  "The type that the core's DESCRIPTION stands for: it gives a struct or an enum by its name alone."
  (etypecase description
    (null (fail "GPU-EVAL can bring back only data, and not a function."))
    (keyword description)
    (cons (list :array (result-type (second description)) (third description)))
    (string (let ((types (loop for name being the hash-keys of *definitions*
                               when (and (symbolp name) (string= name description))
                                 append (remove nil (list (find-definition name :struct)
                                                          (find-definition name :enum))))))
              (unless types
                (fail "GPU-EVAL cannot tell which enum its value is of. Write (THE enum form)."))
              (definition-name (first (sort types #'> :key #'definition-serial)))))))

(defun known-keyword-p (description)
  (and (consp description) (null (rest description))))

;;; A device may offer few storage buffers, so the values of one type share one.

(defun buffer-name (type types)
  (intern (format nil "GPU-EVAL-~d" (position type types :test #'equal)) '#:clsl))

(defun stored-types (types)
  (remove-duplicates (remove-if #'known-keyword-p types) :test #'equal))

(defun storing-shader (types)
  (let ((variables (loop for index below (length types) collect (result-name index))))
    `(define-shader ,*evaluation* (:compute :workgroup-size (1))
         (&uniform ,@(loop for type in (stored-types types)
                           collect `(,(buffer-name type types) (:array ,type) :storage :read-write)))
       (multiple-value-bind ,variables (,*evaluation*)
         ,@(loop for type in types
                 for variable in variables
                 for index from 0
                 unless (known-keyword-p type)
                   collect `(setf (aref ,(buffer-name type types) ,index) ,variable))))))

(defun evaluation-program (form)
  "A program that stores FORM's values, and their types."
  (call-core (%define :function `(define-function ,*evaluation* () (progn ,form)) nil))
  (let ((types (mapcar (lambda (type) (if (known-keyword-p type) type (result-type type)))
                       (call-core (%function-results *evaluation*)))))
    (when (>= (length types) multiple-values-limit)
      (fail "GPU-EVAL cannot return ~d values, which is past Lisp's limit. Put them in a VECTOR."
            (length types)))
    (call-core (%define :shader (storing-shader types) nil))
    (values (build-with-options *evaluation* (list :compute *evaluation*) :vulkan (route-options))
            types)))

(defun evaluate-on-device (form uniforms)
  (multiple-value-bind (program types)
      ;; A refusal is signalled again outside the lock, where a debugger may stay for long.
      (handler-case (mp:with-lock (*evaluation-lock*) (evaluation-program form))
        (clsl-error (refusal) (error refusal)))
    (flet ((key (type) (intern (symbol-name (buffer-name type types)) '#:keyword)))
      (let ((buffers (loop for type in (stored-types types)
                           collect (key type)
                           collect (make-buffer `(:array ,type) (length types)))))
        (dispatch program 1 :uniforms (append buffers uniforms))
        (values-list (loop for type in types
                           for index from 0
                           collect (if (known-keyword-p type)
                                       (first type)
                                       (aref (buffer-contents (getf buffers (key type))) index))))))))

(declaim (ftype (function (t) *) gpu-eval))

(defun gpu-eval (form)
  "Compile the shader form FORM, run it once on the device, and return its values as Lisp data."
  (evaluate-on-device form '()))
