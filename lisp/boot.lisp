;;;; Makes a freshly booted ECL into the Lisp that clsl's users meet.

(in-package #:clsl)

(defun prepare-lisp ()
  "Called by the host once every file has been loaded."
  ;; Otherwise COMPILE would need a C compiler.
  (ext:install-bytecodes-compiler)
  (setf *package* (find-package '#:clsl-user)
        *load-verbose* nil
        *compile-verbose* nil
        ext:*default-external-format* :utf-8)
  (dolist (stream (list ext:+process-standard-input+ ext:+process-standard-output+
                        ext:+process-error-output+))
    (setf (stream-external-format stream) :utf-8)))
