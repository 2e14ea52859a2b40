;;;; What an application's program was asked to be, so that it can be compiled again when any of its
;;;; shaders has changed.

(in-package #:clsl)

(defstruct (followed (:constructor make-followed
                         (designator scene-p target options fullscreen-p constants))
                     (:copier nil))
  (designator nil :type (or symbol list) :read-only t)
  (scene-p nil :type boolean :read-only t)
  (target :vulkan :type keyword :read-only t)
  ;; As BUILD-WITH-OPTIONS takes them.
  (options '() :type list :read-only t)
  ;; True if a lone fragment shader is to be given the full-screen triangle.
  (fullscreen-p nil :type boolean :read-only t)
  (constants '() :type list :read-only t)
  ;; The scene, the stages and their versions, as of the last attempt.
  (seen '() :type list))

(defun name-from-c (text &optional scenes)
  (handler-case (find-defined-name text (append (mapcar #'car (defined-names)) scenes)
                                   "The source loaded so far")
    (clsl-error (failure)
      (error (make-refusal nil nil "~a" failure)))))

(defun drawn-p (target options)
  (and (eq target :vulkan) (not (getf options :convention))))

(defun follow-request (name shaders target options fullscreen-p constants)
  "SHADERS has a name or NIL for each stage, and counts if NAME is NIL. A shader or a program hides a
scene of the same name."
  (let* ((designator (if name
                         (name-from-c name (scene-names))
                         (loop for stage in *stages*
                               for shader in shaders
                               when shader append (list stage (name-from-c shader)))))
         (scene-p (and name (not (designated-definition designator)))))
    (when (and scene-p (not (and fullscreen-p (drawn-p target options))))
      (error (make-refusal nil nil "~a is a scene, which can only be drawn: it takes neither another ~
                                    `target` nor `no_cover`." designator)))
    (make-followed designator scene-p target options fullscreen-p
                   (let ((*package* (find-package '#:clsl-user)))
                     (read-constants constants)))))

(defun build-followed (followed designator)
  "(program fullscreen-p live-variant cpu-variant)"
  (let* ((target (followed-target followed))
         (options (followed-options followed))
         (constants (followed-constants followed))
         (drawn-p (drawn-p target options)))
    (multiple-value-bind (program fullscreen-p)
        (if (and (followed-fullscreen-p followed) drawn-p)
            (current-drawable designator constants options)
            (values (build-with-options (designated-name designator)
                                        (with-constants (designated-stages designator) constants)
                                        target options)))
      (list program fullscreen-p (and drawn-p (live-variant program)) (and drawn-p (cpu-variant program))))))

(defun build-request (followed)
  "The scene or NIL, and then each pass as built. NIL if nothing has changed since the last request."
  (let* ((scene (and (followed-scene-p followed) (find-scene (followed-designator followed))))
         (designators (if scene (scene-programs scene) (list (followed-designator followed))))
         (now (cons scene (loop for designator in designators
                                for stages = (with-constants (designated-stages designator)
                                                             (followed-constants followed))
                                collect (list stages (stage-versions stages))))))
    (unless (equal now (shiftf (followed-seen followed) now))
      (cons scene (loop for designator in designators
                        collect (build-followed followed designator))))))
