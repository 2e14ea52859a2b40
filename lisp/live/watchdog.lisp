;;;; Users' code that runs where no REPL can get at it: a macro, a scene's options or a uniform's
;;;; function on a window's thread, and a file that `clsl view` loads. It may take as long as it
;;;; likes, until something else is waiting for its thread. Then a watchdog thread stops it.

(in-package #:clsl)

(defconstant +seconds-before-stopping+ 1)
(defconstant +seconds-before-telling+ 5)
(defconstant +watchdog-period+ 1/10)
(defconstant +idle-watchdog-rounds+ 50)

(define-condition user-code-stopped (simple-clsl-error) ())

(defstruct (user-call (:constructor make-user-call (window code words superseded-p)) (:copier nil))
  (window nil :type window :read-only t)
  (code nil :type t :read-only t)
  (words "" :type string :read-only t)
  (superseded-p nil :type function :read-only t)
  (thread mp:*current-process* :type mp:process :read-only t)
  (began (%steady-seconds) :type double-float :read-only t)
  ;; A macro holds the compiler's lock, and is tried again if it is stopped only for that.
  (expansion-p *expanding* :type boolean :read-only t)
  (told-p nil :type boolean)
  (cancelled-p nil :type boolean))

(defvar *user-call* nil
  "The outermost one on this thread.")

(defvar *watchdog-lock* (mp:make-lock :name "watchdog")
  "Guards the next three.")
(defvar *watchdog* nil)
(defvar *user-calls* '())
(defvar *cancelled-calls* '()
  "Their code is not run again until they have been superseded.")

(defun must-stop-p (call)
  (or (user-call-cancelled-p call)
      (window-closing-p (user-call-window call))
      (funcall (user-call-superseded-p call))
      (and (user-call-expansion-p call) (shiftf *compiler-wanted-p* nil))))

(defun calls-to-stop ()
  "Under the lock, so that each call is still running while it is asked about."
  (loop for call in *user-calls*
        for seconds = (- (%steady-seconds) (user-call-began call))
        if (and (> seconds +seconds-before-stopping+) (must-stop-p call))
          collect call
        else when (and (> seconds +seconds-before-telling+) (not (shiftf (user-call-told-p call) t)))
               do (tell-user (user-call-window call) "~a is still running. The next edit will stop it."
                             (user-call-words call))))

(defun stop-call (call)
  (interrupt-when-safe (user-call-thread call)
                       (lambda ()
                         (when (eq *user-call* call)
                           (throw call nil)))))

(defun run-watchdog ()
  (loop with idle = 0
        do (sleep +watchdog-period+)
           (mapc #'stop-call (mp:with-lock (*watchdog-lock*)
                               (setf idle (if *user-calls* 0 (1+ idle)))
                               (when (> idle +idle-watchdog-rounds+)
                                 (return (setf *watchdog* nil)))
                               (calls-to-stop)))))

(defun cancel-user-calls ()
  "For Ctrl-C. Those that are about to return anyway are left to."
  (mp:with-lock (*watchdog-lock*)
    (dolist (call *user-calls*)
      (setf (user-call-cancelled-p call) t))))

(defun begin-user-call (call)
  "False if its code has been cancelled."
  (mp:with-lock (*watchdog-lock*)
    (setf *cancelled-calls* (remove-if (lambda (old)
                                         (or (window-closing-p (user-call-window old))
                                             (and (eq (user-call-thread old) mp:*current-process*)
                                                  (funcall (user-call-superseded-p old)))))
                                       *cancelled-calls*))
    (unless (find (user-call-code call) *cancelled-calls* :key #'user-call-code)
      (unless *watchdog*
        (setf *watchdog* (mp:process-run-function "watchdog" #'run-watchdog)))
      (push call *user-calls*))))

(defun debugger-refusal (outer)
  "A hook that makes an error of BREAK. An error that nothing has handled goes on to the hook OUTER."
  (lambda (condition hook)
    (declare (ignore hook))
    (let ((ext:*invoke-debugger-hook* outer)
          (*subject* nil))
      (if (typep condition 'serious-condition)
          (invoke-debugger condition)
          (fail "It entered the debugger, which a window does not have: ~a" (condition-text condition))))))

(defun call-user-code (window code words superseded-p function)
  "FUNCTION's value, or an error if it has to be stopped. It runs CODE for WINDOW, and WORDS name that.
SUPERSEDED-P says, on any thread, whether something has come since that should not wait for it."
  (when *user-call*
    (return-from call-user-code (funcall function)))
  (let ((call (make-user-call window code words superseded-p)))
    (when (begin-user-call call)
      (unwind-protect (catch call
                        (let ((*user-call* call)
                              (ext:*invoke-debugger-hook* (debugger-refusal ext:*invoke-debugger-hook*)))
                          (return-from call-user-code (funcall function))))
        (mp:with-lock (*watchdog-lock*)
          (setf *user-calls* (remove call *user-calls*))))
      (when (user-call-cancelled-p call)
        (mp:with-lock (*watchdog-lock*)
          (push call *cancelled-calls*))))
    (let ((*subject* nil))
      (error 'user-code-stopped :format-control "Since ~a did not come to an end, it was stopped."
                                :format-arguments (list words)))))

(defun next-edit-test ()
  "A function that says whether anything has been defined since now."
  (let ((count *definition-count*)
        (scenes *scenes*))
    (lambda () (not (and (= count *definition-count*) (eq scenes *scenes*))))))
