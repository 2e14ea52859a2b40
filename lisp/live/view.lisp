;;;; `clsl view`: a window on a file, which is loaded again whenever it, or a file that it read, has
;;;; changed. Files are watched by name and not by inode, so it is all one how an editor saves them.

(in-package #:clsl)

(defstruct (watcher (:constructor make-watcher (path name)) (:copier nil))
  (path "" :type (or string pathname) :read-only t)
  (name nil :type (or null string) :read-only t)
  (lock (mp:make-lock :name "watcher") :type mp:lock :read-only t)
  ;; (name . stamp) for each file, as of just before it was read.
  (files '() :type list)
  ;; The changes seen at the last look.
  (unsettled '() :type list))

(defun watch-file (watcher name)
  (mp:with-lock ((watcher-lock watcher))
    (unless (assoc name (watcher-files watcher) :test #'string=)
      (push (cons name (%file-stamp name)) (watcher-files watcher)))))

(defun settled-changes-p (watcher)
  "Whether files have changed and then stood still. A missing one is in the middle of being saved."
  (let ((changes (loop for (name . old) in (watcher-files watcher)
                       for new = (%file-stamp name)
                       when (and new (not (equal new old))) collect (cons name new))))
    (and (equal changes (shiftf (watcher-unsettled watcher) changes))
         changes)))

(defun viewed-name (watcher stale-scenes)
  (if (watcher-name watcher)
      (find-defined-name (watcher-name watcher) (drawable-names) (watcher-path watcher))
      (default-drawable stale-scenes)))

(defun report-and-watch (watcher condition)
  "A file that could not be loaded may be about to be written."
  (when (typep condition 'file-error)
    (ignore-errors (watch-file watcher (native-path (file-error-pathname condition)))))
  (report-condition condition))

(defun load-viewed-file (watcher window)
  "If the file is at fault there may be nothing to show yet, and that is not another error."
  (mp:with-lock ((watcher-lock watcher))
    (dolist (file (watcher-files watcher))
      (setf (cdr file) (%file-stamp (car file)))))
  (setf (window-held-p window) t)
  (unwind-protect
       (let* ((scenes *scenes*)
              (latest (first *drawables*))
              (clean (load-definitions (watcher-path watcher)
                                       (lambda (condition) (report-and-watch watcher condition))))
              ;; A scene that was not defined again has been taken out, unless the file is at fault
              ;; or is empty in the middle of being saved.
              (stale (if (and clean (not (eq latest (first *drawables*))))
                         scenes
                         (remove (window-what window) scenes :key #'scene-name))))
         (setf (window-load-failed-p window) (not clean)
               (window-what window) (if (and clean (not (window-what window)))
                                        (viewed-name watcher stale)
                                        (or (ignore-errors (viewed-name watcher stale))
                                            (window-what window)))))
    (request-plan window :keeping)
    (setf (window-held-p window) nil)
    (%ring (window-builder-bell window))))

(defun view-file (path name &rest options)
  "Show NAME, a string, or else the last thing in PATH that can be drawn, until the window closes."
  (let* ((watcher (make-watcher path name))
         (builder (new-builder nil options))
         (window (builder-window builder))
         (hook (lambda (file) (watch-file watcher file))))
    (read-file path)                    ; a missing file is an error, not something to wait for
    (push hook *load-hooks*)
    (push hook *image-hooks*)
    (unwind-protect
         (progn (load-viewed-file watcher window)
                (current-device)
                (rebuild-or-report builder)
                (wait-for-window (open-window builder)
                                 (lambda ()
                                   (when (settled-changes-p watcher)
                                     (call-carrying-on
                                      window :load (lambda () (load-viewed-file watcher window)))))))
      (setf *load-hooks* (remove hook *load-hooks*)
            *image-hooks* (remove hook *image-hooks*)))))
