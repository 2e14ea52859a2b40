;;;; Accepts editors' connections. Swank's own loop checks the secret on the listening thread, where
;;;; one wrong or silent client would shut every later one out.

(defpackage #:clsl-editor
  (:use #:cl #:clsl))
(in-package #:clsl-editor)

;;; These, the hook in notes.lisp and what names.lisp wraps are all that is used of Swank's insides.
(dolist (name '(swank::init swank::authenticate-client swank::make-connection swank::serve-requests))
  (unless (fboundp name)
    (clsl::fail "clsl cannot use the Swank in ~a, which has no function ~a. It knows 2.27 to 2.32."
                (clsl::native-path swank-loader:*source-directory*) (symbol-name name))))

(swank::init)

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

(defvar *listeners* '()
  "(socket . thread) for each port that is being served.")

(defun accept-clients (socket)
  "Returns the clients that are still connected, once SOCKET has been shut down."
  (loop with clients = '()
        while (assoc socket *listeners*)
        do (let ((client (ignore-errors (swank/backend:accept-connection socket :buffering t))))
             (cond (client
                    (setf clients (cons client (remove-if-not #'open-stream-p clients)))
                    (swank/backend:spawn (lambda () (admit socket client)) :name "Swank greeter"))
                   (t (sleep 0.01))))
        finally (return (remove-if-not #'open-stream-p clients))))

(defun serve (port)
  (let* ((socket (listen-on port))
         (listener (first (push (list socket) *listeners*))))
    (setf (cdr listener)
          (swank/backend:spawn (lambda () (accept-clients socket)) :name "Swank listener"))
    (swank/backend:local-port socket)))

(defun stop-serving ()
  "Close each port, and hang up on its editors. Swank's threads clear up after those."
  (loop for (socket . thread) in (shiftf *listeners* '())
        do (clsl::%hang-up (swank/backend:socket-fd socket))
           (dolist (client (mp:process-join thread))
             (ignore-errors (clsl::%hang-up (client-descriptor client))))
           (swank/backend:close-socket socket)))

(defun client-descriptor (client)
  (ext:file-stream-fd (if (typep client 'two-way-stream) (two-way-stream-input-stream client) client)))

(swank/backend:defimplementation swank/backend:interrupt-thread (thread function)
  (swank/backend:spawn (lambda () (clsl::interrupt-when-safe thread function))
                       :name "Swank interrupter"))
