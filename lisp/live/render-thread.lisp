;;;; The thread that runs a window's frames, answers its keys and keeps its title.

(in-package #:clsl)

(defconstant +seconds-between-titles+ 0.5)

(defun save-screenshot (renderer)
  (let* ((window (renderer-window renderer))
         (stem (substitute-if-not #\- #'alphanumericp (window-name window)))
         (path (loop for number from 1
                     for path = (format nil "~a-~d.png" stem number)
                     unless (%file-stamp path) return path)))
    (save-image (texture-image (shown-texture renderer)) path :alpha nil)
    (tell-user window "saved ~a" path)))

(defun obey-key (renderer key)
  (case (char-downcase key)
    (#\Space (setf (renderer-paused-p renderer) (not (renderer-paused-p renderer))))
    (#\. (setf (renderer-paused-p renderer) t)
     (incf (renderer-steps renderer)))
    (#\r (request-graph (renderer-window renderer) :restart))
    (#\d (let ((window (renderer-window renderer)))
           (set-window-option window :check-divergence
                              (or (eq (getf (window-options window) :check-divergence) :tint) :tint))))
    (#\Tab (toggle-panel (renderer-panel renderer)))
    (#\t (show-next-target renderer))
    (#\f (%toggle-full-screen (renderer-handle renderer)))
    (#\s (save-screenshot renderer))
    ((#\q #\Escape) (setf (window-closing-p (renderer-window renderer)) t))))

(defun target-caption (renderer)
  (let ((target (chosen-target renderer)))
    (and target
         (format nil "~(~a, ~dx~d ~a~)" (renderer-target-name renderer)
                 (texture-width target) (texture-height target) (texture-format target)))))

(defun update-title (renderer building-p)
  (let* ((window (renderer-window renderer))
         (status (cond ((window-refused-p window) :refused)
                       (building-p :building)
                       ((renderer-paused-p renderer) :paused))))
    (when (or (not (eq status (renderer-status renderer)))
              (> (%steady-seconds) (+ (renderer-titled-at renderer) +seconds-between-titles+)))
      (setf (renderer-status renderer) status
            (renderer-titled-at renderer) (%steady-seconds))
      (%set-title (renderer-handle renderer)
                  (format nil "~a - ~@[~a - ~]~a - ~a~:[~; - Tab for controls~]"
                          (window-name window) (target-caption renderer) (renderer-device-name renderer)
                          (case status
                            (:refused "the last edit was refused")
                            (:building "building")
                            (:paused "paused")
                            (t (format nil "~,2f ms" (* 1000 (renderer-frame-seconds renderer)))))
                          (panel-controls (renderer-panel renderer)))))))

(defun call-carrying-on (window topic function)
  "Call FUNCTION. Its failure is reported, once, and closes WINDOW only if that is of no more use."
  (handler-case (funcall function)
    (serious-condition (condition)
      (when (gpu-error-p condition :lost :display-lost :window-gone)
        (setf (window-closing-p window) t
              (window-loss window) (find (gpu-error-status condition) '(:lost :display-lost))))
      (unless (gpu-error-p condition :window-gone)
        (report-once window (if (window-loss window) :lost topic) condition)))))

(defun warn-of-slow-frame (renderer size)
  "lavapipe builds most of a pipeline in its first draw. The last edit is a guide to how long that takes."
  (when (and (> (renderer-first-frame-seconds renderer) +seconds-in-a-moment+)
             (renderer-started-p renderer) (output-texture (renderer-pipeline renderer)))
    (present renderer size t)
    (update-title renderer t)))

(defun render-frame (renderer)
  "Draw and show one frame. Returns when the next is due."
  (let* ((input (%poll-window (renderer-handle renderer)))
         (window (renderer-window renderer))
         (now (%steady-seconds))
         (elapsed (- now (shiftf (renderer-last-tick renderer) now)))
         (callbacks (take-from-window window-frame-callbacks window))
         (edited-p nil))
    (flet ((attempt (topic function &rest arguments)
             (unless (window-closing-p window)
               (call-carrying-on window topic (lambda () (apply function arguments))))))
      (when (input-close-wanted-p input)
        (setf (window-closing-p window) t))
      (when (input-probed-p input)
        (probe-window window (mapcar #'floor (input-pressed-at input))))
      (loop for key across (input-typed input) do (attempt :key #'obey-key renderer key))
      (attempt :frame (lambda () (setf edited-p (catch-up renderer))))
      ;; The device may have been lost on another thread.
      (attempt :frame #'%check-device (window-device window))
      (when (every #'plusp (input-size input))
        (when (panel-shown-p (renderer-panel renderer))
          (attempt :panel (lambda ()
                            (setf input (run-panel (renderer-panel renderer) (renderer-compiled renderer) input)))))
        (when edited-p
          (attempt :present #'warn-of-slow-frame renderer (input-size input)))
        (when (renderer-compiled renderer)
          (attempt :frame #'draw-if-changed renderer elapsed input))
        (when edited-p
          (setf (renderer-first-frame-seconds renderer) (renderer-frame-seconds renderer)))
        (attempt :present #'present renderer (input-size input) (window-build-slow-p window)))
      (attempt :title #'update-title renderer (window-build-slow-p window))
      (dolist (callback callbacks)
        (attempt :callback callback (shown-texture renderer))))
    (+ now (/ (input-refresh-rate input)))))

(defun render-until-closed (renderer)
  (let ((window (renderer-window renderer)))
    ;; Not every display holds a swapchain to its refresh rate.
    (unwind-protect (loop until (window-closing-p window)
                          do (%await-event (window-render-event window)
                                           (- (render-frame renderer) (%steady-seconds))))
      (setf (window-closing-p window) t)
      (%gpu-release (renderer-handle renderer))
      (free-overlay (renderer-overlay renderer))
      (free-badge (renderer-badge renderer))
      (free-panel (renderer-panel renderer))
      (free-texture (renderer-blank renderer)))))
