;;;; A graph as data for player.js. runtime/render/ connects it as for drawing; then each pass is
;;;; compiled again for WGSL, and its values are laid out for that.

(in-package #:clsl)

(defparameter *exported-pass-options*
  '(:as :depth-as :over :format :width :height :scale :uniforms :repeat :once :constants
    :filter :wrap :mipmaps :anisotropy :mesh :vertices :instances :indices :topology :depth
    :depth-write :blend :cull :samples :clear :groups :draws :indirect :depth-bias :color-mask))

(defun wgsl-program (pass)
  (let ((program (compiled-pass-program pass)))
    ;; Compiling it for Vulkan has given its warnings.
    (handler-bind ((warning #'muffle))
      (build-with-options (program-name program) (program-sources program) :wgsl '()))))

(defun stage-json (pass stage)
  (and (member stage (program-stages (web-pass-program pass)))
       (let ((code (program-code (web-pass-program pass) stage)))
         (list "code" code
               "constants" (coerce (loop for (id . constant) in (web-pass-constants pass)
                                         when (search (format nil "@id(~d)" id) code) collect constant)
                                   'vector)))))

(defun groups-json (pass size bundle)
  "Three counts at most, or the index of a buffer that holds them."
  (let ((given (web-pass-option pass :groups)))
    (if (buffer-p given)
        (add-buffer bundle given)
        (coerce (or (as-list given) (mapcar #'ceiling size (web-interface pass :workgroup-size)))
                'vector))))

(defun pass-json (pass graph uniforms bundle)
  (add-uniforms-to-page pass graph uniforms bundle)
  (destructuring-bind (&key colors feedback advances &allow-other-keys) (web-pass-links pass)
    (let* ((computes-p (%computes-p (web-pass-program pass)))
           (written (remove-duplicates (append colors (reverse (web-pass-written pass))) :from-end t))
           (textures (mapcar (lambda (index) (find-web-texture bundle index)) written))
           (size (if textures
                     (list (web-texture-width (first textures)) (web-texture-height (first textures)))
                     (graph-size graph))))
      (list "name" (string-downcase (compiled-pass-name (web-pass-compiled pass)))
            "vertex" (stage-json pass :vertex) "fragment" (stage-json pass :fragment)
            "compute" (stage-json pass :compute)
            "entries" (coerce (web-pass-entries pass) 'vector)
            "values" (coerce (web-pass-values pass) 'vector)
            "writes" (coerce written 'vector) "feedback" (coerce feedback 'vector)
            "size" (coerce size 'vector)
            "repeat" (web-pass-option pass :repeat 1) "once" (and (web-pass-option pass :once) t)
            "advances" advances
            "groups" (and computes-p (groups-json pass size bundle))
            "draw" (and (not computes-p) (draw-json pass (subseq textures 0 (length colors)) bundle))))))

(defun check-exported-options (pass)
  (loop for (key value) on (pass-options (compiled-pass-pass pass)) by #'cddr
        when (and value (not (member key *exported-pass-options*)))
          do (refuse-export "the option ~s" key)))

(defun connected-graph (graph passes uniforms)
  "What %DESCRIBE-GRAPH gives, once all has been checked as for drawing."
  (call-with-native-graph (make-compiled-graph graph passes)
                          (lambda (handle)
                            (dolist (pass passes)
                              (describe-pass handle pass graph uniforms nil))
                            (connect-graph handle graph passes)
                            (check-uniforms-given handle graph passes uniforms)
                            (%describe-graph handle))))

(defun camera-json (graph)
  (destructuring-bind (&key eye target angle) (%whole-camera (graph-option graph :camera))
    (list "eye" eye "target" target "angle" angle)))

(defun graph-json (graph uniforms bundle)
  "GRAPH as it is before its first frame. UNIFORMS are the caller's."
  (let* ((passes (loop for pass in (graph-passes graph)
                       for (program fullscreen-p) in (graph-programs graph)
                       for index from 0
                       collect (make-compiled-pass pass index program fullscreen-p)))
         (programs (loop for pass in passes
                         collect (with-pass-blamed (pass)
                                   (check-exported-options pass)
                                   (wgsl-program pass))))
         (description (connected-graph graph passes uniforms)))
    (dolist (target (getf description :targets))
      (add-target bundle target (graph-size graph)))
    (when (integer-format-p (web-texture-format (find-web-texture bundle (getf description :shown))))
      (refuse-export "a picture of integers as the one that it shows"))
    (list "width" (first (graph-size graph)) "height" (second (graph-size graph))
          "time" (float (graph-option graph :time 0)) "camera" (camera-json graph)
          "shown" (getf description :shown)
          "passes" (map 'vector (lambda (pass program links)
                                  (with-pass-blamed (pass)
                                    (pass-json (make-web-pass pass program links) graph uniforms bundle)))
                        passes programs (getf description :passes))
          "textures" (map 'vector (lambda (texture) (web-texture-json texture bundle))
                          (reverse (bundle-textures bundle)))
          "buffers" (map 'vector #'cdr (reverse (bundle-buffers bundle))))))
