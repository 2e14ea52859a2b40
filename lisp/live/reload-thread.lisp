;;;; The thread that keeps a window's pipeline up to date with the definitions. When a build fails it
;;;; says why, once, and the render thread carries on with the last good version. It keeps looking
;;;; while the driver builds, so that a newer edit can take that build's place.

(in-package #:clsl)

(defconstant +seconds-between-checks+ 0.2
  "DEFMACRO calls no hook, so only asking finds a changed macro.")

(defconstant +checks-while-building+ 20
  "How often, between two of those, it looks up from a build to see whether it has been woken.")

(defstruct (reloader (:constructor make-reloader (window)) (:copier nil))
  (window nil :type window :read-only t)
  ;; What the last attempts were made from, so that a failure is not tried again and again.
  (scene nil :type (or null scene))
  (graph nil :type (or null graph))
  (graph-failed-p nil :type boolean)
  (programs '() :type list)
  (compiled nil :type (or null compiled-graph))
  (uniforms '() :type list)
  (restart-p nil :type boolean)
  ;; The window's reload callbacks that wait for the build.
  (callbacks '() :type list))

(defun start-graph (window scene)
  (flet ((start () (make-graph (window-what window) (window-options window))))
    (if (and scene *own-window*)
        (call-user-code window scene (format nil "an option of the scene ~a" (scene-name scene))
                        (lambda ()
                          (or (window-held-p window) (window-new-graph-wanted window)
                              (not (eq scene (find-scene (scene-name scene))))))
                        #'start)
        (start))))

(defun expansion-caller (window)
  (lambda (name expand)
    (flet ((meaning ()
             (and (symbolp name) (list (macro-function name) (si:get-sysprop name 'si::setf-method)))))
      (let ((meaning (meaning))
            (edited-p (next-edit-test)))
        (call-user-code window name (format nil "the macro ~a" name)
                        (lambda () (or (window-held-p window) (funcall edited-p) (not (equal meaning (meaning)))))
                        expand)))))

(defun renew-graph (reloader)
  (let* ((window (reloader-window reloader))
         (wanted (take-from-window window-new-graph-wanted window))
         (scene (find-scene (window-what window))))
    (when (or wanted (not (eq scene (reloader-scene reloader))))
      (setf (reloader-scene reloader) scene
            (reloader-graph-failed-p reloader) t
            (reloader-restart-p reloader) (or (reloader-restart-p reloader) (eq wanted :restart)))
      (let ((graph (start-graph window scene)))
        (when (and (reloader-graph reloader) (not (reloader-restart-p reloader)))
          (carry-buffers-over graph (reloader-graph reloader)))
        (setf (reloader-graph reloader) graph
              (reloader-programs reloader) '()
              (reloader-graph-failed-p reloader) nil)))))

(defun submit-version (reloader)
  (let ((window (reloader-window reloader)))
    (unless (window-pipeline window)
      (setf (window-pipeline window) (%make-pipeline (current-device) t)))
    (prog1 (setf (reloader-compiled reloader)
                 (submit-graph (window-pipeline window) (reloader-graph reloader) (reloader-programs reloader)
                               :uniforms (reloader-uniforms reloader) :live t
                               :restart (reloader-restart-p reloader) :after (reloader-compiled reloader)))
      (setf (reloader-restart-p reloader) nil
            (window-build-failed-p window) nil
            (window-build-began window) (or (window-build-began window) (%steady-seconds))))))

(defun finish-build (reloader)
  (let ((window (reloader-window reloader)))
    (when (window-build-began window)
      (unwind-protect (%finish-build (window-pipeline window))
        (setf (window-build-began window) nil))
      ;; A later edit may have failed meanwhile.
      (unless (window-build-failed-p window)
        (first-time-p window :build nil))
      (%signal-event (window-render-event window)))))

(defun picture-links (uniforms)
  "Those of UNIFORMS that may name a picture, which it takes a new version to change."
  (loop for (name value) on uniforms by #'cddr
        when (and (symbolp value) (not (typep value 'boolean))) collect (cons name value)))

(defun renew-version (reloader)
  (let* ((window (reloader-window reloader))
         (uniforms (window-uniforms window))
         ;; If this is refused, the same programs coming back must count as news.
         (old (shiftf (reloader-programs reloader) '()))
         (options (list* :probe (window-probe window) (window-options window))))
    (setf (reloader-programs reloader)
          (device-variants (reloader-graph reloader)
                           (graph-programs (reloader-graph reloader) :options options :follows t)))
    (when (or (not (equal (reloader-programs reloader) old))
              (set-exclusive-or (picture-links uniforms) (picture-links (reloader-uniforms reloader))
                                :test #'equal)
              (and (window-build-failed-p window) (not (eq uniforms (reloader-uniforms reloader)))))
      (setf (reloader-uniforms reloader) uniforms)
      (submit-version reloader))))

(defun reload (reloader)
  "Returns the compiled graph, if there is a new one."
  (when (window-what (reloader-window reloader))
    (renew-graph reloader)
    (when (and (reloader-graph reloader) (not (reloader-graph-failed-p reloader)))
      (renew-version reloader))))

(defun reload-and-wait (reloader)
  (prog1 (reload reloader)
    (finish-build reloader)))

(defun told-elsewhere-p (condition window)
  "Whether the definition or the load that caused CONDITION has reported it, or is about to."
  (or (window-held-p window)
      (funcall (window-load-due-p window))
      (and (typep condition 'shader-error)
           (or (window-load-failed-p window)
               (find (diagnostic-report condition) *broken-drawables*
                     :key #'definition-breakage :test #'equal)))))

(defun call-or-report (function reloader)
  (let ((window (reloader-window reloader)))
    (handler-case (handler-bind ((warning (lambda (warning)
                                            (report-once window :warning warning)
                                            (muffle warning))))
                    (funcall function reloader))
      (serious-condition (condition)
        (setf (window-build-failed-p window) t)
        (unless (window-load-failed-p window)
          (setf (window-refusal window) (located-text condition)))
        (unless (or (told-elsewhere-p condition window) (window-device-lost-p window)
                    (window-closing-p window))
          (report-once window :build condition))))))

(defun answer-unless-building (reloader)
  (let ((window (reloader-window reloader)))
    (when (and (reloader-callbacks reloader) (not (window-build-began window)))
      (mp:with-lock ((window-lock window))
        (setf (window-frame-callbacks window)
              (append (shiftf (reloader-callbacks reloader) '()) (window-frame-callbacks window))))
      (%signal-event (window-render-event window)))))

(defun reload-and-answer (reloader)
  (setf (reloader-callbacks reloader)
        (append (take-from-window window-reload-callbacks (reloader-window reloader))
                (reloader-callbacks reloader)))
  (call-or-report #'reload reloader)
  (answer-unless-building reloader))

(defun await-news (reloader)
  "Return when woken, or when it is time to check. A build that ends meanwhile is offered."
  (let ((window (reloader-window reloader)))
    (loop repeat +checks-while-building+
          do (cond ((not (window-build-began window))
                    (return (%await-event (window-reload-event window) +seconds-between-checks+)))
                   ((%await-build (window-pipeline window) (/ +seconds-between-checks+ +checks-while-building+))
                    (call-or-report #'finish-build reloader)
                    (answer-unless-building reloader))
                   ((%await-event (window-reload-event window) 0)
                    (return))))))

(defun follow-definitions (reloader)
  (let* ((window (reloader-window reloader))
         (*expansion-caller* (expansion-caller window))
         (*compiler-wanted-p* nil))
    (loop (await-news reloader)
          (when (window-closing-p window)
            (return))
          (mp:with-lock ((window-reload-lock window))
            (unless (or (window-held-p window) (window-device-lost-p window))
              (reload-and-answer reloader))))))

(defun free-reloader (reloader)
  "Once nothing draws with its pipeline."
  (let ((pipeline (window-pipeline (reloader-window reloader))))
    (when pipeline
      (%gpu-release pipeline)))
  (when (reloader-graph reloader)
    (free-graph (reloader-graph reloader))))
