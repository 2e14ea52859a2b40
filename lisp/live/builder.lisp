;;;; The thread that keeps a window's playback up to date with the definitions. When a build fails
;;;; it says why, once, and the painter carries on with the last good one.

(in-package #:clsl)

(defconstant +seconds-between-checks+ 0.2
  "DEFMACRO calls no hook, so only asking finds a changed macro.")

(defstruct (builder (:constructor make-builder (window)) (:copier nil))
  (window nil :type window :read-only t)
  ;; What the last attempts were made from, so that a failure is not tried again and again.
  (scene nil :type (or null scene))
  (plan nil :type (or null plan))
  (plan-failed-p nil :type boolean)
  (programs '() :type list)
  (uniforms '() :type list)
  (afresh-p nil :type boolean))

(defun builder-baker (builder)
  (window-baker (builder-window builder)))

(defun surviving-buffers (options old-options)
  "(new . old) for each buffer among OPTIONS' uniforms that is like one that shaders have written."
  (flet ((survivor (name value)
           (let ((old (find-named name (getf old-options :uniforms))))
             (if (and (buffer-p value) (buffer-p old) (buffer-written-p old)
                      (= (buffer-size value) (buffer-size old))
                      (%layouts-agree-p (buffer-layout value) (buffer-layout old)))
                 old
                 value))))
    (loop for (name value) on (getf options :uniforms) by #'cddr
          unless (eq value (survivor name value))
            collect (cons value (survivor name value)))))

(defun carry-buffers-over (plan old)
  "Wherever PLAN mentions a buffer that replaces one that OLD was running with, keep the latter."
  (let ((survivors
          (append (surviving-buffers (plan-options plan) (plan-options old))
                  (loop for pass in (plan-passes plan)
                        for twin = (find (pass-designator pass) (plan-passes old)
                                         :key #'pass-designator :test #'equal)
                        when twin
                          append (surviving-buffers (pass-options pass) (pass-options twin))))))
    (when survivors
      (setf (plan-options plan) (sublis survivors (plan-options plan)))
      (dolist (pass (plan-passes plan))
        (setf (pass-options pass) (sublis survivors (pass-options pass)))))))

(defun renew-plan (builder)
  (let* ((window (builder-window builder))
         (wanted (take-from-window window-new-plan-wanted window))
         (scene (find-scene (window-what window))))
    (when (or wanted (not (eq scene (builder-scene builder))))
      (setf (builder-scene builder) scene
            (builder-plan-failed-p builder) t
            (builder-afresh-p builder) (or (builder-afresh-p builder) (eq wanted :afresh)))
      (let ((plan (make-plan (window-what window) (window-options window))))
        (when (and (builder-plan builder) (not (builder-afresh-p builder)))
          (carry-buffers-over plan (builder-plan builder)))
        (setf (builder-plan builder) plan
              (builder-programs builder) '()
              (builder-plan-failed-p builder) nil)))))

(defun hand-over (builder playback)
  (let ((window (builder-window builder)))
    (free-playback (mp:with-lock ((window-lock window))
                     (when (shiftf (builder-afresh-p builder) nil)
                       (setf (window-next-is-fresh-p window) t))
                     (shiftf (window-next-playback window) playback)))
    (setf (window-build-failed-p window) nil)
    (first-time-p window :build nil)
    (%ring (window-painter-bell window))))

(defun renew-playback (builder)
  (let* ((window (builder-window builder))
         (plan (builder-plan builder))
         (uniforms (window-uniforms window))
         ;; If this is refused, the same programs coming back must count as news.
         (old (shiftf (builder-programs builder) '()))
         (options (list* :probe (window-probe window) (window-options window)))
         (programs (setf (builder-programs builder) (plan-programs plan :options options :follows t)))
         (baker (builder-baker builder)))
    (flet ((build ()
             (let ((playback (build-live-playback baker plan programs (builder-uniforms builder))))
               (unless-finished (free-playback playback)
                 (check-has-picture playback))
               (hand-over builder playback))))
      (cond ((or (not (equal programs old))
                 (and (window-build-failed-p window) (not (eq uniforms (builder-uniforms builder)))))
             (setf (builder-uniforms builder) uniforms)
             (build))
            ((and (baker-news-p baker) (not (window-build-failed-p window)))
             (build))))))

(defun rebuild (builder)
  (when (window-what (builder-window builder))
    (renew-plan builder)
    (when (and (builder-plan builder) (not (builder-plan-failed-p builder)))
      (renew-playback builder))))

(defun already-told-p (condition)
  "Whether the definition that caused CONDITION has been answered with a warning that quotes it."
  (and (typep condition 'shader-error)
       (find (diagnostic-report condition) *drawables* :key #'definition-breakage :test #'equal)))

(defun rebuild-or-report (builder)
  (let ((window (builder-window builder)))
    (handler-case (handler-bind ((warning (lambda (warning)
                                            (report-once window :warning warning)
                                            (muffle warning))))
                    (rebuild builder))
      (serious-condition (condition)
        (setf (window-build-failed-p window) t)
        (unless (or (already-told-p condition) (window-stranded-p window))
          (report-once window :build condition))))))

(defun follow-definitions (builder)
  (let ((window (builder-window builder)))
    (loop (%await (window-builder-bell window) +seconds-between-checks+)
          (when (window-closing-p window)
            (return))
          (unless (or (window-held-p window) (window-stranded-p window))
            (let ((errands (take-from-window window-builder-errands window)))
              (rebuild-or-report builder)
              (bake-if-due (builder-baker builder) window)
              (when errands
                (mp:with-lock ((window-lock window))
                  (setf (window-painter-errands window)
                        (append errands (window-painter-errands window))))
                (%ring (window-painter-bell window))))))
    (stop-baking (builder-baker builder))))

(defun free-builder (builder)
  (free-playback (take-from-window window-next-playback (builder-window builder)))
  (when (builder-plan builder)
    (free-plan (builder-plan builder))))
