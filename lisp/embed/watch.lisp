;;;; Files that an application watches. Its other sources share their packages, so unlike in
;;;; `clsl view`, loading one again forgets nothing.

(in-package #:clsl)

(defvar *application-monitors* '())

(defun monitor-for-application (name)
  "A scene reads its images and meshes when it starts, which is after its file was loaded."
  (dolist (monitor *application-monitors*)
    (monitor-file monitor name)))

(defun monitor-request (path)
  (pushnew 'monitor-for-application *image-hooks*)
  (first (push (make-monitor (native-path path) nil) *application-monitors*)))

(defun load-monitored-request (monitor)
  (dolist (file (monitor-files monitor))
    (setf (cdr file) (%file-stamp (car file))))
  (let ((*load-hooks* (cons (lambda (name) (monitor-file monitor name)) *load-hooks*)))
    (load-file-request (monitor-path monitor))))

(defun end-monitors-request ()
  (setf *application-monitors* '()))
