;;;; Drawing and dispatching without a window.

(in-package #:clsl)

(defun warn-of-strays (uniforms playback)
  (loop for name in uniforms by #'cddr
        unless (some (lambda (task)
                       (find name (task-parameters task) :key #'parameter-name :test #'string=))
                     (playback-tasks playback))
          do (warn "~a has no uniform named ~a, so its value is not used."
                   (task-name (first (last (playback-tasks playback)))) name)))

(defun call-with-playback (plan uniforms function)
  (let ((playback (build-playback plan (plan-programs plan) uniforms)))
    (unwind-protect (progn (warn-of-strays uniforms playback)
                           (funcall function playback))
      (free-playback playback))))

(defun play-frames (playback uniforms each-frame)
  (let ((plan (playback-plan playback)))
    (dotimes (frame (plan-option plan :frames 1))
      (play-frame playback
                  (make-moment :time (+ (plan-option plan :time 0)
                                        (/ frame (plan-option plan :fps 60)))
                               :frame frame :size (plan-size plan) :uniforms uniforms))
      (when each-frame
        (funcall each-frame (texture-image (first (shown-textures playback))) frame)))))

(declaim (ftype (function (t &rest t) *) render)
         (ftype (function (t t &key (:uniforms t)) (values)) dispatch))

(defun render (program &rest options)
  "Draw PROGRAM, which may also be a scene or a lone shader, and return an image of each colour.
The options are :WIDTH, :HEIGHT, :FORMAT and :UNIFORMS; :TIME, :FRAMES, :FPS and :EACH-FRAME for
a moving picture; :INTO and :DEPTH-INTO to draw in textures, which are then returned instead; and
those of a pass, such as :VERTICES, :DEPTH and :BLEND."
  (check-options options (list* :width :height :format :uniforms :time :frames :fps :each-frame
                                :into :depth-into *drawing-options*)
                 'render)
  (destructuring-bind (&key uniforms each-frame into &allow-other-keys) options
    (call-with-playback (make-plan program options) uniforms
                        (lambda (playback)
                          (check-has-picture playback)
                          (play-frames playback uniforms each-frame)
                          (values-list (or (as-list into)
                                           (mapcar #'texture-image (shown-textures playback))))))))

(defun dispatch (program groups &key uniforms)
  "Run the compute shader PROGRAM in GROUPS workgroups, a count or a list of up to three, and wait."
  (let ((plan (%make-plan nil '(:no-pictures t)
                          (list (make-pass program (list :groups (check-option :groups groups)))))))
    (unless (%drawn-workgroup (drawable-program program))
      (fail "~a is not a compute shader. RENDER draws it." (abridged program)))
    (call-with-playback plan (check-option :uniforms uniforms)
                        (lambda (playback) (play-frames playback uniforms nil))))
  (values))
