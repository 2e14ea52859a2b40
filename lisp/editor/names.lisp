;;;; Argument lists, documentation, completion and M-. for the names that Swank cannot find in Lisp:
;;;; built-ins, shader definitions, and clsl's own functions, which are compiled without their source.

(in-package #:clsl-editor)

(defun wrap (name wrapper)
  "Have Swank's function NAME, if it is loaded, call WRAPPER on the original and its arguments."
  (let ((symbol (find-symbol (string name) '#:swank)))
    (when (and (fboundp symbol) (not (eq (fdefinition symbol) (get symbol 'wrapper))))
      (let ((original (fdefinition symbol)))
        (setf (fdefinition symbol) (lambda (&rest arguments) (apply wrapper original arguments))
              (get symbol 'wrapper) (fdefinition symbol))))))

;;; Built-ins are names and not symbols. Interning them in the user's package would make it clash
;;; with other libraries' VEC3, so Swank is given a copy of the package for as long as it looks.

(defun call-with-builtins (package function)
  (let ((copy (make-package (gensym "CLSL-NAMES") :use '())))
    (unwind-protect
         (progn (with-package-iterator (next package :internal :external)
                  (loop (multiple-value-bind (more symbol) (next)
                          (if more (shadowing-import (list symbol) copy) (return)))))
                (use-package (package-use-list package) copy)
                (dolist (name (clsl::builtin-names))
                  (intern name copy))
                (funcall function copy))
      (delete-package copy))))

(defun editor-package (&optional name)
  (or (and name (swank::guess-package name)) swank::*buffer-package*))

(defun complete-with-builtins (original prefix package &rest options)
  (if (find #\: prefix)
      (apply original prefix package options)
      (call-with-builtins (editor-package package)
                          (lambda (copy) (apply original prefix (package-name copy) options)))))

(defun named-symbol (text &optional package)
  "The symbol that TEXT would read as, or else an uninterned one of that name."
  (multiple-value-bind (symbol found) (swank::parse-symbol text (editor-package package))
    (if found symbol (make-symbol (string-upcase text)))))

;;; What a name is to shaders

(defun accessed-struct (symbol)
  "The definition of the struct that SYMBOL makes or reads, and the field if it reads one."
  (loop for name being the hash-keys of clsl::*definitions*
        for struct = (clsl::find-definition name :struct)
        for accessor = (and struct
                            (let ((*package* (clsl::definition-package struct)))
                              (assoc symbol (clsl::struct-accessors
                                             name (cddr (clsl::definition-form struct))))))
        when accessor return (values struct (cdr accessor))))

(defun usage-lambda-list (usage)
  "USAGE, such as \"a [b] c...\" from the table of built-ins, as a lambda list. NIL if it nests."
  (unless (find-if (lambda (char) (find char "({")) usage)
    (loop with optional-p = nil
          for word in (remove "" (clsl::split-string #\Space usage) :test #'string=)
          for name = (string-upcase (string-trim "[]." word))
          append (cond ((find #\& word) (list (find-symbol name '#:cl)))
                       ((search "..." word) (list '&rest (make-symbol name)))
                       ((and (find #\[ word) (not (shiftf optional-p t)))
                        (list '&optional (make-symbol name)))
                       (t (list (make-symbol name))))
            into words
          finally (return (values words (<= (count '&rest words) 1))))))

(defun caller-parameters (parameters)
  "What a caller gives. Swank would take (name type) for a pattern, or for a keyword and its variable."
  (loop with required-p = t
        for parameter in parameters
        until (and (symbolp parameter) (member parameter '(&uniform &aux) :test #'string=))
        when (member parameter lambda-list-keywords) do (setf required-p nil)
        collect (cond ((atom parameter) parameter)
                      (required-p (make-symbol (format nil "(~a~{ ~s~})" (first parameter) (rest parameter))))
                      ((consp (first parameter)) (list (caar parameter) (second parameter)))
                      ((keywordp (second parameter)) (first parameter))
                      (t parameter))))

(defun shader-lambda-list (symbol)
  "What SYMBOL takes in a shader, and whether it can be called there."
  (let ((function (clsl::find-definition symbol :function))
        (row (clsl::builtin-row (symbol-name symbol))))
    (multiple-value-bind (struct field) (accessed-struct symbol)
      (cond (function (values (caller-parameters (third (clsl::definition-form function))) t))
            (field (values (list (clsl::definition-name struct)) t))
            (struct (values (cons '&key (loop for field in (cddr (clsl::definition-form struct))
                                              when (consp field) collect (first field)))
                            t))
            (row (usage-lambda-list (second row)))))))

(defun shader-documentation (symbol)
  (let ((name (if (accessed-struct symbol) (clsl::definition-name (accessed-struct symbol)) symbol)))
    (and (or (gethash name clsl::*definitions*) (clsl::builtin-row (symbol-name name)))
         (with-output-to-string (*standard-output*)
           (describe-definition name)))))

;;; Argument lists. Swank works out a macro's indentation from these too.

(defvar *in-shader-p* nil
  "Whether the editor's cursor is in shader code, where STEP, say, is not Lisp's.")

(defun defining-lambda-list (lambda-list)
  "Such that what follows a defining macro's name is indented as a body, unless it has one."
  (let ((plain (remove '&optional (if (eq (first lambda-list) '&whole) (cddr lambda-list) lambda-list))))
    (cond ((member '&body plain) plain)
          ((member '&rest plain) (substitute '&body '&rest plain))
          (t `(,@(butlast plain) &body ,@(last plain))))))

(defun arglist (original name)
  (multiple-value-bind (shader shader-p) (and (symbolp name) (shader-lambda-list name))
    (multiple-value-bind (own own-p) (and (symbolp name) (clsl::lisp-lambda-list name))
      (cond ((and shader-p (or *in-shader-p* (not (fboundp name)))) shader)
            ((not own-p) (funcall original name))
            ((and (macro-function name) (eql 0 (search "DEFINE-" (string name))))
             (defining-lambda-list own))
            (t own)))))

(defun shader-form-p (raw-form)
  "Whether RAW-FORM, the strings of the forms round the cursor, defines something for shaders."
  (and (consp raw-form)
       (or (and (stringp (first raw-form))
                (member (named-symbol (first raw-form))
                        '(define-shader define-function define-shader-constant define-shader-variable
                          gpu-eval)))
           (shader-form-p (first (last raw-form))))))

(defun autodoc (original raw-form &rest options)
  (call-with-builtins (editor-package)
                      (lambda (copy)
                        (let ((swank::*buffer-package* copy)
                              (*in-shader-p* (shader-form-p raw-form)))
                          (apply original raw-form options)))))

(defun operator-arglist (original name package)
  (declare (ignore original))
  (let ((arglist (ignore-errors (swank/backend:arglist (named-symbol name package)))))
    (and (listp arglist)
         (or arglist (fboundp (named-symbol name package))
             (nth-value 1 (shader-lambda-list (named-symbol name package))))
         (clsl::format-briefly "~a" (cons name arglist)))))

(defun operator-p (original symbol)
  (or (funcall original symbol) (nth-value 1 (shader-lambda-list symbol))))

(defun add-method-keywords (original arglist form)
  (if (fboundp (first form)) (funcall original arglist form) arglist))

;;; Documentation

(defun document (original name)
  (let* ((symbol (named-symbol name))
         (text (shader-documentation symbol)))
    (cond ((null text) (funcall original name))
          ((fboundp symbol) (format nil "In shaders:~%~a~%In Lisp:~%~a" text (funcall original name)))
          (t text))))

;;; M-.

(defun origin-location (origin)
  (and origin
       (swank/backend:make-location (list :file (clsl::origin-path origin))
                                    (list :position (1+ (clsl::origin-position origin))))))

(defun source-location (source form)
  "A buffer that has no file gives its name to what is defined from it."
  (let* ((location (clsl::locate source form '()))
         (file (and location (location-file location))))
    (cond ((member file '(nil "") :test #'equal) nil)
          ((member file (clsl::%embedded-file-names) :test #'string=)
           (origin-location (clsl::make-origin file (clsl::location-start location))))
          ((clsl::file-identity file)
           (swank/backend:make-location
            (list :file (if (eql (char file 0) #\/)
                            file
                            (format nil "~a~a" (clsl::native-path (ext:getcwd)) file)))
            (list :position (1+ (clsl::location-start location)))))
          (t (note-location location (cons file file))))))

(defun definition-entry (form source)
  (let ((name (second form)))
    (list (format nil "(~(~a ~a~))" (first form) name)
          (or (source-location source form)
              (and (symbolp name) (eq (symbol-package name) (find-package '#:clsl-library))
                   (origin-location (clsl::find-origin (symbol-name name) :shader)))
              (swank/backend:make-error-location "It was not defined from a file.")))))

(defun find-definitions (original text)
  (let* ((symbol (named-symbol text))
         (own (append (gethash symbol clsl::*definitions*) (remove nil (list (accessed-struct symbol)))))
         (scene (clsl::find-scene symbol))
         (row (and (not (clsl::find-definition symbol :function))
                   (clsl::builtin-row (symbol-name symbol))))
         (builtin (and row (origin-location (clsl::find-origin (first row) :shader))))
         (lisp (origin-location (clsl::lisp-origin symbol))))
    (append (loop for definition in own
                  collect (definition-entry (clsl::definition-form definition)
                                            (clsl::definition-source definition)))
            (and scene (list (definition-entry (clsl::scene-form scene) (clsl::scene-source scene))))
            (and builtin (list (list (format nil "(built-in ~(~a~))" symbol) builtin)))
            (if lisp
                (list (list (format nil "(clsl ~(~a~))" symbol) lisp))
                (ignore-errors (funcall original text))))))

;;; SLIME loads the rest of Swank once it has connected.

(defun wrap-swank ()
  (loop for (wrapper . names)
          in '((complete-with-builtins simple-completions completions fuzzy-completions)
               (arglist arglist) (autodoc autodoc) (operator-arglist operator-arglist)
               (operator-p valid-operator-symbol-p)
               (add-method-keywords enrich-decoded-arglist-with-extra-keywords)
               (document documentation-symbol describe-symbol describe-function)
               (find-definitions find-definitions-for-emacs))
        do (dolist (name names)
             (wrap name wrapper))))

(wrap-swank)
(wrap 'swank-require (lambda (original &rest arguments)
                       (prog1 (apply original arguments)
                         (wrap-swank))))
