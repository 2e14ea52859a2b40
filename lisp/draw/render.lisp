;;;; Drawing and dispatching without a window.

(in-package #:clsl)

(defun warn-of-strays (uniforms compiled)
  (loop with passes = (compiled-graph-passes compiled)
        for name in uniforms by #'cddr
        unless (some (lambda (pass) (find-parameter name pass)) passes)
          do (warn "~a has no uniform named ~a, so its value is not used."
                   (compiled-pass-name (first (last passes))) name)))

(defun draw-frames (pipeline compiled &key uniforms each-frame probe check-nan &allow-other-keys)
  "The probe tells of the last frame, and each divergence of the first in which it happened."
  (let ((graph (compiled-graph-graph compiled))
        (passes (compiled-graph-passes compiled))
        (warnings '()))
    (dotimes (frame (graph-option graph :frames 1))
      (draw-frame pipeline compiled
                  (make-moment :time (+ (graph-option graph :time 0)
                                        (/ frame (graph-option graph :fps 60)))
                               :time-step (/ (graph-option graph :fps 60))
                               :frame frame :frames-since-change frame
                               :size (graph-size graph) :uniforms uniforms :probe probe))
      (setf warnings (remove-duplicates (append warnings (divergence-warnings passes))
                                        :key #'diagnostic-form :from-end t))
      (when each-frame
        (funcall each-frame (texture-image (output-texture pipeline)) frame)))
    (when probe
      (write-probe passes probe check-nan *standard-output*))
    (mapc #'warn warnings)))

(defun output-images (pipeline)
  (loop for index from 0
        for texture = (output-texture pipeline index)
        while texture collect (texture-image texture)))

(defun run-graph (graph options)
  "Draw all of GRAPH's frames, and return a list of the last one's outputs."
  (let ((uniforms (getf options :uniforms))
        (pipeline nil))
    (unwind-protect
         (let ((programs (device-variants graph (graph-programs graph :options (check-probed options)))))
           (setf pipeline (%make-pipeline (current-device) nil))
           (warn-of-strays uniforms (offer-graph pipeline graph programs :uniforms uniforms))
           (apply #'draw-frames pipeline (%catch-up pipeline) options)
           (or (as-list (getf options :into)) (output-images pipeline)))
      (when pipeline
        (%gpu-release pipeline))
      (free-graph graph))))

(defun check-render-options (options)
  (check-options options (list* :width :height :format :uniforms :time :frames :fps :each-frame :camera
                                :into :depth-into :layer :constants
                                (append *drawing-options* *inspection-options*))
                 'render))

(declaim (ftype (function (t &rest t) *) render)
         (ftype (function (t t &rest t) (values)) dispatch))

(defun render (program &rest options)
  "Draw PROGRAM, which may also be a scene or a lone shader, and return an image of each colour.
The options are :WIDTH, :HEIGHT, :FORMAT, :CAMERA, :UNIFORMS and :CONSTANTS; :TIME, :FRAMES, :FPS
and :EACH-FRAME for a moving picture; :INTO, :DEPTH-INTO and :LAYER to draw in textures, which are then returned instead;
:PROBE, :CHECK-NAN, :CHECK-DIVERGENCE and :WATCH to look inside; and those of a pass, such as
:VERTICES, :DEPTH and :BLEND."
  (check-render-options options)
  (values-list (run-graph (make-graph program options) options)))

(defun dispatch (program groups &rest options)
  "Run the compute shader PROGRAM in GROUPS workgroups, a count, a list of up to three, or a buffer
of three, and wait.
The options are :UNIFORMS, :CONSTANTS, and :PROBE and :CHECK-NAN to look inside one invocation."
  (check-options options '(:uniforms :constants :probe :check-nan) 'dispatch)
  (let ((pass (make-pass program (list :groups (check-option :groups groups)))))
    (unless (%computes-p (drawable-program program (getf options :constants)))
      (fail "~a is not a compute shader. RENDER draws it." (abridged program)))
    (run-graph (new-graph nil (list :no-targets t :constants (getf options :constants)) (list pass))
               options))
  (values))
