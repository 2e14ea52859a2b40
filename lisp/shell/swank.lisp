;;;; Starts Swank, SLIME's server. It is loaded from the system's sources when it is asked for, and
;;;; then lisp/editor/ fits it to clsl.

(in-package #:clsl)

(defun parse-port (text)
  (let ((port (parse-number text)))
    (and (typep port '(integer 0 65535)) port)))

(defun swank-folder ()
  (let ((folder (format nil "~a/" (string-right-trim "/" (or (ext:getenv "CLSL_SWANK")
                                                             "/usr/share/common-lisp/source/slime")))))
    (unless (probe-file (merge-pathnames "swank-loader.lisp" (lisp-pathname folder)))
      (fail "Swank is not in ~a. Install cl-swank, or set CLSL_SWANK to SLIME's folder."
            (native-path folder)))
    (truename (lisp-pathname folder))))

(defun accept-newer-declarations ()
  "Swank after 2.32 makes two declarations that ECL exports only from 26.3."
  (let ((locked (ext:package-lock '#:ext nil)))
    (dolist (name '("DEBUG-IHS-FRAME" "DEBUG-VARIABLE-BINDINGS"))
      (export (intern name '#:ext) '#:ext))
    (ext:package-lock '#:ext locked)))

(defun load-swank (folder)
  "Swank's loader knows its files and its version. It is only kept from compiling, which is slow."
  (flet ((loader (name) (find-symbol name '#:swank-loader)))
    (handler-bind ((warning #'muffle))
      (load-source (merge-pathnames "swank-loader.lisp" folder))
      ;; Otherwise it would look for contribs among those that another ECL compiled.
      (setf (symbol-value (loader "*FASL-DIRECTORY*")) folder
            (fdefinition (loader "COMPILE-FILES")) (lambda (files &rest options)
                                                     (declare (ignore options))
                                                     (mapc #'load-source files)))
      (funcall (loader "INIT") :setup nil :reload t)
      (load-embedded "lisp/editor/server.lisp")
      (load-embedded "lisp/editor/notes.lisp")
      (load-embedded "lisp/editor/names.lisp"))))

(defvar *swank-loaded-p* nil)

(defun start-swank (port)
  "Serve in the background, and return the port: the system picks one if PORT is 0."
  (unless *swank-loaded-p*
    (accept-newer-declarations)
    (load-swank (swank-folder))
    (setf *swank-loaded-p* t))
  (funcall (find-symbol "SERVE" '#:clsl-editor) port))

(defun stop-swank ()
  (when *swank-loaded-p*
    (funcall (find-symbol "STOP-SERVING" '#:clsl-editor))))

(defun serve-swank (port)
  (%survive-broken-pipes)
  (format t "Swank is listening on 127.0.0.1, port ~d.~%" (start-swank port))
  (finish-output))
