;;;; The thread that draws a window's frames and answers its keys.

(in-package #:clsl)

(defconstant +seconds-between-titles+ 0.5)
(defconstant +step-seconds+ 1/60)

(defstruct (renderer (:constructor make-renderer (window handle device-name blank
                                                          &aux (panel (make-panel window))))
                     (:copier nil))
  (window nil :type window :read-only t)
  (handle nil :type si:foreign-data :read-only t)
  (device-name "" :type string :read-only t)
  ;; Shown until something has been built.
  (blank nil :type texture :read-only t)
  (panel nil :type panel :read-only t)
  (overlay (make-overlay) :type overlay :read-only t)
  ;; The render target that is shown in place of the scene's picture.
  (target-name nil :type (or null string))
  ;; The window's uniforms and adjustments, as of the last frame.
  (settings '(nil . nil) :type cons)
  ;; That of the version which the pipeline is drawing.
  (compiled nil :type (or null compiled-graph))
  ;; That of the last frame drawn, unless none has been since the start.
  (moment (make-moment) :type moment)
  (started-p nil :type boolean)
  (input-state (make-input-state) :type input-state :read-only t)
  ;; Whether FRAMES-SINCE-CHANGE is 0 until a frame has moved the passes on.
  (changed-p t :type boolean)
  (outdated-p nil :type boolean)
  (paused-p nil :type boolean)
  (steps 0 :type (integer 0))
  (last-tick (%steady-seconds) :type double-float)
  (frame-seconds 0d0 :type double-float)
  (status nil :type symbol)
  (titled-at 0d0 :type double-float))

(defun renderer-pipeline (renderer)
  (window-pipeline (renderer-window renderer)))

(defun edited-p (compiled old)
  "Whether COMPILED differs from OLD by more than what is being inspected."
  (flet ((programs (compiled)
           (mapcar (lambda (pass) (plain-program (compiled-pass-program pass)))
                   (remove-if (lambda (pass) (compiled-pass-option pass :aside))
                              (compiled-graph-passes compiled)))))
    (not (and old
              (eq (compiled-graph-graph compiled) (compiled-graph-graph old))
              (equal (programs compiled) (programs old))))))

(defun adopt-inputs (renderer graph restarted-p)
  (let ((state (renderer-input-state renderer)))
    (multiple-value-bind (keys camera-shown-p) (%inputs-used (renderer-pipeline renderer))
      (%take-keys (renderer-handle renderer) keys)
      (setf (input-state-camera-shown-p state) camera-shown-p))
    (start-camera state (graph-option graph :camera) restarted-p)
    (when restarted-p
      (setf (input-state-wheel state) 0))))

(defun catch-up (renderer)
  (multiple-value-bind (compiled restarted-p)
      (and (renderer-pipeline renderer) (%catch-up (renderer-pipeline renderer)))
    (when restarted-p
      (setf (renderer-started-p renderer) nil
            (renderer-settings renderer) '(nil . nil)
            (renderer-moment renderer)
            (make-moment :time (graph-option (compiled-graph-graph compiled) :time 0))))
    (when compiled
      (adopt-inputs renderer (compiled-graph-graph compiled) restarted-p)
      ;; A version that has only been baked has the last one's values already.
      (unless (eq compiled (renderer-compiled renderer))
        (adopt-controls (renderer-panel renderer) compiled))
      (when (edited-p compiled (shiftf (renderer-compiled renderer) compiled))
        (setf (renderer-changed-p renderer) t))
      (setf (renderer-outdated-p renderer) t)
      (first-time-p (renderer-window renderer) :frame nil))))

(defun other-targets (renderer)
  (and (renderer-compiled renderer) (%other-targets (renderer-pipeline renderer))))

(defun show-next-target (renderer)
  (let ((names (mapcar #'car (other-targets renderer))))
    (setf (renderer-target-name renderer)
          (if (renderer-target-name renderer)
              (second (member (renderer-target-name renderer) names :test #'string=))
              (first names))
          (renderer-titled-at renderer) 0d0)))

(defun chosen-target (renderer)
  (and (renderer-target-name renderer)
       (lent-texture (cdr (assoc (renderer-target-name renderer) (other-targets renderer) :test #'string=)))))

(defun shown-texture (renderer)
  (or (chosen-target renderer)
      (and (renderer-compiled renderer) (output-texture (renderer-pipeline renderer)))
      (renderer-blank renderer)))

(defun present (renderer size)
  (let* ((panel (renderer-panel renderer))
         (picture (shown-texture renderer))
         (target-p (chosen-target renderer)))
    (%present (renderer-handle renderer)
              (texture-handle
               (if (or target-p (panel-shown-p panel))
                   (apply #'draw-overlay (renderer-overlay renderer) picture (not target-p) size
                          (panel-geometry panel))
                   picture)))))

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

(defun advance-moment (renderer elapsed)
  "Move on by a frame if it is time to, and say whether it was."
  (let ((moment (renderer-moment renderer))
        (seconds (cond ((not (renderer-paused-p renderer)) elapsed)
                       ((plusp (renderer-steps renderer))
                        (decf (renderer-steps renderer))
                        +step-seconds+))))
    (cond ((not (shiftf (renderer-started-p renderer) t)) t)
          (seconds (incf (moment-time moment) (setf (moment-time-step moment) seconds))
                   (incf (moment-frame moment))))))

(defun prints-p (passes)
  (some (lambda (pass) (getf (program-options (compiled-pass-program pass)) :prints)) passes))

(defun aim-window-probe (renderer)
  (let ((moment (renderer-moment renderer))
        (passes (compiled-graph-passes (renderer-compiled renderer))))
    (setf (moment-probe-extent moment) (moment-size moment))
    (when (and (setf (moment-probe moment) (window-probe (renderer-window renderer))) (prints-p passes))
      (dolist (pass passes)
        (%repeat-pass (renderer-pipeline renderer) (compiled-pass-index pass))))))

(defun uniform-function-caller (renderer)
  (let ((window (renderer-window renderer)))
    (lambda (function name)
      (let ((uniforms (window-uniforms window))
            (edited-p (next-edit-test)))
        (call-user-code window function (format nil "the function for ~a" name)
                        (lambda ()
                          (or (funcall edited-p) (not (eq uniforms (window-uniforms window)))
                              (%window-wanted-p (renderer-handle renderer))))
                        function)))))

(defun tell-divergence (window passes)
  (dolist (warning (divergence-warnings passes))
    (when (first-time-p window (list :divergence (diagnostic-form warning)) (diagnostic-form warning))
      (tell-user window "~%~a" warning))))

(defun tell-probe (window passes probe advanced-p)
  "Feedback stands still while the window is paused, so the probe waits for it to take a step."
  (let ((waiting (and (not advanced-p)
                      (remove-if (lambda (pass)
                                   (or (compiled-pass-debug-data pass) (compiled-pass-option pass :once)
                                       (zerop (length (inspected-p pass)))))
                                 passes))))
    (cond ((null waiting)
           (probe-window window nil)
           (first-time-p window :probe nil)
           (write-probe passes probe (getf (window-options window) :check-nan) (window-output window)))
          ((first-time-p window :probe probe)
           (tell-user window "~a does not run while paused. Press . to probe its next step."
                      (compiled-pass-name (first waiting)))))))

(defun frame-uniforms (renderer)
  "The same list as for the last frame, unless something has been set."
  (destructuring-bind (uniforms . adjustments) (renderer-settings renderer)
    (let* ((window (renderer-window renderer))
           (now (setf (renderer-settings renderer) (cons (window-uniforms window) (window-adjustments window)))))
      (if (and (eq (car now) uniforms) (equal (cdr now) adjustments))
          (moment-uniforms (renderer-moment renderer))
          (append (cdr now) (car now))))))

(defun update-moment (renderer input advanced-p)
  "Bring the moment up to INPUT and the window's uniforms, and say whether it differs."
  (let ((moment (renderer-moment renderer))
        (uniforms (frame-uniforms renderer)))
    (unless (eq uniforms (moment-uniforms moment))
      (note-changed-uniforms (renderer-pipeline renderer) (renderer-compiled renderer)
                             uniforms (moment-uniforms moment)))
    (multiple-value-bind (inputs camera-moved-p) (follow-input (renderer-input-state renderer) input)
      (let* ((resized-p (not (equal (input-size input) (shiftf (moment-size moment) (input-size input)))))
             (set-p (not (eq uniforms (shiftf (moment-uniforms moment) uniforms))))
             (changed-p (or resized-p set-p camera-moved-p (renderer-changed-p renderer)))
             (pointed-p (not (equal (input-mouse input) (shiftf (moment-mouse moment) (input-mouse input)))))
             (touched-p (not (equal inputs (shiftf (moment-inputs moment) inputs)))))
        (cond (changed-p (setf (moment-frames-since-change moment) 0))
              (advanced-p (incf (moment-frames-since-change moment))))
        (setf (renderer-changed-p renderer) (and changed-p (not advanced-p)))
        (or advanced-p resized-p set-p pointed-p touched-p)))))

(defun draw-if-changed (renderer elapsed input)
  (let* ((window (renderer-window renderer))
         (moment (renderer-moment renderer))
         (advanced-p (advance-moment renderer elapsed))
         (start (%steady-seconds))
         (*uniform-function-caller* (uniform-function-caller renderer))
         (*failed-uniform-handler*
           (lambda (condition name value)
             (when (and (not (window-closing-p window)) (not (window-held-p window))
                        (first-time-p window name (list value)))
               (tell-user window "the uniform ~a keeps its last value. ~a"
                          name (condition-text condition))))))
    (when (or (update-moment renderer input advanced-p) (window-probe window)
              (renderer-outdated-p renderer))
      (aim-window-probe renderer)
      (setf (renderer-outdated-p renderer) nil)
      (draw-frame (renderer-pipeline renderer) (renderer-compiled renderer) moment
                  :again (not advanced-p))
      (setf (renderer-frame-seconds renderer) (- (%steady-seconds) start))
      (time-passes (renderer-panel renderer))
      (let ((passes (compiled-graph-passes (renderer-compiled renderer))))
        (tell-divergence window passes)
        ;; Until the reload thread has caught up with a click, the programs are not the ones that print.
        (when (and (moment-probe moment) (prints-p passes))
          (tell-probe window passes (moment-probe moment) advanced-p))))))

(defun target-caption (renderer)
  (let ((target (chosen-target renderer)))
    (and target
         (format nil "~(~a, ~dx~d ~a~)" (renderer-target-name renderer)
                 (texture-width target) (texture-height target) (texture-format target)))))

(defun update-title (renderer)
  (let* ((window (renderer-window renderer))
         (status (cond ((window-refused-p window) :refused)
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

(defun render-frame (renderer)
  "Draw and show one frame. Returns when the next is due."
  (let* ((input (%poll-window (renderer-handle renderer)))
         (window (renderer-window renderer))
         (now (%steady-seconds))
         (elapsed (- now (shiftf (renderer-last-tick renderer) now)))
         (callbacks (take-from-window window-frame-callbacks window)))
    (flet ((attempt (topic function &rest arguments)
             (unless (window-closing-p window)
               (call-carrying-on window topic (lambda () (apply function arguments))))))
      (when (input-close-wanted-p input)
        (setf (window-closing-p window) t))
      (when (input-probed-p input)
        (probe-window window (mapcar #'floor (input-pressed-at input))))
      (loop for key across (input-typed input) do (attempt :key #'obey-key renderer key))
      (attempt :frame #'catch-up renderer)
      ;; The device may have been lost on another thread.
      (attempt :frame #'%check-device (window-device window))
      (when (every #'plusp (input-size input))
        (when (panel-shown-p (renderer-panel renderer))
          (attempt :panel (lambda ()
                            (setf input (run-panel (renderer-panel renderer) (renderer-compiled renderer) input)))))
        (when (renderer-compiled renderer)
          (attempt :frame #'draw-if-changed renderer elapsed input))
        (attempt :present #'present renderer (input-size input)))
      (attempt :title #'update-title renderer)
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
      (free-panel (renderer-panel renderer))
      (free-texture (renderer-blank renderer)))))
