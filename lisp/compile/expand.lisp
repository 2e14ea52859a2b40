;;;; What the core calls back for: expanding macros and places, and the prelude.

(in-package #:clsl)

(defvar *prelude-loaded-p* nil)

(defun load-prelude ()
  (mp:with-lock (*compiler-lock*)
    (unless (shiftf *prelude-loaded-p* t)
      (let ((*package* *package*))
        (%load-prelude)))))

(defun prelude-meaning (symbol)
  (load-prelude)
  (prelude-kind symbol))

;;; Lisp would take a place such as (X V) apart into a variable that holds V and a call that changes
;;; it, and in a shader that variable would be a copy. So a macro that asks about a shader's place
;;; gets a name that stands for the whole of it.

(defvar *places-are-shaders-p* nil)

(defun expansion-by-alias (place)
  (let ((alias (gensym "PLACE"))
        (stores (loop repeat (if (and (consp place) (eq (first place) 'values)) (length (rest place)) 1)
                      collect (gensym "NEW"))))
    ;; ECL's DEFINE-MODIFY-MACRO drops the temporaries if the reader is a symbol.
    (values (list alias) `((%place ,place)) stores
            `(setf ,alias (values ,@stores)) `(progn ,alias))))

(defvar *lisp-setf-expansion* #'get-setf-expansion)

(replace-function 'get-setf-expansion
                  (lambda (place &optional environment)
                    (if (and *places-are-shaders-p* (consp (macroexpand place environment)))
                        (expansion-by-alias place)
                        (funcall *lisp-setf-expansion* place environment))))

(defun expand-in-environment (kind form environment)
  (let ((*places-are-shaders-p* t))
    (if (eq kind :macro)
        (macroexpand-1 form environment)
        (multiple-value-bind (temporaries values stores writer reader)
            (funcall *lisp-setf-expansion* form environment)
          (list (mapcar #'list temporaries values) (copy-list stores) writer reader)))))

(defun expand-within (kind form scopes variables functions)
  "Expand FORM inside SCOPES, forms of MACROLET and SYMBOL-MACROLET, outermost first. The names in
VARIABLES and FUNCTIONS shadow macros there."
  (let ((probe (gensym)))
    (eval (reduce (lambda (scope inner) (list (first scope) (second scope) inner))
                  scopes
                  :from-end t
                  :initial-value
                  `(let ,(remove-if #'constantp variables)
                     (flet ,(mapcar (lambda (name) (list name '())) functions)
                       (macrolet ((,probe (&environment environment)
                                    (list 'quote (expand-in-environment ,kind ',form environment))))
                         (,probe))))))))

(defvar *expansion-caller* nil
  "If not NIL, a function that takes a macro's name and a function that expands it, and calls the latter.")

(defun expand-users-form (kind form scopes variables functions)
  (flet ((expand ()
           (if (or scopes variables functions)
               (expand-within kind form scopes variables functions)
               (expand-in-environment kind form nil))))
    (if *expansion-caller*
        (funcall *expansion-caller* (if (consp form) (first form) form) #'expand)
        (expand))))

(defun expand-for-compiler (kind form scopes variables functions)
  "FORM's expansion or constant value, or else NIL and a sentence that says why not."
  (handler-case
      ;; The core defers interrupts, but a user's macro may never return.
      (let ((*expanding* t)
            (si:*interrupts-enabled* t)
            ;; Or else the names in the code would depend on all that has run before.
            (*gensym-counter* 0))
        (cond ((member kind '(:prelude :prelude-place)) (expand-in-prelude kind form))
              ;; A symbol macro may be CONSTANTP too.
              ((and (symbolp form) (constantp form) (boundp form))
               (values (list 'quote (symbol-value form)) nil))
              (t (values (expand-users-form kind form scopes variables functions) nil))))
    ((or error storage-condition) (condition)
      (values nil (condition-text condition)))))
