;;;; Makes a freshly booted ECL into the Lisp that clsl's users meet.

(in-package #:clsl)

(defun replace-function (name function)
  "Redefine one of ECL's own functions."
  (let ((locked (ext:package-lock (symbol-package name) nil)))
    (setf (fdefinition name) function)
    (ext:package-lock (symbol-package name) locked)))

(defun accept-any-file-name (name)
  "Make the function NAME, whose first argument is a file, take a name that is not ASCII."
  (let ((function (fdefinition name)))
    (replace-function name (lambda (file &rest options)
                             (apply function (if (streamp file) file (lisp-pathname file))
                                    options)))))

(defun provide-asdf (module)
  "Load ECL's ASDF, and tell it that it and clsl are here already and are not to be rebuilt."
  (when (string-equal module "asdf")
    (load "sys:asdf.fas")
    (dolist (system '("asdf" "uiop" "clsl") t)
      (funcall (find-symbol "REGISTER-IMMUTABLE-SYSTEM" "ASDF") system))))

(defvar *repair-loaded-p* nil)

(defun load-repair ()
  "Load what repairs and explains refusals. A check that finds nothing has no use for it."
  (unless (shiftf *repair-loaded-p* t)
    (let ((*package* *package*))
      (%load-repair))))

(defvar *all-loaded-p* nil)

(defun load-the-rest ()
  "Load drawing, windows and the REPL. They are a sixth of start-up, and `clsl check` may need none."
  (unless (shiftf *all-loaded-p* t)
    (load-repair)
    (let ((*package* *package*))
      (%load-other-modules))))

(defun prepare-lisp ()
  "Called by the host once the first files have been loaded."
  ;; Otherwise COMPILE would need a C compiler.
  (ext:install-bytecodes-compiler)
  ;; For COMPILE-FILE, which would read a byte-order mark as a symbol.
  (set-syntax-from-char (code-char #xfeff) #\Space)
  (limit-nesting *readtable*)
  (%note-plain-syntax)
  (take-over-load)
  (mapc #'accept-any-file-name '(load compile-file open probe-file truename directory delete-file
                                 ensure-directories-exist file-write-date))
  (push 'provide-asdf ext:*module-provider-functions*)
  (pushnew :clsl *features*)
  (setf *package* (find-package '#:clsl-user)
        *load-verbose* nil
        *compile-verbose* nil
        ext:*default-external-format* :utf-8)
  (dolist (stream (list ext:+process-standard-input+ ext:+process-standard-output+
                        ext:+process-error-output+))
    (setf (stream-external-format stream) :utf-8)))
