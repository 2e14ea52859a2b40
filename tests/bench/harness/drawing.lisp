;;;; The rows that need a device. Pictures are 512 by 512, and are finished but not read back.

(in-package #:clsl)

(defun bench-moment ()
  (make-moment :size '(512 512) :uniforms '(:clock 1.0)))

(defun software-device-p ()
  (eq :software (getf (find-if (lambda (device) (getf device :chosen)) (list-devices)) :kind)))

(defun slow-rounds ()
  "For the rows in which lavapipe takes seconds."
  (if (software-device-p) 3 11))

(defun bench-pipeline (follows-p)
  (let ((pipeline (%make-pipeline (current-device) follows-p)))
    (%set-background-pause pipeline nil)
    pipeline))

(defun draw-new-version (pipeline graph programs &optional live)
  "As a window's two threads do between them."
  (offer-graph pipeline graph programs :uniforms '(:clock 1.0) :live live)
  (draw-frame pipeline (%catch-up pipeline) (bench-moment)))

(defun drawn-programs (graph)
  (device-variants graph (graph-programs graph)))

(defun editor (name edit pipeline)
  "A function that times an edit, the forms that EDIT gives, until its first frame."
  (let ((graph (make-graph (user-name name) '())))
    (lambda ()
      (let ((forms (funcall edit)))
        (seconds (mapc #'eval forms)
                 (draw-new-version pipeline graph (drawn-programs graph) t))))))

(defun settled-pipeline (name)
  "One that has NAME ready both live and baked, as a window's has once the edits have paused."
  (let ((pipeline (%make-pipeline (current-device) t))
        (graph (make-graph (user-name name) '())))
    (offer-graph pipeline graph (drawn-programs graph) :uniforms '(:clock 1.0) :live t)
    (loop while (eq (%pipeline-state pipeline) :busy) do (sleep 0.01))
    (%set-background-pause pipeline nil)
    pipeline))

(defun twin-text (name)
  "The marched demo has no twin but the GLSL that clsl writes for it."
  (cond ((eq name :marched)
         (define-afresh name)
         (program-code (compile-program (list :fragment (user-name name)) :target :glsl) :fragment))
        (t (fresh-text name "frag"))))

(defun twin-graph (glsl &optional optimize)
  (make-graph (compile-program (list :fragment (pathname (scratch-file "twin.frag" glsl))) :optimize optimize)
              '()))

(defun twin-editor (name)
  "A function that times shaderc on an edited twin, its new pipeline and its first draw."
  (let ((pipeline (bench-pipeline nil)))
    (lambda ()
      (let* ((glsl (twin-text name))
             (graph (twin-graph glsl))
             (programs (graph-programs graph)))
        (+ (%time-shaderc glsl)
           (seconds (draw-new-version pipeline graph programs)))))))

(defun define-afresh (name)
  (map-typed-forms #'eval (fresh-text name "lisp")))

(defun edited-forms (name)
  "Those definitions of a shader that hold its constant, with a new one."
  (set-difference (read-forms (fresh-text name "lisp")) (read-forms (fresh-text name "lisp"))
                  :test #'equal))

(defun reshaped-forms (name)
  "Likewise, but the constant is hidden in an integer, which is part of the code."
  (let ((hidden `(bits-float ,(+ #x3f000000 (incf *constants*)))))
    (subst-if hidden (lambda (part) (and (floatp part) (< 0.5 part 0.99) (> (length (princ-to-string part)) 5)))
              (edited-forms name))))

(define-group "edit"
  (let ((peer "shaderc, a pipeline, a draw"))
    (loop for (name rounds) in `((:tiny 15) (:medium 15) (:marched ,(slow-rounds))
                                 (:large ,(if (software-device-p) 1 11)))
          do (define-afresh name)
             (let ((pipeline (settled-pipeline name)))
               (race (format nil "An edit of numbers to pixels, ~(~a~)" name) peer rounds
                     (editor name (lambda () (edited-forms name)) pipeline) (twin-editor name))
               (race (format nil "Any other edit to pixels, ~(~a~)" name) peer rounds
                     (editor name (lambda () (reshaped-forms name)) pipeline) (twin-editor name))))))

(defun first-frame-timer (name make-pipeline)
  "A function that times the scene NAME, none of whose pipelines has been built, to its first frame."
  (lambda ()
    (mapc #'eval (reshaped-forms name))
    (let ((pipeline (funcall make-pipeline)))
      (prog1 (seconds (let ((graph (make-graph (user-name name) '())))
                        (draw-new-version pipeline graph (drawn-programs graph))))
        (%gpu-release pipeline)))))

(define-group "scene"
  (define-afresh :bloom)
  (let ((peer "its pipelines built in turn"))
    (flet ((at-once () (bench-pipeline nil))
           (in-turn () (%build-in-turn (bench-pipeline nil)))
           (new-tent () (list (find (user-name :tent) (reshaped-forms :bloom) :key #'second))))
      (race "The first frame of a scene of eleven passes" peer (slow-rounds)
            (first-frame-timer :bloom #'at-once) (first-frame-timer :bloom #'in-turn))
      (race "An edit of a function that nine of them share" peer (slow-rounds)
            (editor :bloom #'new-tent (at-once)) (editor :bloom #'new-tent (in-turn))))))

(defun device-seconds (record)
  "How long the device takes over what RECORD adds to a command buffer."
  (let ((commands (%begin-command-buffer (current-device))))
    (unwind-protect (progn (%start-clock commands)
                           (funcall record commands)
                           (%stop-clock commands))
      (%gpu-release commands))))

(defun frame-timer (graph)
  (let ((pipeline (bench-pipeline nil)))
    (draw-new-version pipeline graph (drawn-programs graph))
    (lambda ()
      (device-seconds (lambda (commands)
                        (%record-frame commands pipeline (supplied-inputs (bench-moment))))))))

(define-group "frame"
  (dolist (name '(:tiny :medium))
    (flet ((text (type) (project-text (format nil "tests/bench/~(~a~).~a" name type))))
      (mapc #'eval (read-forms (text "lisp")))
      (race (format nil "A frame, by the device's clock, ~(~a~)" name) "the twin through shaderc -O" 101
            (frame-timer (make-graph (user-name name) '()))
            (frame-timer (twin-graph (text "frag") t))))))

(defun lookup-timer (parameters table)
  "A function that times, to its first frame, a new shader that reads TABLE at a computed index."
  (lambda ()
    (let* ((entries (coerce (loop repeat 1024 collect (random 256)) 'vector))
           (name (eval `(define-shader ,(user-name :lookup) :fragment ((uv :vec2) ,@parameters)
                          (vec4 (aref ,(or table entries) (floor (* 1024 (x uv)))) ,(random 1.0) 0 1)))))
      (seconds (render name :uniforms (and table (list :table entries)))))))

(define-group "table"
  (race "The first frame with a constant table of 1,024" "the table in a storage buffer" 11
        (lookup-timer '() nil)
        (lookup-timer '(&uniform (table (:array :int) :storage :read)) 'table)))

(defun compute-timer (uniforms &rest passes)
  (frame-timer (new-graph nil (list :no-targets t :uniforms uniforms)
                          (loop for (name groups) in passes
                                collect (make-pass (user-name name) (list :groups groups))))))

(defun race-reduction (bytes ours peer theirs)
  "OURS reads BYTES, and THEIRS both reads and writes them."
  (flet ((rate (bytes timer) (lambda () (/ bytes (funcall timer) 1e9)))
         (label (rate) (format nil "~,1f GB/s" rate)))
    (multiple-value-bind (ours theirs) (medians 21 (rate bytes ours) (rate (* 2 bytes) theirs))
      (row (format nil "The reduction demo on ~d MiB" (ash bytes -20)) peer
           (label ours) (label theirs) (/ ours theirs)))))

(define-group "reduction"
  (load-embedded "demos/reduction.lisp")
  (eval `(define-shader ,(user-name :copy-terms) (:compute :workgroup-size (256))
             (&uniform (terms (:array :vec4) :storage :read) (copy (:array :vec4) :storage :read-write))
           (let ((i (+ (x (global-invocation-id)) (* 256 1024 (y (workgroup-id))))))
             (setf (aref copy i) (aref terms i)))))
  ;; lavapipe's storage buffers end at 128 MiB.
  (let* ((bytes (ash 1 (if (software-device-p) 26 30)))
         (groups (if (software-device-p) 16 4096))
         (terms (make-buffer '(:array :vec4) (/ bytes 16)))
         (copy (make-buffer '(:array :vec4) (/ bytes 16)))
         (ours (compute-timer (list :terms terms :partials (make-buffer '(:array :vec4) groups)
                                    :total (make-buffer :vec4 #(0 0 0 0)))
                              (list :sum-terms groups) '(:sum-partials 1))))
    (race-reduction bytes ours "vkCmdCopyBuffer"
                    (lambda ()
                      (device-seconds (lambda (commands)
                                        (%record-copy commands (buffer-handle terms) (buffer-handle copy))))))
    ;; A GPU's copy engine is slower than its shaders, so this is the harder test.
    (race-reduction bytes ours "a copy by a compute shader"
                    (compute-timer (list :terms terms :copy copy)
                                   `(:copy-terms (1024 ,(/ bytes 16 256 1024)))))))

(define-group "draws"
  (let ((output (ext:run-program (namestring (merge-pathnames "tests/bench/bench_draws" *build*)) '()
                                 :input nil :error t :wait nil)))
    (dolist (kind '("a push constant" "a uniform buffer"))
      (let ((ours (read output))
            (theirs (read output)))
        (row (format nil "Recording 10,000 draws, with ~a" kind) "the same by hand"
             (milliseconds ours) (milliseconds theirs) (/ theirs ours))))))
