;;;; Makes the fuzzer's first inputs from the project's own shaders:  clsl run seeds.lisp FOLDER/
;;;; Each is a shader or a program, after the definitions that it reaches.

(defvar *project* (merge-pathnames "../../../" (directory-namestring *load-truename*)))
(defvar *known* (make-hash-table) "From a name to the latest form that defines it.")
(defvar *seeds* '())

(defun reached (form &optional found)
  "FOUND, and before it the definitions that FORM reaches, callers first."
  (let ((definition (and (symbolp form) (gethash form *known*))))
    (cond ((consp form) (reached (cdr form) (reached (car form) found)))
          ((or (null definition) (member definition found)) found)
          (t (cons definition (remove definition (reached definition (cons definition found))))))))

(defun sow (form)
  (push (reverse (cons form (remove form (reached form)))) *seeds*))

(defun sow-value (form &optional uniforms)
  (sow `(define-shader s :fragment
            ((uv :vec2) (p :float) (k :int)
             &uniform ,@(or uniforms '((u :float) (n :int) (colour :vec3) (m :mat3)
                                       (taps (:array :float 3)) (picture :sampler2d)))
                      (out (:array :int) :storage :read-write))
          (let ((kept ,form))
            (when (> p 0) (setf kept kept))
            (vec4 p)))))

(defun note-definition (form)
  (destructuring-bind (definer name &optional parameters &rest more) form
    (declare (ignore more))
    (setf (gethash name *known*) form)
    (case definer
      ((define-shader define-program) (sow form))
      (define-struct (dolist (accessor (clsl::struct-accessors name (cddr form)))
                       (setf (gethash (first accessor) *known*) form)))
      (define-function (when (and (listp parameters) (every #'consp parameters))
                         (sow-value (cons name (mapcar #'first parameters)) parameters))))))

(defun harvest (form)
  (when (and (consp form) (consp (rest form)) (listp (cdr (last form))))
    (case (first form)
      ((define-shader define-program define-function define-struct define-shader-constant)
       (when (symbolp (second form))
         (note-definition form)))
      ((check-gives check-as-lisp check-refused check-made) (sow-value (second form)))
      (:id (if (getf form :form) (sow-value (getf form :form)) (mapc #'harvest form)))
      (t (mapc #'harvest form))))
  (when (and (consp form) (null (rest form)))
    (harvest (first form))))

(defun harvest-file (path)
  "A file is read as far as it can be without loading it."
  (with-open-file (in path :external-format :utf-8)
    (loop for form = (ignore-errors (read in)) while form do (harvest form))))

(defun write-seeds (folder)
  (dolist (pattern '("lisp/library/*.lisp" "demos/*.lisp" "tests/cases/*.sexp" "tests/cases/*.lisp"
                     "tests/compiler/*/*.lisp" "tests/compiler/passes/derivatives/*.lisp"
                     "tests/lisp/repair/*.lisp"))
    (mapc #'harvest-file
          (sort (directory (merge-pathnames pattern *project*)) #'string< :key #'namestring)))
  (loop for seed in (reverse *seeds*)
        for number from 0
        for path = (format nil "~a~4,'0d" folder number)
        do (with-open-file (out (ensure-directories-exist path) :direction :output
                                :if-exists :supersede :external-format :utf-8)
             (let ((*print-pretty* nil))
               (format out "~{~s~%~}" seed)))))

(write-seeds (first *arguments*))
