;;;; What is to be drawn. A scene is a declaration; starting it evaluates its options and gives a
;;;; plan. Anything else that can be drawn gives a plan of one pass.

(in-package #:clsl)

(defparameter *scene-options* '(:width :height :time :frames :uniforms))

(defun pass-option-names ()
  (append *drawing-options* *sampler-options*
          '(:as :depth-as :over :format :width :height :uniforms :repeat :once)))

(defstruct (scene (:constructor %make-scene (name documentation folder start)) (:copier nil))
  (name nil :type symbol :read-only t)
  (documentation nil :type (or null string) :read-only t)
  (folder nil :type (or null string) :read-only t)
  ;; Returns the scene's options, and a list of (program . options).
  (start nil :type function :read-only t))

(defvar *scenes* '()
  "The latest first.")
(defvar *scenes-lock* (mp:make-lock :name "scenes"))

(defun find-scene (what)
  (and (symbolp what) (find what *scenes* :key #'scene-name)))

(defun scene-names ()
  (mapcar #'scene-name *scenes*))

(defun add-scene (name documentation folder start)
  (mp:with-lock (*scenes-lock*)
    (setf *scenes* (cons (%make-scene name documentation folder start)
                         (remove name *scenes* :key #'scene-name))))
  (mapc #'funcall *redefinition-hooks*)
  name)

(defun parse-scene (name body)
  "BODY's documentation, options and passes."
  (let* ((documentation (and (stringp (first body)) (pop body)))
         (options (loop while (and (keywordp (first body)) (rest body))
                        append (list (pop body) (pop body)))))
    (check-option-names options *scene-options* "a scene")
    (unless (and name (symbolp name) body (every #'consp body))
      (fail "A scene is a name, its options and then one or more passes, each a list such as ~
             (program :option value). ~s is not." name))
    (dolist (pass body)
      (check-option-names (rest pass) (pass-option-names) "a pass"))
    (values documentation options body)))

(defmacro define-scene (name &body body)
  "(define-scene name [documentation] {option value}... (program {option value}...)...)
Name a series of passes for RENDER and SHOW. A pass reads another's picture, or its own previous
one, by declaring a uniform named after that pass's program. The values are evaluated each time
that the scene starts."
  (multiple-value-bind (documentation options passes) (parse-scene name body)
    `(add-scene ',name ,documentation ,(source-folder)
                (lambda ()
                  (values (list ,@options)
                          (list ,@(loop for (program . options) in passes
                                        collect `(list ',program ,@options))))))))

(defun default-drawable (&optional stale-scenes)
  "What to draw when nothing was named."
  (or (loop for scene in *scenes* unless (member scene stale-scenes) return (scene-name scene))
      (car (find-if (lambda (kind) (member kind '(:program :fragment))) (defined-names) :key #'cdr))
      (fail "There is nothing to draw: no scene, program or fragment shader is defined.")))

;;; Plans

(defstruct (pass (:constructor make-pass (designator options)) (:copier nil))
  (designator nil :type t :read-only t)
  (options '() :type list)
  ;; (key buffer count) for its vertices and indices on the device.
  (uploads '() :type list))

(defun pass-option (pass key &optional default)
  (getf (pass-options pass) key default))

(defstruct (plan (:constructor %make-plan (scene options passes)) (:copier nil))
  (scene nil :type (or null scene) :read-only t)
  (options '() :type list)
  (passes '() :type list :read-only t)
  ;; The textures of the image files that its uniforms name.
  (textures '() :type list))

(defun plan-option (plan key &optional default)
  (getf (plan-options plan) key default))

(defun free-plan (plan)
  "Free what PLAN has put on the device. What its options hold is the user's."
  (mapc #'free-texture (mapcar #'cdr (plan-textures plan)))
  (dolist (pass (plan-passes plan))
    (mapc #'free-buffer (mapcar #'second (pass-uploads pass)))))

(defun plan-folder (plan)
  (and (plan-scene plan) (scene-folder (plan-scene plan))))

(defun start-scene (scene)
  (multiple-value-bind (options passes) (let ((*image-folder* (scene-folder scene)))
                                          (funcall (scene-start scene)))
    (%make-plan scene (check-options options *scene-options* "a scene")
                (loop for (program . options) in passes
                      collect (make-pass program
                                         (check-options options (pass-option-names) "a pass"))))))

(defun make-plan (what options)
  "OPTIONS are a caller's. Those of a pass go to the last, and its uniforms are kept apart."
  (let* ((scene (find-scene what))
         (plan (if scene (start-scene scene) (%make-plan nil '() (list (make-pass what '())))))
         (last (first (last (plan-passes plan)))))
    (setf (pass-options last)
          (append (select-options options (list* :into :depth-into *drawing-options*))
                  (pass-options last))
          (plan-options plan)
          (append (select-options options '(:width :height :format :time :frames :fps))
                  (plan-options plan)))
    plan))

(defun plan-size (plan)
  (let* ((last (first (last (plan-passes plan))))
         (into (or (first (as-list (pass-option last :into))) (pass-option last :depth-into))))
    (list (plan-option plan :width (if into (texture-width into) 512))
          (plan-option plan :height (if into (texture-height into) 512)))))

(defun plan-programs (plan &key options follows)
  "(program covered-p) for each pass, inspected as OPTIONS ask. With FOLLOWS, or an inspection, even
a compiled program stands for what its shaders are now."
  (loop for (pass . later) on (plan-passes plan)
        for manner = (inspection-manner options (null later))
        collect (multiple-value-bind (program covered-p)
                    (funcall (if (or follows manner) #'current-drawable #'drawable-program)
                             (pass-designator pass))
                  (list (if manner (program-variant program manner) program) covered-p))))
