;;;; A window, and what its two threads and its user tell one another. The reload thread follows
;;;; redefinitions and offers new versions to the pipeline. The render thread draws, and never waits.

(in-package #:clsl)

(defstruct (window (:constructor %make-window (what options uniforms)) (:copier nil)
                   (:print-function print-window))
  ;; Any thread may set these, and then signal an event.
  (what nil :type t)
  (options '() :type list)
  (uniforms '() :type list)
  ;; Values from the panel. They hide the uniforms in each frame, but are no part of any version.
  (adjustments '() :type list)
  (probe nil :type (or integer sequence)) ; until a frame has been drawn with it
  (closing-p nil :type boolean)
  (held-p nil :type boolean)            ; while a file is half loaded
  (load-failed-p nil :type boolean)
  (load-due-p (constantly nil) :type function)
  (refusal nil :type (or null string))  ; the report of a failed load or build
  (reload-event (%make-event) :type si:foreign-data :read-only t)
  (render-event (%make-event) :type si:foreign-data :read-only t)

  ;; The reload thread has it while it reads the definitions.
  (reload-lock (mp:make-lock :name "reload") :type mp:lock :read-only t)

  (lock (mp:make-lock :name "window") :type mp:lock :read-only t)
  ;; Under the lock. Callbacks are functions of the texture on screen, which the render thread calls
  ;; after a frame. They go by way of the reload thread, so that it shows all earlier definitions.
  (new-graph-wanted nil :type (member nil :carry-on :restart))
  (reload-callbacks '() :type list)
  (frame-callbacks '() :type list)
  (reported '() :type list)

  (device nil :type (or null si:foreign-data)) ; once it is open
  (pipeline nil :type (or null si:foreign-data)) ; once there has been something to build
  (build-began nil :type (or null double-float)) ; while the driver has the newest version
  (build-failed-p nil :type boolean)
  (loss nil :type (member nil :lost :display-lost))
  (closed-p nil :type boolean)
  (messages *error-output* :type stream)
  (output *standard-output* :type stream)
  (package *package* :type package))

(defun window-name (window)
  (let ((what (window-what window)))
    (or (getf (window-options window) :title)
        (if (and what (symbolp what)) (string-downcase what) "clsl"))))

(defun print-window (window stream depth)
  (declare (ignore depth))
  (print-unreadable-object (window stream :identity t)
    (format stream "WINDOW ~a~:[~;, closed~]" (window-name window) (window-closed-p window))))

(defun window-device-lost-p (window)
  "Whether WINDOW's device has been lost, on any thread. Its render thread will say so."
  (and (window-device window) (%device-lost-p (window-device window))))

(defun set-window-option (window key value)
  (mp:with-lock ((window-lock window))
    (setf (window-options window) (merge-named (list key value) (window-options window))))
  (%signal-event (window-reload-event window)))

(defun adjust-uniform (window name value)
  (mp:with-lock ((window-lock window))
    (setf (window-adjustments window) (merge-named (list name value) (window-adjustments window)))))

(defun drop-adjustments (window names)
  (mp:with-lock ((window-lock window))
    (setf (window-adjustments window)
          (loop for (name value) on (window-adjustments window) by #'cddr
                unless (member name names :test #'string=) append (list name value)))))

(defun window-refused-p (window)
  (or *last-edit-refused* (window-build-failed-p window) (window-load-failed-p window)))

(defconstant +seconds-in-a-moment+ 1/4
  "A build that takes less is not worth telling of.")

(defun window-build-slow-p (window)
  (let ((began (window-build-began window)))
    (and began (> (- (%steady-seconds) began) +seconds-in-a-moment+))))

(defun probe-window (window position)
  (setf (window-probe window) position)
  (%signal-event (window-reload-event window)))

(defmacro take-from-window (accessor window)
  "Empty one of WINDOW's slots, and return what it held."
  `(mp:with-lock ((window-lock ,window))
     (shiftf (,accessor ,window) nil)))

(defvar *messages-lock* (mp:make-lock :name "clsl's messages" :recursive t)
  "Windows share a stream, and all speak at once when their display or device is lost.")

(defun tell-user (window control &rest arguments)
  ;; The stream may be that of an editor which has gone.
  (ignore-errors
   (let ((text (format nil "~&~a: ~?~%" (window-name window) control arguments)))
     (mp:with-lock (*messages-lock*)
       (write-string text (window-messages window))
       (finish-output (window-messages window))))))

(defun first-time-p (window topic cause)
  "Whether CAUSE differs from the last that was given for TOPIC."
  (mp:with-lock ((window-lock window))
    (let ((last (or (assoc topic (window-reported window) :test #'equal)
                    (first (push (list topic) (window-reported window))))))
      (not (equal (shiftf (cdr last) cause) cause)))))

(defun located-text (condition)
  (with-output-to-string (out)
    (report-condition condition out)))

(defun present-refusal-text (window)
  (cond ((or (window-load-failed-p window) (window-build-failed-p window)) (window-refusal window))
        ((and *last-edit-refused* *latest-refusal*) (located-text *latest-refusal*))))

(defun report-once (window topic condition)
  (let ((text (condition-text condition)))
    (when (first-time-p window topic text)
      (tell-user window "~:[~;~%~]~a" (find #\Newline text) text))))

(defvar *own-window* nil
  "The window that this thread works for.")

(defun start-window-thread (window name function)
  (mp:process-run-function (format nil "~a's ~a" (window-name window) name)
                           (lambda ()
                             (let ((*package* (window-package window))
                                   (*own-window* window))
                               (funcall function)))))

(defun request-graph (window how)
  (mp:with-lock ((window-lock window))
    (unless (eq (window-new-graph-wanted window) :restart)
      (setf (window-new-graph-wanted window) how)))
  (%signal-event (window-reload-event window)))
