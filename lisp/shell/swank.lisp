;;;; Starts Swank, SLIME's server. It is loaded from the system's sources when it is asked for, and
;;;; then lisp/editor/ fits it to clsl.

(in-package #:clsl)

(defun parse-port (text)
  (let ((port (parse-number text)))
    (and (typep port '(integer 0 65535)) port)))

(defun swank-folder ()
  (let ((folder (format nil "~a/" (string-right-trim "/" (or (ext:getenv "CLSL_SWANK")
                                                             "/usr/share/common-lisp/source/slime")))))
    (unless (probe-file (merge-pathnames "swank.lisp" folder))
      (fail "Swank is not in ~a. Install cl-swank, or set CLSL_SWANK to SLIME's folder." folder))
    (truename folder)))

(defun load-swank (folder)
  ;; Swank's own loader would take over a minute to compile these, but they use its variables.
  (let ((loader (make-package '#:swank-loader :use '())))
    (loop for (name value) in `(("*SOURCE-DIRECTORY*" ,folder) ("*STARTED-FROM-EMACS*" nil))
          do (export (intern name loader) loader)
             (eval `(defvar ,(intern name loader) ,value))))
  (handler-bind ((warning #'muffle))
    (dolist (file '("packages" "swank/backend" "swank/ecl" "swank/gray" "swank/match" "swank/rpc"
                    "swank"))
      (load-source (merge-pathnames (format nil "~a.lisp" file) folder)))
    (load-embedded "lisp/editor/notes.lisp")
    (load-embedded "lisp/editor/server.lisp")))

(defvar *swank-folder* nil
  "Where Swank was loaded from, once it has been.")

(defun start-swank (port)
  "Serve in the background, and return the port: the system picks one if PORT is 0."
  (unless *swank-folder*
    (let ((folder (swank-folder)))
      (load-swank folder)
      (funcall (find-symbol "PREPARE" '#:clsl-editor) folder)
      (setf *swank-folder* folder)))
  (funcall (find-symbol "SERVE" '#:clsl-editor) port))

(defun stop-swank ()
  (when *swank-folder*
    (funcall (find-symbol "STOP-SERVING" '#:clsl-editor))))

(defun serve-swank (port)
  (%survive-broken-pipes)
  (format t "Swank is listening on 127.0.0.1, port ~d.~%" (start-swank port))
  (finish-output))
