;;;; Calling the compiler's core.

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
     (values result (and data (mapcar #'make-diagnostic data)))))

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
