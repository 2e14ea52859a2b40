;;;; Every shader that the project has, for the tests that hand each to another compiler.

(defun file-forms (path)
  (with-open-file (in path :external-format :utf-8)
    (loop for form = (read in nil in) until (eq form in) collect form)))

(defun cases (name)
  (file-forms (project-file (format nil "tests/cases/~a.sexp" name))))

(defun define-quietly (form)
  "Whether the definition was made. Cases reuse names, so one may warn about an earlier shader."
  (handler-case (handler-bind ((warning #'muffle-warning)) (eval form) t)
    (shader-error () nil)))

(defun compile-quietly (program &rest options)
  (handler-bind ((warning #'muffle-warning))
    (apply #'compile-program program options)))

(defun compile-through-glsl (program)
  (handler-bind ((warning #'muffle-warning))
    (clsl::build-with-options nil (clsl::designated-stages program) :vulkan '(:through-glsl t))))

(defun stage-texts (program target)
  (let ((compiled (compile-quietly program :target target)))
    (mapcar (lambda (stage) (program-code compiled stage)) (program-stages compiled))))

(defun defined-program (form)
  "The program that FORM defines, or the one that its shader makes by itself; else NIL."
  (case (first form)
    (define-program (second form))
    (define-shader (let ((stage (if (consp (third form)) (first (third form)) (third form))))
                     (and (member stage '(:vertex :fragment :compute))
                          (list stage (second form)))))))

;;; Shaders made from the cases that are not shaders

(defun scalar-forms (form example)
  "Forms for the scalars of FORM's value, which is shaped like EXAMPLE, each as an :int."
  (etypecase example
    (vector (loop for part across example for i from 0
                  append (scalar-forms `(aref ,form ,i) part)))
    (float `((int (float-bits ,form))))
    (integer `((int ,form)))
    (boolean `((if ,form 1 0)))
    (keyword `((if (eq ,form ,example) 1 0)))))

(defun value-shader (form examples)
  "A shader that stores the scalars of FORM's values in RESULTS."
  (let ((names (mapcar (lambda (example) (declare (ignore example)) (make-symbol "VALUE")) examples)))
    `(define-shader store-values (:compute :workgroup-size (1))
         (&uniform (results (:array :int) :storage :read-write :binding 0))
       (multiple-value-bind ,names ,form
         ,@(loop for scalar in (mapcan #'scalar-forms names examples) for i from 0
                 collect `(setf (aref results ,i) ,scalar))))))

(defparameter *caller*
  '(define-shader call-f (:compute :workgroup-size (1))
       (&uniform (calls (:array :ivec2) :storage :read-write :binding 0))
     (let ((i (x (global-invocation-id))))
       (setf (x (aref calls i)) (f (x (aref calls i)) (y (aref calls i)))))))

;;; The corpus

(defun map-made (function label forms)
  "Defines FORMS, none of which may be refused, and calls FUNCTION on a label and each program."
  (loop for form in forms for i from 0
        do (handler-bind ((warning #'muffle-warning)) (eval form))
           (when (defined-program form)
             (funcall function (format nil "~a-~(~a~)" label (second form)) (defined-program form)))))

(defun map-cases (function &optional (cases (mapcan #'cases '("uniformity" "values" "functions"))))
  (dolist (case cases)
    (destructuring-bind (&key id verdict forms form values ((:function definition)) calls) case
      (declare (ignore calls))
      (unless (eq verdict :refused)
        (map-made function (substitute #\- #\/ id)
                  (cond (verdict forms)
                        (definition (list definition *caller*))
                        (t (list (value-shader form values)))))))))

(defun lisp-blocks (text)
  (let ((fence (format nil "~%```lisp~%")))
    (loop for start = (search fence text) then (search fence text :start2 end)
          for end = (and start (search (format nil "~%```") text :start2 (1+ start)))
          while end
          collect (subseq text (+ start (length fence)) end))))

(defun definition-p (form)
  (and (consp form)
       (member (first form) '(define-shader define-function define-struct define-shader-constant
                              define-enum define-shader-variable define-modify-macro defsetf
                              define-program defmacro defun defconstant defpackage in-package
                              use-package eval-when))))

(defun map-examples (function label text)
  "Runs only TEXT's definitions, in a package of its own. A page may show one that is refused."
  (let ((*package* (make-package (gensym "EXAMPLES") :use (package-use-list '#:clsl-user))))
    (with-input-from-string (in text)
      (loop for form = (read in nil in) for i from 0 until (eq form in)
            when (and (definition-p form) (define-quietly form) (defined-program form))
              do (funcall function (format nil "~a-~d" label i) (defined-program form))))))

(defun library-caller (name)
  "A shader that calls the library's function NAME on its inputs."
  `(define-shader call-library :fragment
       ((a :float) (b :vec2) (c :vec3) (d :int) (e :uint) (f :uvec3))
     (,name ,@(loop for parameter
                      in (third (clsl::definition-form (clsl::find-definition name :function)))
                    until (find (princ-to-string parameter) '("&UNIFORM" "&KEY") :test #'string=)
                    collect (if (consp parameter)
                                (getf '(:float a :vec2 b :vec3 c :int d :uint e :uvec3 f)
                                      (second parameter))
                                (getf '(:field #'norm :noise #'norm :hash e :point b :period a :seed d
                                        :colour c :light (vec4 c a) :hsv a :lab c)
                                      (intern (string parameter) :keyword)))))
     (vec4 0)))

(defun map-lisp-cases (function)
  "Each case of lisp.sexp that has values, in a package of its own."
  (with-open-file (in (project-file "tests/cases/lisp.sexp") :external-format :utf-8)
    (loop (let ((*package* (make-package (gensym "CASE") :use '(#:cl #:clsl))))
            (destructuring-bind (&key id forms form values &allow-other-keys) (or (read in nil) (return))
              (when values
                (map-made function id
                          `((define-function ,(intern "OPAQUE") (a &uniform (zero :int)) (+ a zero))
                            ,@forms ,(value-shader form values)))))))))

(defun map-corpus (function)
  "Calls FUNCTION on a label and a program, while that program's definitions are in force."
  (map-cases function)
  (map-lisp-cases function)
  (map-made function "own" (file-forms (project-file "tests/cases/shaders.lisp")))
  (do-external-symbols (name :clsl-library)
    (map-made function (format nil "library-~(~a~)" name) (list (library-caller name))))
  (dolist (path (append (directory (project-file "demos/*.lisp"))
                        (directory (project-file "tests/bench/*.lisp"))))
    (map-examples function (format nil "file-~a" (pathname-name path)) (file-text path)))
  (dolist (path (append (directory (project-file "README.md"))
                        (directory (project-file "docs/*.md"))))
    (map-examples function (format nil "page-~a" (pathname-name path))
                  (format nil "~{~a~%~}" (lisp-blocks (file-text path))))))
