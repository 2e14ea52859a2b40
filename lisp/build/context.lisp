;;;; Writes each Lisp file's context: the definitions from earlier files that compiling it needs.
;;;;   ecl --shell context.lisp -- SOURCE-FOLDER/ OUTPUT-FOLDER/ FILE...
;;;; A file is compiled with nothing loaded but its context, and a context is rewritten only when it
;;;; differs. So no build is stale, yet editing a function's body recompiles just that file.

(defpackage #:clsl-context (:use #:cl))
(in-package #:clsl-context)

(defstruct definition
  (form nil :type list)
  ;; Where DEFSTRUCT, for one, interns the names that it makes.
  (package *package* :type package)
  ;; Mentioning one of these symbols brings it into a context. T: it is in every context.
  (names t :type (or list (eql t)))
  ;; True of a plain function, which matters only to code that runs at compile time.
  (function-p nil :type boolean)
  ;; True if what it mentions may be called at compile time.
  (runs-p nil :type boolean))

(defvar *inline-names* '())

(defun symbols-in (form)
  (let ((symbols '()))
    (labels ((walk (form)
               (typecase form
                 (symbol (pushnew form symbols))
                 (cons (walk (car form)) (walk (cdr form))))))
      (walk form))
    symbols))

(defun own-symbol-p (symbol)
  (and (symbol-package symbol)
       (eql 0 (search "CLSL" (package-name (symbol-package symbol))))))

(defun own-symbols (form)
  (remove-if-not #'own-symbol-p (symbols-in form)))

;;; What a top-level form tells the compiler

(defun proclamation (specifier)
  (when (eq (first specifier) 'inline)
    (setf *inline-names* (append (rest specifier) *inline-names*)))
  (make-definition :form `(declaim ,specifier)
                   :names (or (own-symbols (if (member (first specifier) '(type ftype))
                                               (cddr specifier)
                                               (rest specifier)))
                              t)))

(defun struct-names (form)
  (let ((name (if (consp (second form)) (first (second form)) (second form))))
    (cons name (set-difference (own-symbols (macroexpand-1 form))
                               (own-symbols (cddr form))))))

(defun definitions (form)
  (flet ((named (&rest options)
           (list (apply #'make-definition
                        (append options (list :form form :names (own-symbols (second form))))))))
    (case (and (consp form) (first form))
      (progn (mapcan #'definitions (rest form)))
      (declaim (mapcar #'proclamation (rest form)))
      (defpackage (named :names t))
      (eval-when (named :names t :runs-p t))
      (defun (named :function-p (not (member (second form) *inline-names* :test #'equal))))
      ((defmacro define-compiler-macro define-modify-macro define-setf-expander defsetf deftype
                 defconstant)
       (named :runs-p t))
      ((define-symbol-macro define-condition defclass) (named))
      (defstruct (named :names (struct-names form)))
      ((defvar defparameter)
       (named :form (if (and (cddr form) (constantp (third form)))
                        (subseq form 0 3)
                        `(defvar ,(second form)))))
      (t (and (consp form) (symbolp (first form)) (own-symbol-p (first form))
              (macro-function (first form))
              (definitions (macroexpand-1 form)))))))

(defvar *owners* (make-hash-table :test #'equal))

(defun claim-names (definition path)
  "All files share one package, and nothing else would notice two of them defining one name."
  (let* ((form (definition-form definition))
         (space (case (first form)
                  ((defun defmacro) 'function)
                  ((defvar defparameter defconstant) 'variable)
                  ((deftype defstruct define-condition defclass) 'type))))
    (dolist (key (and space
                      (if (eq (first form) 'defstruct)
                          (destructuring-bind (name &rest others) (definition-names definition)
                            (cons (list 'type name)
                                  (loop for other in others
                                        when (and (fboundp other) (not (eq other name))
                                                  (search (string name) (string other)))
                                          collect (list 'function other))))
                          (list (list space (second form))))))
      (let ((owner (shiftf (gethash key *owners*) path)))
        (when (and owner (string/= owner path))
          (error "The ~(~a~) ~a is already defined in ~a." (first key) (second key) owner))))))

(defun read-file (path)
  "The symbols that the file mentions and its definitions, which are evaluated on the way."
  (with-open-file (in path :external-format :utf-8)
    (loop with *package* = (find-package '#:cl-user)
          for form = (read in nil in)
          until (eq form in)
          for new = (definitions form)
          do (when (and (consp form) (eq (first form) 'in-package))
               (eval form))
             (dolist (definition new)
               (eval (definition-form definition))
               (claim-names definition path))
          append (symbols-in form) into symbols
          append new into all
          finally (return (values symbols all)))))

;;; What a file needs

(defun mentions (symbols own-definitions earlier)
  "A table of what compiling a file may meet. A symbol that it may call maps to :CALLED."
  (let ((table (make-hash-table))
        (by-name (make-hash-table)))
    (labels ((follow (definition how)
               (dolist (symbol (symbols-in (definition-form definition)))
                 (mention symbol (if (definition-runs-p definition) :called how))))
             (mention (symbol how)
               (unless (member (gethash symbol table) (list how :called))
                 (setf (gethash symbol table) how)
                 (dolist (definition (gethash symbol by-name))
                   (when (or (eq how :called) (not (definition-function-p definition)))
                     (follow definition how))))))
      (dolist (definition earlier)
        (when (listp (definition-names definition))
          (dolist (name (definition-names definition))
            (push definition (gethash name by-name)))))
      (dolist (definition earlier)
        (when (eq (definition-names definition) t)
          (follow definition :seen)))
      (dolist (definition own-definitions)
        (when (definition-runs-p definition)
          (follow definition :called)))
      (dolist (symbol symbols table)
        (mention symbol :seen)))))

(defun needed-p (definition mentions)
  (or (eq (definition-names definition) t)
      (some (lambda (name)
              (if (definition-function-p definition)
                  (eq (gethash name mentions) :called)
                  (gethash name mentions)))
            (definition-names definition))))

(defun without-idle-exports (form mentions)
  "So that exporting a name recompiles only the files that use it."
  (flet ((mentioned-p (name)
           (gethash (find-symbol (string name) (second form)) mentions)))
    (if (eq (first form) 'defpackage)
        (loop for option in form
              collect (if (and (consp option) (eq (first option) :export))
                          (cons :export (remove-if-not #'mentioned-p (rest option)))
                          option))
        form)))

(defun context-text (mentions earlier)
  (with-output-to-string (out)
    (let ((*package* (find-package '#:keyword))
          (*print-circle* t)
          (*print-pretty* nil))
      (dolist (definition earlier)
        (when (needed-p definition mentions)
          (print `(in-package ,(package-name (definition-package definition))) out)
          (print (without-idle-exports (definition-form definition) mentions) out))))))

(defun write-if-different (path text)
  (unless (with-open-file (in path :external-format :utf-8 :if-does-not-exist nil)
            (and in (let ((old (make-string (1+ (length text)))))
                      (string= text old :end2 (read-sequence old in)))))
    (with-open-file (out (ensure-directories-exist path)
                         :direction :output :if-exists :supersede :external-format :utf-8)
      (write-string text out))))

(destructuring-bind (from to &rest files) (rest (member "--" (ext:command-args) :test #'string=))
  (let ((earlier '()))
    (dolist (file files)
      (handler-case
          (multiple-value-bind (symbols own) (read-file (format nil "~a~a.lisp" from file))
            (write-if-different (format nil "~a~a.context" to file)
                                (context-text (mentions symbols own earlier) earlier))
            (setf earlier (append earlier own)))
        (error (condition)
          (format *error-output* "~&~a~a.lisp: ~a~%" from file condition)
          (ext:quit 1))))))
