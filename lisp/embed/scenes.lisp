;;;; Scenes in an application's pipeline. Its frames never enter Lisp, so all that a scene's options
;;;; hold is put on the application's device when the scene starts.

(in-package #:clsl)

(defstruct (hosted-scene (:constructor host-scene-request (device pipeline)) (:copier nil))
  ;; The library lends these two for as long as it makes requests.
  (device nil :type si:foreign-data :read-only t)
  (pipeline nil :type si:foreign-data :read-only t)
  (graph nil :type (or null graph))
  (compiled nil :type (or null compiled-graph)))

(defun copy-texture (texture)
  (create-texture (texture-width texture) (texture-height texture) (texture-format texture)
                  (texture-options texture)
                  (lambda (texels)
                    (loop with start = 0
                          for part in (texture-octets texture)
                          do (replace texels part :start1 start)
                             (incf start (length part))))))

(defun hosted-value (value)
  "What was made outside the scene is on Lisp's own device."
  (cond ((and (texture-p value) (not (eq (texture-device value) *device*))) (copy-texture value))
        ((and (buffer-p value) (not (eq (buffer-device value) *device*)))
         (make-buffer (buffer-type value) (buffer-contents value)))
        ((and (typep value '(or cons simple-vector)) (some #'texture-p value)) (map 'list #'hosted-value value))
        (t value)))

(defun start-hosted-scene (scene old)
  (let ((graph (load-named-meshes (start-scene scene)))
        (hosted (make-hash-table :test #'eq)))
    ;; A function is called just this once. What passes share, they go on sharing.
    (labels ((host (value)
               (or (gethash value hosted)
                   (setf (gethash value hosted)
                         (if (functionp value) (host (funcall value)) (hosted-value value))))))
      (replace-values graph #'host))
    (when old
      (carry-buffers-over graph old))
    graph))

(defun submit-scene-request (hosted build &key restart)
  "BUILD is from BUILD-REQUEST."
  (destructuring-bind (scene . passes) build
    (let* ((*device* (hosted-scene-device hosted))
           (*mesh-may-wait* t)
           (programs (loop for (program fullscreen-p nil for-cpu) in passes
                           collect (list (if (lavapipe-p) for-cpu program) fullscreen-p)))
           (old (hosted-scene-graph hosted))
           (graph (cond (restart (start-hosted-scene scene nil))
                        ((and old (eq (graph-scene old) scene)) old)
                        (t (start-hosted-scene scene old)))))
      (setf (hosted-scene-compiled hosted)
            (submit-graph (hosted-scene-pipeline hosted) graph programs
                          :live t :incomplete t :restart restart :after (hosted-scene-compiled hosted))
            (hosted-scene-graph hosted) graph)
      (when (and old (not (eq old graph)))
        (free-graph old))
      t)))

(defun restart-scene-request (hosted build)
  (submit-scene-request hosted build :restart t))

(defun end-scene-request (hosted)
  "Nothing else would prompt the collector to free the scene's textures and buffers."
  (when (hosted-scene-graph hosted)
    (free-graph (shiftf (hosted-scene-graph hosted) nil)))
  (%finalize-garbage))
