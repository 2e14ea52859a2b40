;;;; Calling the compiler's core, and being called back by it.

(in-package #:clsl)

(defvar *compiler-lock* (mp:make-lock :name "clsl compiler" :recursive t)
  "Guards the core and every table of definitions. Nothing is signalled while it is held.")

(defvar *expanding* nil
  "True inside a macro that the core is expanding, and which therefore may not call it.")

(defvar *compiler-wanted-p* nil
  "True while a thread waits for the lock, so that a macro which never returns can be stopped. A
thread that can wait binds it.")

(defmacro with-compiler-lock (&body body)
  `(progn
     (when *expanding*
       (fail "A macro that is being expanded in a shader cannot itself define or compile one."))
     (setf *compiler-wanted-p* t)
     (mp:with-lock (*compiler-lock*)
       (setf *compiler-wanted-p* nil)
       ,@body)))

(defmacro try-core (call)
  "CALL's result, and its diagnostics as conditions that have not been signalled."
  `(multiple-value-bind (result data) (with-compiler-lock ,call)
     (values result (mapcar #'make-diagnostic data))))

(defun settle-diagnostics (diagnostics)
  "Signal DIAGNOSTICS. True if a handler chose a repair, so that the call is worth repeating."
  (seek-repairs diagnostics)
  (let ((drafts (signal-diagnostics diagnostics)))
    (when drafts
      (define-drafts drafts)
      t)))

(defmacro call-core (call)
  "CALL's result, once its diagnostics have been signalled."
  (let ((again (gensym)))
    `(loop named ,again
           do (multiple-value-bind (result diagnostics) (try-core ,call)
                (unless (and diagnostics (settle-diagnostics diagnostics))
                  (return-from ,again result))))))

(defun briefly (object)
  "OBJECT as a report prints it."
  (or (ignore-errors (format-briefly "~s" object)) "#<unprintable>"))

(defun expand-within (form scopes)
  "Expand FORM once inside SCOPES, forms of MACROLET and SYMBOL-MACROLET, outermost first."
  (let ((probe (gensym)))
    (eval (reduce (lambda (scope inner) (list (first scope) (second scope) inner))
                  scopes
                  :from-end t
                  :initial-value `(macrolet ((,probe (&environment environment)
                                               (list 'quote (macroexpand-1 ',form environment))))
                                    (,probe))))))

(defun expand-for-compiler (form scopes)
  "FORM's expansion or constant value, or else NIL and a sentence that says why not."
  (handler-case
      ;; The core defers interrupts, but a user's macro may never return.
      (let ((*expanding* t)
            (si:*interrupts-enabled* t)
            ;; Or else the names in the code would depend on all that has run before.
            (*gensym-counter* 0))
        (values (cond ((and (symbolp form) (constantp form)) (list 'quote (symbol-value form)))
                      (scopes (expand-within form scopes))
                      (t (macroexpand-1 form)))
                nil))
    ((or error storage-condition) (condition)
      (values nil (condition-text condition)))))
