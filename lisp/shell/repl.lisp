;;;; Evaluating Lisp: `clsl run`, `clsl -e`, and the REPL, whose prompt returns after an error.

(in-package #:clsl)

(defun print-values (values)
  (let ((*print-circle* (or *print-circle* (some #'circular-p values))))
    (format t "~{~&~s~%~}" values))
  (finish-output))

(defun circular-p (object)
  "Whether a list or vector holds itself. Structure that is merely shared prints without labels."
  (let ((open (make-hash-table :test #'eq :size 16)))
    (labels ((enter (object)
               (when (shiftf (gethash object open) t)
                 (return-from circular-p t)))
             (visit (object)
               (typecase object
                 (cons (loop for tail on object
                             do (enter tail) (visit (car tail))
                             finally (visit tail))
                       (loop for tail on object do (remhash tail open)))
                 ((vector t) (enter object) (map nil #'visit object) (remhash object open)))))
      (visit object)
      nil)))

(defun evaluate-and-print (form)
  (setf - form)
  (let ((values (multiple-value-list (eval form))))
    (shiftf +++ ++ + form)
    (shiftf /// // / values)
    (shiftf *** ** * (first values))
    (print-values values)))

(defun map-typed-forms (function text)
  "Call FUNCTION on each form in TEXT, before the next is read."
  (loop with document = (make-document "" text)
        for (form start end) = (multiple-value-list (read-form document (or end 0)))
        while start
        do (funcall function form)))

(defun evaluate-argument (text)
  "Evaluate the forms in TEXT, and print the last one's values."
  (let ((values '()))
    (map-typed-forms (lambda (form) (setf values (multiple-value-list (eval form)))) text)
    (print-values values)))

;;; Input

(defun history-path ()
  (user-file "XDG_STATE_HOME" ".local/state/" "history"))

(defvar *history-file* nil
  "The history's file while lines are being edited at a terminal, else NIL.")

(defun start-editing ()
  (ignore-errors (ensure-directories-exist (lisp-pathname (history-path))))
  (%open-editor (setf *history-file* (native-path (history-path))))
  (push '%restore-terminal si::*exit-hooks*)
  (format t "clsl ~a. Tab completes, (describe-definition 'mix) explains, Ctrl-D leaves.~%"
          (%version)))

(defun next-line (continued-p)
  "A line with its newline, :CANCELLED, or NIL at the end of input."
  (if *history-file*
      (let ((prompt (format nil "~(~a~)> " (package-name *package*))))
        (fresh-line)
        (finish-output)
        (%edit-line (if continued-p (format nil "~v@a" (length prompt) "... ") prompt)))
      (let ((line (handler-bind ((ext:stream-decoding-error
                                   (lambda (condition) (use-value (code-char #xfffd) condition))))
                    (read-line *standard-input* nil))))
        (and line (format nil "~a~%" (string-right-trim '(#\Return) line))))))

(defun unfinished-p (text)
  "Whether TEXT, which ends in a newline, ends inside a form or a comment."
  (loop for start = (skip-comments text 0) then (skip-comments text end)
        for end = (unreadable-form-end text start)
        while (< start (length text))
        ;; A finished form stops short of the newline.
        thereis (= end (length text))))

(defun read-entry ()
  "As many lines as finish every form that they begin, or NIL at the end of input."
  (let ((entry (make-array 0 :element-type 'character :adjustable t :fill-pointer 0)))
    (loop (let ((line (next-line (plusp (length entry)))))
            (cond ((stringp line)
                   (loop for char across (remove (code-char #xfeff) line)
                         do (vector-push-extend char entry))
                   (unless (unfinished-p entry)
                     (return (copy-seq entry))))
                  (line (format t "^C~%")
                        (cancel-user-calls)
                        (setf (fill-pointer entry) 0))
                  (t (return (and (plusp (length entry)) (copy-seq entry)))))))))

;;; Evaluation

(defvar *evaluating* nil
  "True while Ctrl-C has something to interrupt.")

(defun interrupt-when-safe (thread function)
  "Have THREAD call FUNCTION, and wait until it has begun to. ECL also delivers an interrupt where
they are deferred, if that allocates or starts a thread. Leaving from there would skip C's frames."
  (let ((event (%make-event))
        (taken-p nil))
    (flet ((attempt ()
             (setf taken-p ext:*interrupts-enabled*)
             (%signal-event event)
             (when taken-p
               (funcall function))))
      (loop while (ignore-errors (mp:interrupt-process thread #'attempt) (mp:process-active-p thread))
            do (loop until (or (%await-event event 1) (not (mp:process-active-p thread))))
            until taken-p
            do (sleep 1/1000)))))

(defun forward-interrupts (thread)
  (flet ((interrupt ()
           (when *evaluating*
             (format *error-output* "~%Interrupted.~%")
             (throw 'prompt nil))))
    (%catch-interrupts)
    (mp:process-run-function "Ctrl-C" (lambda ()
                                        (loop (%wait-for-interrupt)
                                              (cancel-user-calls)
                                              (interrupt-when-safe thread #'interrupt))))))

(defun back-to-prompt (condition hook)
  (declare (ignore hook))
  (ignore-errors (report-condition condition))
  (throw 'prompt nil))

(defun instead-of-console-debugger (condition)
  "ECL's would take the REPL's input, from any thread. Swank calls it once its editor has gone."
  (if *evaluating* (back-to-prompt condition nil) (instead-of-debugger condition nil)))

(defun evaluate-entry (entry)
  (catch 'prompt
    (let ((ext:*invoke-debugger-hook* 'back-to-prompt)
          (*evaluating* t))
      (with-simple-restart (abort "Return to the prompt.")
        (catch (fatal-error-tag)
          (map-typed-forms #'evaluate-and-print entry))))))

(defun repl ()
  (when (and (eq (%stream-kind 0) :terminal) (eq (%stream-kind 1) :terminal))
    (start-editing))
  (forward-interrupts mp:*current-process*)
  (replace-function 'si::default-debugger #'instead-of-console-debugger)
  (loop for entry = (read-entry)
        while entry
        do (let ((trimmed (string-trim '(#\Space #\Newline) entry)))
             (when (and *history-file* (plusp (length trimmed)))
               (%add-history trimmed *history-file*)))
           (evaluate-entry entry))
  (when *history-file*
    (terpri)))

(defun bare-command (operands &key eval swank version)
  (declare (ignore operands))
  (when swank
    (serve-swank swank))
  (cond (version (format t "clsl ~a~%" (%version)))
        (eval (mapc #'evaluate-argument eval))
        ;; Started in the background, with only an editor to serve.
        ((and swank (eq (%stream-kind 0) :nothing)) (loop (sleep 3600)))
        (t (repl))))

(defun run-command (operands)
  (setf *arguments* (rest operands))
  (load-source (first operands)))

(add-command "run" '("FILE" "[ARG...]") 'run-command "load a Lisp file, with the ARGs in *arguments*")
