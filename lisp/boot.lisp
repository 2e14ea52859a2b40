;;;; Makes a freshly booted ECL into the Lisp that clsl's users meet.

(in-package #:clsl)

(defun replace-function (name function)
  "Redefine one of ECL's own functions."
  (let ((locked (ext:package-lock (symbol-package name) nil)))
    (setf (fdefinition name) function)
    (ext:package-lock (symbol-package name) locked)))

(defun provide-asdf (module)
  "Load ECL's ASDF, and tell it that it and clsl are here already and are not to be rebuilt."
  (when (string-equal module "asdf")
    (load "sys:asdf.fas")
    (dolist (system '("asdf" "uiop" "clsl") t)
      (funcall (find-symbol "REGISTER-IMMUTABLE-SYSTEM" "ASDF") system))))

(defun prepare-lisp ()
  "Called by the host once every file has been loaded."
  ;; Otherwise COMPILE would need a C compiler.
  (ext:install-bytecodes-compiler)
  (limit-nesting *readtable*)
  (%note-plain-syntax)
  (take-over-load)
  (push 'provide-asdf ext:*module-provider-functions*)
  (pushnew :clsl *features*)
  (setf *package* (find-package '#:clsl-user)
        *load-verbose* nil
        *compile-verbose* nil
        ext:*default-external-format* :utf-8)
  (dolist (stream (list ext:+process-standard-input+ ext:+process-standard-output+
                        ext:+process-error-output+))
    (setf (stream-external-format stream) :utf-8)))
