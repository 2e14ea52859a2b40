;;;; A task is a pass joined to its program as compiled just now, and to a job on the device.

(in-package #:clsl)

(defstruct (parameter (:constructor make-parameter
                          (index name kind type default-p access shape format))
                      (:copier nil))
  "One of a task's uniforms."
  (index 0 :type count32 :read-only t)
  (name "" :type string :read-only t)
  (kind :value :type (member :value :buffer :texture :image) :read-only t)
  (type nil :type (or null string) :read-only t)
  (default-p nil :type boolean :read-only t)
  ;; These three are C's numbers.
  (access 0 :type count32 :read-only t)
  (shape 0 :type count32 :read-only t)
  (format 0 :type count32 :read-only t)
  ;; What stands in while it is given no value.
  (picture nil :type t)
  ;; The value that it was last bound to.
  (bound nil :type t))

(defun parameter-writable-p (parameter)
  (logtest 2 (parameter-access parameter)))

(defun parameter-wants (parameter)
  (ecase (parameter-kind parameter)
    (:value (with-article (parameter-type parameter)))
    (:buffer (format nil "a buffer of ~a" (parameter-type parameter)))
    ((:texture :image) "a texture")))

(defstruct (task (:constructor %make-task (pass program covers-p parameters workgroup readings-index))
                 (:copier nil))
  (pass nil :type pass :read-only t)
  (program nil :type t :read-only t)
  ;; True if its vertex stage is the one that covers the picture.
  (covers-p nil :type t :read-only t)
  (parameters '() :type list :read-only t)
  ;; The width and height of a compute program's workgroup.
  (workgroup nil :type list :read-only t)
  ;; Of an inspected program: the uniform in which it answers, and what it said in the last frame.
  (readings-index nil :type (or null count32) :read-only t)
  (readings '() :type list)
  (job nil :type (or null si:foreign-data))
  ;; Of vertices and of instances.
  (counts '() :type list)
  ;; The pictures that it makes, and those of them whose previous contents it reads.
  (colors '() :type list)
  (depth nil :type t)
  (feedback '() :type list)
  ;; True if running it twice differs from running it once.
  (advances-p nil :type t)
  (has-run-p nil :type boolean))

(defun make-task (pass program &optional covers-p)
  (let* ((parameters (loop for description in (%drawn-uniforms program)
                           for index from 0
                           collect (apply #'make-parameter index description)))
         (readings (and (program-places program)
                        (find "clsl readings" parameters :key #'parameter-name :test #'string=))))
    (%make-task pass program covers-p (remove readings parameters) (%drawn-workgroup program)
                (and readings (parameter-index readings)))))

(defun task-original (task)
  (plain-program (task-program task)))

(defun task-option (task key &optional default)
  (pass-option (task-pass task) key default))

(defun task-name (task)
  (let ((designator (pass-designator (task-pass task))))
    (if (symbolp designator) designator (or (program-name (task-program task)) '|the program|))))

(defun task-pictures (task)
  (append (task-colors task) (and (task-depth task) (list (task-depth task)))))

(defun task-clear (task)
  (task-option task :clear (if (task-option task :over) nil #(0 0 0 0))))

(defun task-depth-test (task)
  (let ((test (task-option task :depth (and (task-depth task) t))))
    (when (and (task-depth task) (not test))
      (fail "~a cannot give its depth while :DEPTH is NIL." (task-name task)))
    (if (eq test t) :less test)))

(defun set-task-state (task formats)
  (flet ((choice (key default)
           (choice-number key (task-option task key default))))
    (%set-state (task-job task)
                (list (choice :topology :triangles)
                      (choice-number :depth (task-depth-test task))
                      (if (task-option task :depth-write t) 0 1)
                      (choice :blend nil)
                      (choice :cull nil)
                      (task-option task :samples 1))
                (mapcar (lambda (format) (choice-number :format format)) formats))))

(defun free-task (task)
  (when (task-job task)
    (%gpu-release (task-job task))))
