;;;; A window, and what its two threads and its user tell one another. The reload thread follows
;;;; redefinitions and offers new versions to the pipeline. The render thread draws, and never waits.

(in-package #:clsl)

(defstruct (window (:constructor %make-window (what options uniforms)) (:copier nil)
                   (:print-function print-window))
  ;; Any thread may set these, and then signal an event.
  (what nil :type t)
  (options '() :type list)
  (uniforms '() :type list)
  (probe nil :type (or integer sequence)) ; until a frame has been drawn with it
  (closing-p nil :type boolean)
  (held-p nil :type boolean)            ; while a file is half loaded
  (load-failed-p nil :type boolean)
  (reload-event (%make-event) :type si:foreign-data :read-only t)
  (render-event (%make-event) :type si:foreign-data :read-only t)

  (lock (mp:make-lock :name "window") :type mp:lock :read-only t)
  ;; Under the lock. Callbacks are functions of the texture on screen, which the render thread calls
  ;; after a frame. They go by way of the reload thread, so that it shows all earlier definitions.
  (new-graph-wanted nil :type (member nil :carry-on :restart))
  (reload-callbacks '() :type list)
  (frame-callbacks '() :type list)
  (reported '() :type list)

  (device nil :type (or null si:foreign-data)) ; once it is open
  (pipeline nil :type (or null si:foreign-data)) ; once there has been something to build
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

(defun probe-window (window position)
  (setf (window-probe window) position)
  (%signal-event (window-reload-event window)))

(defmacro take-from-window (accessor window)
  "Empty one of WINDOW's slots, and return what it held."
  `(mp:with-lock ((window-lock ,window))
     (shiftf (,accessor ,window) nil)))

(defun tell-user (window control &rest arguments)
  ;; The stream may be that of an editor which has gone.
  (ignore-errors
   (write-string (format nil "~&~a: ~?~%" (window-name window) control arguments)
                 (window-messages window))
   (finish-output (window-messages window))))

(defun first-time-p (window topic cause)
  "Whether CAUSE differs from the last that was given for TOPIC."
  (mp:with-lock ((window-lock window))
    (let ((last (or (assoc topic (window-reported window) :test #'equal)
                    (first (push (list topic) (window-reported window))))))
      (not (equal (shiftf (cdr last) cause) cause)))))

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

;;; Input

;;; These two are as runtime/cli/window.c gives them. vk/window.h says what the parts mean.

(defstruct (button (:type list))
  (down-p nil :type boolean)
  (pressed-p nil :type boolean)
  (drag '(0 0) :type list))

(defstruct (input (:type list))
  (size '(0 0) :type list)
  (refresh-rate 60 :type count32)
  (close-wanted-p nil :type boolean)
  (mouse '(0 0) :type list)
  (motion '(0 0) :type list)
  (wheel 0 :type real)
  (buttons '() :type list)
  (pressed-at '(0 0) :type list)
  (probed-p nil :type boolean)
  (keys 0 :type (unsigned-byte 64))
  (typed "" :type string))

(defun button-held-p (button)
  "A click that is over within a frame counts for that frame."
  (or (button-down-p button) (button-pressed-p button)))

(defstruct (input-state (:copier nil))
  "What input has added up to."
  (wheel 0 :type real)
  ;; As the option :CAMERA takes them: where the camera started, and where it has been moved to.
  (camera-start '() :type list)
  (camera '() :type list)
  (camera-shown-p nil :type boolean))

(defun start-camera (state start restart-p)
  "The camera stays where it was moved to, through any edit but one of START."
  (when (or (not (equalp start (shiftf (input-state-camera-start state) start))) restart-p)
    (setf (input-state-camera state) '())))

(defun move-camera (state input)
  "Says whether INPUT has moved it."
  (destructuring-bind (left right middle) (mapcar #'button-drag (input-buttons input))
    (flet ((share (pixels) (/ pixels (reduce #'min (input-size input)))))
      (when (and (input-state-camera-shown-p state)
                 (notevery #'zerop (list* (input-wheel input) (append left right middle))))
        (setf (input-state-camera state)
              (%orbit-camera (or (input-state-camera state) (input-state-camera-start state))
                             (mapcar #'share left) (mapcar #'share (mapcar #'+ right middle))
                             (input-wheel input)))))))

(defun follow-input (state input)
  "The supplied inputs that INPUT leads to, and whether it has moved the camera."
  (let ((moved-p (move-camera state input)))
    (values (list :mouse-motion (mapcar #'/ (input-motion input) (input-size input))
                  :mouse-buttons (mapcar (lambda (button) (if (button-held-p button) 1 0))
                                         (input-buttons input))
                  :mouse-wheel (incf (input-state-wheel state) (input-wheel input))
                  :keys (input-keys input)
                  :camera (input-state-camera state))
            moved-p)))
