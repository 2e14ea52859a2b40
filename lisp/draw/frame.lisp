;;;; Draws a frame with a pipeline's current version: calls the uniforms' functions, sends their
;;;; values, and lends inspected passes a debug buffer.

(in-package #:clsl)

(defstruct (moment (:copier nil))
  "All that differs from one frame to the next."
  (time 0 :type real)
  (frame 0 :type (integer 0))
  (size '(1 1) :type list)
  (mouse '(0 0) :type list)
  (time-step 1/60 :type real)
  (frames-since-change 0 :type (integer 0))
  ;; The other supplied inputs, unless they are at rest.
  (inputs '() :type list)
  (probe nil :type (or integer sequence))
  ;; The size of what the probe is a pixel of, if that is not the graph's output.
  (probe-extent '() :type list)
  ;; The caller's, which hide those of the pass and the scene.
  (uniforms '() :type list)
  ;; What each function among the values has given, so that it is called once a frame.
  (results '() :type list))

(defun supplied-inputs (moment)
  "By their names in runtime/render/inputs.c."
  (list* :time (moment-time moment) :time-step (moment-time-step moment) :frame (moment-frame moment)
         :frames-since-change (moment-frames-since-change moment)
         :resolution (moment-size moment) :mouse (moment-mouse moment) (moment-inputs moment)))

(defvar *uniform-function-caller* nil
  "If not NIL, a function that takes a uniform's function and name, and calls the former.")

(defun function-value (function name moment)
  (cdr (or (assoc function (moment-results moment))
           (first (push (cons function (if *uniform-function-caller*
                                           (funcall *uniform-function-caller* function name)
                                           (funcall function)))
                        (moment-results moment))))))

(defvar *failed-uniform-handler* nil
  "If not NIL, a function that takes the condition, the uniform's name and the given value when a
value cannot be had or set. The uniform then keeps the one that it had.")

(defun set-uniform (pipeline pass parameter given graph moment)
  (block setting
    (handler-bind ((serious-condition
                     (lambda (condition)
                       (when (and *failed-uniform-handler* (not (gpu-error-p condition :lost)))
                         (funcall *failed-uniform-handler* condition (parameter-name parameter) given)
                         (return-from setting)))))
      (send-value (lambda (native)
                    (%set-uniform pipeline (compiled-pass-index pass) (parameter-name parameter) native))
                  pass parameter
                  (if (functionp given) (function-value given (parameter-name parameter) moment) given)
                  graph))))

(defun set-uniforms (pipeline pass graph moment)
  (dolist (parameter (compiled-pass-parameters pass))
    (multiple-value-bind (given found) (given-value parameter pass graph (moment-uniforms moment))
      (when (and found (not (names-picture-p given parameter)))
        (set-uniform pipeline pass parameter given graph moment)))))

(defun resize-targets (pipeline compiled size)
  "Drawing would see to this, but would not first free the textures that Lisp has dropped."
  (unless (equal size (compiled-graph-size compiled))
    (allocate-on-device (lambda (device)
                          (declare (ignore device))
                          (apply #'%resize-targets pipeline size)))
    (setf (compiled-graph-size compiled) size)))

(defun aim-probes (pipeline compiled moment)
  (let ((extent (or (moment-probe-extent moment)
                    (and (not (graph-option (compiled-graph-graph compiled) :no-targets))
                         (butlast (rest (%output pipeline 0)))))))
    (dolist (pass (compiled-graph-passes compiled))
      (aim-probe pipeline pass (moment-probe moment) extent))))

(defun draw-frame (pipeline compiled moment &key again)
  "Draw the frame at MOMENT. AGAIN redraws the last, leaving out what would move it on."
  (resize-targets pipeline compiled (moment-size moment))
  (setf (moment-results moment) '())
  (when (moment-probe moment)
    (aim-probes pipeline compiled moment))
  (let ((due (remove-if-not (lambda (pass) (%pass-due-p pipeline (compiled-pass-index pass) again))
                            (compiled-graph-passes compiled))))
    (dolist (pass due)
      (with-pass-blamed (pass)
        (set-uniforms pipeline pass (compiled-graph-graph compiled) moment))
      (warn-of-aliases pipeline pass))
    (flet ((draw () (%draw-frame pipeline (supplied-inputs moment) again)))
      (call-checking-loops pipeline due (lambda () (call-with-debug-buffers pipeline due #'draw))))))

(defun lent-texture (description)
  (and description
       (destructuring-bind (handle width height format) description
         (wrap-texture handle nil width height (numbered-choice :format format) '()))))

(defun output-texture (pipeline &optional (index 0))
  "One of the last frame's outputs, or NIL. It is lent only until the pipeline is next used."
  (lent-texture (%output pipeline index)))
