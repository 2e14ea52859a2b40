;;;; Accepts editors' connections. Swank's own loop checks the secret on the listening thread, where
;;;; one wrong or silent client would shut every later one out.

(in-package #:clsl-editor)

(defun admit (socket client)
  (if (ignore-errors (swank::authenticate-client client) t)
      (swank::serve-requests (swank::make-connection socket client :spawn))
      (close client :abort t)))

(defun listen-on (port)
  (handler-case (swank/backend:create-socket "127.0.0.1" port)
    (sb-bsd-sockets:address-in-use-error ()
      (clsl::fail "Cannot serve Swank on port ~d: it is in use." port))
    (sb-bsd-sockets:socket-error ()
      (clsl::fail "Cannot serve Swank on port ~d: the system does not allow it." port))))

(defun serve (folder port)
  "Listen in the background, and return the port: the system picks one if PORT is 0."
  (swank::before-init (with-open-file (in (merge-pathnames "slime-version" folder)) (read-line in))
                      (list (merge-pathnames "contrib/" folder)))
  (handler-bind ((warning #'muffle-warning))
    (swank::init))
  (swank::init-log-output)
  (let ((socket (listen-on port)))
    (swank::start-sentinel)
    (swank/backend:spawn
     (lambda ()
       (loop (let ((client (swank/backend:accept-connection socket :buffering t)))
               (swank/backend:spawn (lambda () (admit socket client)) :name "Swank greeter"))))
     :name "Swank listener")
    (swank/backend:local-port socket)))
