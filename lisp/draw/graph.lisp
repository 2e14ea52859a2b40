;;;; A graph is what is to be drawn, with its options evaluated: a scene that has been started, or one
;;;; pass of anything else. It outlasts edits of its shaders.

(in-package #:clsl)

(defstruct (pass (:constructor make-pass (designator options &optional subject)) (:copier nil))
  (designator nil :type t :read-only t)
  (options '() :type list)
  ;; What *SUBJECT* is while it is worked on.
  (subject nil :type list :read-only t)
  ;; (key buffer count) for its vertices and indices on the device.
  (uploads '() :type list))

(defun pass-option (pass key &optional default)
  (getf (pass-options pass) key default))

(defstruct (graph (:constructor new-graph (scene options passes)) (:copier nil))
  (scene nil :type (or null scene) :read-only t)
  (options '() :type list)
  (passes '() :type list :read-only t)
  ;; The textures of the image files that its uniforms name.
  (textures '() :type list))

(defun graph-option (graph key &optional default)
  (getf (graph-options graph) key default))

(defun last-pass (graph)
  (first (last (graph-passes graph))))

(defun free-graph (graph)
  "Free what GRAPH has put on the device. What its options hold is the user's."
  (mapc #'free-texture (mapcar #'cdr (graph-textures graph)))
  (dolist (pass (graph-passes graph))
    (mapc #'free-buffer (mapcar #'second (pass-uploads pass)))))

(defun check-scene-options (options scene pass)
  "OPTIONS are those of SCENE's pass numbered PASS, or else its own."
  (loop for (key value) on options by #'cddr
        do (let ((*subject* (subject-in scene pass key)))
             (check-option key value)))
  options)

(defun scene-graph (scene options pass-options)
  (new-graph scene (check-scene-options options scene nil)
             (loop for program in (scene-programs scene)
                   for own in pass-options
                   for index from 0
                   collect (make-pass program (append (check-scene-options own scene index)
                                                      (select-options options *sampler-options*))
                                      (subject-in scene index)))))

(defun start-scene (scene)
  (multiple-value-call #'scene-graph scene
    (let ((*image-folder* (scene-folder scene))
          (*subject* (subject-in scene)))
      (funcall (scene-start scene)))))

(defun load-named-meshes (graph)
  (dolist (pass (graph-passes graph) graph)
    (when (typep (pass-option pass :mesh) '(or string pathname))
      (let ((*image-folder* (and (graph-scene graph) (scene-folder (graph-scene graph))))
            (*subject* (pass-subject pass)))
        (setf (pass-options pass)
              (list* :mesh (load-mesh (pass-option pass :mesh)) (pass-options pass)))))))

(defun make-graph (what options)
  "OPTIONS are a caller's. Those of a pass go to the last, and its uniforms are kept apart."
  (let* ((scene (find-scene what))
         (graph (if scene (start-scene scene) (new-graph nil '() (list (make-pass what '())))))
         (last (last-pass graph)))
    (setf (pass-options last)
          (append (select-options options (list* :into :depth-into :layer *drawing-options*))
                  (pass-options last))
          (graph-options graph)
          (append (select-options options '(:width :height :format :time :frames :fps :camera :constants))
                  (graph-options graph)))
    (load-named-meshes graph)))

(defun graph-size (graph)
  (let* ((last (last-pass graph))
         (into (or (first (as-list (pass-option last :into))) (pass-option last :depth-into))))
    (list (graph-option graph :width (if into (texture-width into) 512))
          (graph-option graph :height (if into (texture-height into) 512)))))

(defun graph-programs (graph &key options follows)
  "(program fullscreen-p) for each pass, inspected as OPTIONS ask. With FOLLOWS, or an inspection,
even a compiled program stands for what its shaders are now."
  (let* ((inspection (inspection-options options))
         (watched (getf options :watch))
         (programs
           (loop for pass in (graph-passes graph)
                 collect (multiple-value-bind (program fullscreen-p)
                             (let ((*subject* (pass-subject pass)))
                               (funcall (if (or follows inspection watched) #'current-drawable #'drawable-program)
                                        (pass-designator pass) (graph-option graph :constants)))
                           (list (if inspection (program-variant program inspection) program) fullscreen-p)))))
    (if watched (add-watch graph programs watched) programs)))

(defun replace-values (graph function)
  "Replace each value of GRAPH's uniforms and meshes with what FUNCTION makes of it."
  (labels ((replace-each (plist function)
             (loop for (key value) on plist by #'cddr
                   collect key collect (funcall function key value)))
           (replace-option (key value)
             (cond ((and (member key '(:uniforms :vertices :instances)) (listp value))
                    (replace-each value (lambda (name value)
                                          (declare (ignore name))
                                          (funcall function value))))
                   ((member key '(:indices :indirect :groups)) (funcall function value))
                   (t value))))
    (setf (graph-options graph) (replace-each (graph-options graph) #'replace-option))
    (dolist (pass (graph-passes graph))
      (setf (pass-options pass) (replace-each (pass-options pass) #'replace-option)))))

;;; When a scene is defined again

(defun surviving-buffers (options old-options)
  "(new . old) for each buffer among OPTIONS' uniforms that is like one that shaders have written."
  (loop for (name new) on (getf options :uniforms) by #'cddr
        for old = (find-named name (getf old-options :uniforms))
        when (and (buffer-p new) (buffer-p old) (buffer-written-p old)
                  (= (buffer-size new) (buffer-size old))
                  (%layouts-agree-p (buffer-layout new) (buffer-layout old)))
          collect (cons new old)))

(defun carry-buffers-over (graph old)
  "Wherever GRAPH mentions a buffer that replaces one that OLD was running with, keep the latter."
  (let ((survivors
          (append (surviving-buffers (graph-options graph) (graph-options old))
                  (loop for pass in (graph-passes graph)
                        for twin = (find (pass-designator pass) (graph-passes old)
                                         :key #'pass-designator :test #'equal)
                        when twin
                          append (surviving-buffers (pass-options pass) (pass-options twin))))))
    (replace-values graph (lambda (value) (or (cdr (assoc value survivors)) value)))))
