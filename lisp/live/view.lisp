;;;; `clsl view`: a window on a file, which is loaded again whenever it, or a file that it read, has
;;;; changed. Files are known by name and not by inode, so it is all one how an editor saves them.

(in-package #:clsl)

(defstruct (monitor (:constructor make-monitor (path name)) (:copier nil))
  (path "" :type (or string pathname) :read-only t)
  (name nil :type (or null string) :read-only t)
  (fresh-start (make-fresh-start) :type fresh-start :read-only t)
  (lock (mp:make-lock :name "monitor") :type mp:lock :read-only t)
  ;; (name . stamp) for each file, as of just before it was read.
  (files '() :type list)
  ;; The changes seen at the last look.
  (unsettled '() :type list)
  ;; Where this load's refusals have been.
  (faults '() :type list))

(defun monitor-file (monitor name)
  (mp:with-lock ((monitor-lock monitor))
    (unless (assoc name (monitor-files monitor) :test #'string=)
      (push (cons name (%file-stamp name)) (monitor-files monitor)))))

(defun changed-files (monitor)
  "(name . stamp) for each. A missing one is in the middle of being saved."
  (loop for (name . old) in (monitor-files monitor)
        for new = (%file-stamp name)
        when (and new (not (equal new old))) collect (cons name new)))

(defun settled-changes-p (monitor)
  "Whether files have changed and then stood still."
  (let ((changes (changed-files monitor)))
    (and (equal changes (shiftf (monitor-unsettled monitor) changes))
         changes)))

;;; Reports

(defun repeats-fault-p (monitor condition)
  "Each shader that reaches a mistake is refused for it, at the same place."
  (let ((location (and (typep condition 'diagnostic) (diagnostic-location condition))))
    (cond ((and location (member location (monitor-faults monitor) :test #'equalp)))
          ((and location (typep condition 'error))
           (push location (monitor-faults monitor))
           nil))))

(defun monitor-glsl (monitor program)
  "The window follows the GLSL of a PROGRAM that is accepted. That of one which is not needs a load."
  (loop for (stage) on program
        when (pathnamep stage)
          do (dolist (folder (list *default-pathname-defaults* *load-truename*))
               (dolist (file (glsl-with-includes (native-path (merge-pathnames stage folder))))
                 (monitor-file monitor file)))))

(defun note-load-problem (monitor window condition)
  ;; A file that could not be loaded may be about to be written.
  (when (typep condition 'file-error)
    (ignore-errors (monitor-file monitor (native-path (file-error-pathname condition)))))
  (unless (repeats-fault-p monitor condition)
    (when (and (typep condition 'serious-condition) (not (shiftf (window-load-failed-p window) t)))
      (setf (window-refusal window) (located-text condition)))
    (report-condition condition))
  (when (typep condition 'shader-error)
    (let ((form (and (current-source) (source-form (current-source)))))
      (when (typep form '(cons (eql define-program)))
        (monitor-glsl monitor form))
      ;; A refusal leaves the last good definition in force, here as at the REPL.
      (reinstate-named (monitor-fresh-start monitor)
                       (list (diagnostic-definition condition) (and (typep form '(cons t cons)) (second form)))))))

;;; Loading

(defun viewed-name (monitor)
  (if (monitor-name monitor)
      (find-defined-name (monitor-name monitor) (drawable-names) (monitor-path monitor))
      (default-drawable)))

(defun compiles-p (what)
  (let ((scene (find-scene what)))
    (handler-case (handler-bind ((warning #'muffle))
                    (mapc #'current-drawable (if scene (scene-programs scene) (list what))))
      (clsl-error () nil))))

(defun choose-viewed (monitor window)
  "A file that is at fault, or is empty in the middle of being saved, leaves the window as it was.
If there has been nothing to show yet, that is not another error."
  (let ((old (window-what window))
        (failed-p (window-load-failed-p window)))
    (cond ((null old)
           (setf (window-what window) (if failed-p (ignore-errors (viewed-name monitor)) (viewed-name monitor))))
          ((if failed-p (compiles-p (reread old (monitor-fresh-start monitor))) (drawable-names))
           (setf (window-what window) (viewed-name monitor)))
          (t (reinstate-all (monitor-fresh-start monitor))))))

(defun load-afresh (monitor window)
  (let ((start (monitor-fresh-start monitor)))
    (setf (window-load-failed-p window) nil
          (monitor-faults monitor) '())
    (first-time-p window :load nil)
    (unless-finished (progn (reinstate-all start)
                            (setf (window-load-failed-p window) t))
      (call-afresh start (lambda ()
                           (load-definitions (monitor-path monitor)
                                             (lambda (condition) (note-load-problem monitor window condition)))))
      (choose-viewed monitor window))))

(defun call-until-saved (monitor window function)
  "Call FUNCTION, which runs the file's code. Files that the code itself may write are not its source."
  (call-user-code window function (native-path (monitor-path monitor))
                  (lambda ()
                    (find-if (lambda (name)
                               (or (string= name (car (first (last (monitor-files monitor)))))
                                   (equal (path-extension name) "lisp")))
                             (changed-files monitor) :key #'car))
                  function))

(defun load-viewed-file (monitor window)
  (setf (window-held-p window) t)
  ;; The reload thread is not to see the definitions while they are gone.
  (unwind-protect (mp:with-lock ((window-reload-lock window))
                    (mp:with-lock ((monitor-lock monitor))
                      (dolist (file (monitor-files monitor))
                        (setf (cdr file) (%file-stamp (car file)))))
                    (call-until-saved monitor window (lambda () (load-afresh monitor window))))
    (let ((watched (getf (window-options window) :watch)))
      (when watched
        (set-window-option window :watch (reread watched (monitor-fresh-start monitor)))))
    (request-graph window :carry-on)
    (setf (window-held-p window) nil)
    (%signal-event (window-reload-event window))))

(defun load-first (monitor reloader)
  "Until a load has come to an end, there is no window."
  (let ((window (reloader-window reloader)))
    (loop (handler-case (load-viewed-file monitor window)
            (user-code-stopped (condition) (report-condition condition))
            (:no-error (&rest values)
              (declare (ignore values))
              (return))))
    (current-device)
    (call-carrying-on window :load
                      (lambda ()
                        (call-until-saved monitor window
                                          (lambda () (call-or-report #'reload-and-wait reloader)))))))

(defun view-file (path name &rest options)
  "Show NAME, a string, or else the last thing in PATH that can be drawn, until the window closes."
  (let* ((monitor (make-monitor path name))
         (reloader (new-reloader nil options))
         (window (reloader-window reloader))
         (hook (lambda (file) (monitor-file monitor file))))
    (read-file path)                    ; a missing file is an error, not something to wait for
    (setf (window-load-due-p window) (lambda () (changed-files monitor)))
    (push hook *load-hooks*)
    (push hook *image-hooks*)
    (unwind-protect
         (progn (load-first monitor reloader)
                (wait-for-window (open-window reloader)
                                 (lambda ()
                                   (when (settled-changes-p monitor)
                                     (call-carrying-on
                                      window :load (lambda () (load-viewed-file monitor window)))))))
      (setf *load-hooks* (remove hook *load-hooks*)
            *image-hooks* (remove hook *image-hooks*)))))
