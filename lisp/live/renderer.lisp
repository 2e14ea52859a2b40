;;;; What a window's render thread keeps: the version that it draws, and the picture that it shows.

(in-package #:clsl)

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
  (badge (make-badge) :type badge :read-only t)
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
  ;; Of the last frame that was the first after an edit.
  (first-frame-seconds 0d0 :type double-float)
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
  "Take up a new version, if there is one. Says whether it is that of an edit."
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
      (setf (renderer-outdated-p renderer) t)
      (first-time-p (renderer-window renderer) :frame nil)
      (when (edited-p compiled (shiftf (renderer-compiled renderer) compiled))
        (setf (renderer-changed-p renderer) t)))))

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

(defun overlaid-texture (renderer size)
  (let ((panel (renderer-panel renderer))
        (picture (shown-texture renderer))
        (target-p (chosen-target renderer)))
    (if (or target-p (panel-shown-p panel))
        (apply #'draw-overlay (renderer-overlay renderer) picture (not target-p) size (panel-geometry panel))
        picture)))

(defun present (renderer size building-p)
  (let ((picture (overlaid-texture renderer size)))
    (%present (renderer-handle renderer)
              (texture-handle (if building-p (stamp-badge (renderer-badge renderer) picture size) picture)))))
