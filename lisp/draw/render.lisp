;;;; Drawing and dispatching without a window.

(in-package #:clsl)

(defun warn-of-strays (uniforms playback)
  (loop for name in uniforms by #'cddr
        unless (some (lambda (task)
                       (find name (task-parameters task) :key #'parameter-name :test #'string=))
                     (playback-tasks playback))
          do (warn "~a has no uniform named ~a, so its value is not used."
                   (task-name (first (last (playback-tasks playback)))) name)))

(defun call-with-playback (plan options function)
  (check-probed options)
  (let ((uniforms (getf options :uniforms))
        (playback nil))
    (unwind-protect
         (progn (setf playback (build-playback plan (plan-programs plan :options options) uniforms))
                (warn-of-strays uniforms playback)
                (funcall function playback))
      (free-playback playback)
      (free-plan plan))))

(defun play-frames (playback &key uniforms each-frame probe check-nan &allow-other-keys)
  "The probe tells of the last frame, and each divergence of the first in which it happened."
  (let ((plan (playback-plan playback))
        (tasks (playback-tasks playback))
        (warnings '()))
    (dotimes (frame (plan-option plan :frames 1))
      (play-frame playback
                  (make-moment :time (+ (plan-option plan :time 0)
                                        (/ frame (plan-option plan :fps 60)))
                               :frame frame :size (plan-size plan) :uniforms uniforms :probe probe))
      (setf warnings (remove-duplicates (append warnings (divergence-warnings tasks))
                                        :key #'diagnostic-form :from-end t))
      (when each-frame
        (funcall each-frame (texture-image (first (shown-textures playback))) frame)))
    (when probe
      (write-probe tasks probe check-nan *standard-output*))
    (mapc #'warn warnings)))

(declaim (ftype (function (t &rest t) *) render)
         (ftype (function (t t &rest t) (values)) dispatch))

(defun render (program &rest options)
  "Draw PROGRAM, which may also be a scene or a lone shader, and return an image of each colour.
The options are :WIDTH, :HEIGHT, :FORMAT and :UNIFORMS; :TIME, :FRAMES, :FPS and :EACH-FRAME for
a moving picture; :INTO and :DEPTH-INTO to draw in textures, which are then returned instead;
:PROBE, :CHECK-NAN, :CHECK-DIVERGENCE and :WATCH to look inside; and those of a pass, such as
:VERTICES, :DEPTH and :BLEND."
  (check-options options (list* :width :height :format :uniforms :time :frames :fps :each-frame
                                :into :depth-into (append *drawing-options* *inspection-options*))
                 'render)
  (call-with-playback (make-plan program options) options
                      (lambda (playback)
                        (check-has-picture playback)
                        (apply #'play-frames playback options)
                        (values-list (or (as-list (getf options :into))
                                         (mapcar #'texture-image (shown-textures playback)))))))

(defun dispatch (program groups &rest options)
  "Run the compute shader PROGRAM in GROUPS workgroups, a count or a list of up to three, and wait.
The options are :UNIFORMS, and :PROBE and :CHECK-NAN to look inside one invocation."
  (check-options options '(:uniforms :probe :check-nan) 'dispatch)
  (let ((plan (%make-plan nil '(:no-pictures t)
                          (list (make-pass program (list :groups (check-option :groups groups)))))))
    (unless (%drawn-workgroup (drawable-program program))
      (fail "~a is not a compute shader. RENDER draws it." (abridged program)))
    (call-with-playback plan options (lambda (playback) (apply #'play-frames playback options))))
  (values))
