;;;; Opening, steering and closing windows.

(in-package #:clsl)

(defvar *windows* '()
  "Those that are open.")
(defvar *windows-lock* (mp:make-lock :name "windows"))

(defun wake-reload-threads ()
  (dolist (window *windows*)
    (%signal-event (window-reload-event window))))

(defun close-all-windows ()
  ;; One may be waiting for a macro that another is caught in.
  (dolist (window *windows*)
    (setf (window-closing-p window) t))
  (mapc #'close-window *windows*))

(defun start-renderer (reloader)
  "Put RELOADER's window on the screen, at the size of what it has built so far."
  (let* ((window (reloader-window reloader))
         (graph (or (reloader-graph reloader)
                    (new-graph nil (window-options window) (list (make-pass nil '())))))
         (device (setf (window-device window) (current-device)))
         (blank (make-texture 1 1 nil)))
    (unless-finished (free-texture blank)
      (let ((handle (apply #'%open-window device (window-name window) (graph-size graph))))
        (make-renderer window handle
                       (format nil "~a~@[, shown by ~a~]"
                               (%device-name device) (%window-relay-name handle))
                       blank)))))

(defun run-window (reloader answer)
  "Calls ANSWER with the window once it is open, or else with the condition."
  (let* ((window (reloader-window reloader))
         (renderer (handler-case (unless-finished (free-reloader reloader) (start-renderer reloader))
                     (serious-condition (condition)
                       (return-from run-window (funcall answer condition)))))
         (reload-thread (start-window-thread window "reload thread"
                                             (lambda () (follow-definitions reloader)))))
    (mp:with-lock (*windows-lock*)
      (push window *windows*)
      (pushnew 'wake-reload-threads *redefinition-hooks*)
      (pushnew 'close-all-windows si::*exit-hooks*))
    (%signal-event (window-reload-event window))
    (funcall answer window)
    (unwind-protect (render-until-closed renderer)
      (%signal-event (window-reload-event window))
      (mp:process-join reload-thread)
      (free-reloader reloader)
      (mp:with-lock (*windows-lock*)
        (setf *windows* (remove window *windows*)))
      (setf (window-closed-p window) t))))

(defun open-window (reloader)
  "The render thread does the opening, so that Ctrl-C cannot leave a window without one."
  (let ((event (%make-event))
        (outcome nil))
    (flet ((answer (window-or-condition)
             (setf outcome window-or-condition)
             (%signal-event event)))
      (start-window-thread (reloader-window reloader) "render thread"
                           (lambda () (run-window reloader #'answer))))
    (loop until (%await-event event 1))
    (if (window-p outcome) outcome (error outcome))))

(defun new-reloader (what options)
  (check-options options (list* :width :height :title :format :uniforms :time :camera :constants
                                (append *drawing-options* *inspection-options*))
                 'show)
  (let ((window (%make-window what options (getf options :uniforms))))
    (setf (window-probe window) (getf options :probe))
    (request-graph window :restart)
    (make-reloader window)))

(defun add-uniforms (window uniforms)
  (drop-adjustments window (loop for name in uniforms by #'cddr collect name))
  (mp:with-lock ((window-lock window))
    (setf (window-uniforms window) (merge-named uniforms (window-uniforms window))))
  (%signal-event (window-reload-event window))
  (%signal-event (window-render-event window)))

(defun check-window (object)
  (if (window-p object) object (fail "~a is not a window." (abridged object))))

(defun window-showing (program)
  (find-if (lambda (window)
             (and (equal (window-what window) program)
                  (not (or (window-closing-p window) (window-device-lost-p window)))))
           *windows*))

(declaim (ftype (function (t &rest t) window) show)
         (ftype (function (t t &rest t) window) watch)
         (ftype (function (t symbol) (values t boolean)) window-uniform)
         (ftype (function (t t symbol) t) (setf window-uniform))
         (ftype (function (t) image) window-image)
         (ftype (function (t) (values)) close-window))

(defun show (program &rest options)
  "Draw PROGRAM, a scene or a lone shader in a window that follows redefinitions, and return it at
once. If one already shows PROGRAM, that is given the new options. They are :WIDTH, :HEIGHT, :TITLE,
:FORMAT, :UNIFORMS, :CONSTANTS, :TIME, :CAMERA, those of a pass, and those with which RENDER looks inside."
  (let ((reloader (new-reloader (or program (fail "NIL cannot be shown.")) options))
        (window (window-showing program)))
    (cond (window (setf (window-options window) options
                        (window-probe window) (getf options :probe))
                  (add-uniforms window (getf options :uniforms))
                  (request-graph window :carry-on)
                  window)
          (t (unless-finished (free-reloader reloader)
               (warn-of-strays (getf options :uniforms) (reload-and-wait reloader)))
             (open-window reloader)))))

(defun watch (program form &rest options)
  "As SHOW, but the picture is the value of FORM, a subform of any pass's fragment shader or of a function
that it calls. A window that shows PROGRAM already keeps its options. NIL brings the picture back."
  (let ((window (window-showing program)))
    (cond ((null window) (apply #'show program :watch form options))
          ;; A form that is not there is refused now, and not later on another thread.
          (t (graph-programs (make-graph program '()) :options (list :watch form) :follows t)
             (when options
               (apply #'show program options))
             (set-window-option window :watch form)
             window))))

(defun window-uniform (window name)
  "The value that WINDOW has been given for the uniform NAME, and whether it has been given one.
Setting it takes effect at the next frame. A function is called each frame for the value."
  (find-named name (window-adjustments (check-window window)) (window-uniforms window)))

(defun (setf window-uniform) (value window name)
  (add-uniforms (check-window window) (list name value))
  value)

(defun window-image (window)
  "An image of WINDOW's next frame that reflects all that has been defined and set so far."
  (let ((event (%make-event))
        (outcome nil))
    (flet ((callback (texture)
             (setf outcome (handler-case (texture-image texture)
                             (error (condition) condition)))
             (%signal-event event)))
      (mp:with-lock ((window-lock (check-window window)))
        (push #'callback (window-reload-callbacks window))))
    (%signal-event (window-reload-event window))
    (loop until (or (%await-event event 0.1) (window-closing-p window)))
    (cond ((image-p outcome) outcome)
          (outcome (error outcome))
          (t (fail "~a has been closed." (window-name window))))))

(defconstant +closing-patience+ 10
  "Seconds. Code that cannot be interrupted must not keep its caller, or clsl, for ever.")

(defun close-window (window)
  "Close WINDOW, if it is still open."
  (setf (window-closing-p (check-window window)) t)
  (%signal-event (window-render-event window))
  (unless (eq window *own-window*)
    (loop repeat (* 200 +closing-patience+) until (window-closed-p window) do (sleep 1/200)))
  (values))

(defun wait-for-window (window &optional meanwhile)
  "Return when WINDOW has closed, calling MEANWHILE every so often until then."
  (loop until (window-closed-p window)
        do (sleep 1/50)
           (when (and meanwhile (not (window-closing-p window)))
             (funcall meanwhile)))
  (when (window-loss window)
    (fail "The window has closed because its ~:[display~;device~] was lost."
          (eq (window-loss window) :lost))))
