;;;; Scenes: named series of passes. One is only a declaration, until starting it gives a graph.

(in-package #:clsl)

(defparameter *scene-options* (list* :width :height :time :frames :uniforms :camera *sampler-options*))

(defun pass-option-names ()
  (append *drawing-options* *sampler-options*
          '(:as :depth-as :over :format :width :height :scale :uniforms :repeat :once)))

(defstruct (scene (:constructor %make-scene (name documentation folder programs start form source))
                  (:copier nil))
  (name nil :type symbol :read-only t)
  (documentation nil :type (or null string) :read-only t)
  (folder nil :type (or null string) :read-only t)
  (programs '() :type list :read-only t)
  ;; Returns the scene's options, and a list of those of each pass.
  (start nil :type function :read-only t)
  (form '() :type list :read-only t)
  (source nil :type (or null simple-vector) :read-only t))

(defun scene-subject (form source &optional pass key)
  "For *SUBJECT*: the scene that FORM defines, its pass numbered PASS, or the option KEY of either."
  (let* ((passes (nth-value 2 (split-scene (cddr form))))
         (start (- (length form) (length passes)))
         (part (if pass (nth pass passes) form))
         (option (and key (position key part))))
    (and form
         (list* (format-briefly "the scene ~a~@[, pass ~{~a~}~]" (second form) (and pass (list (first part))))
                part form source (append (and pass (list (+ start pass))) (and option (list option)))))))

(defun subject-in (scene &optional pass key)
  (and scene (scene-subject (scene-form scene) (scene-source scene) pass key)))

(defvar *scenes* '()
  "The latest first.")
(defvar *scenes-lock* (mp:make-lock :name "scenes"))

(defun find-scene (what)
  (and (symbolp what) (find what *scenes* :key #'scene-name)))

(defun scene-names ()
  (mapcar #'scene-name *scenes*))

(defun add-scene (name documentation folder programs start &optional form source)
  (mp:with-lock (*scenes-lock*)
    (setf *scenes* (cons (%make-scene name documentation folder programs start form source)
                         (remove name *scenes* :key #'scene-name))))
  (mapc #'funcall *redefinition-hooks*)
  name)

(defun split-scene (body)
  "BODY's documentation, options and passes."
  (values (and (stringp (first body)) (pop body))
          (loop while (and (keywordp (first body)) (rest body))
                append (list (pop body) (pop body)))
          body))

(defun check-scene-shape (form source)
  (multiple-value-bind (documentation options passes) (split-scene (cddr form))
    (declare (ignore documentation))
    (unless (and (second form) (symbolp (second form)) passes (every #'consp passes))
      (fail "A scene is a name, its options and then one or more passes, each a list such as ~
             (program :option value). ~s is not." (second form)))
    (flet ((check-names (options allowed owner pass)
             (let ((*subject* (scene-subject form source pass
                                             (and (named-values-p options)
                                                  (loop for key in options by #'cddr
                                                        unless (member key allowed) return key)))))
               (check-option-names options allowed owner))))
      (check-names options *scene-options* "a scene" nil)
      (loop for pass in passes
            for index from 0
            do (check-names (rest pass) (pass-option-names) "a pass" index)))))

(defmacro with-pass-subject (index &body body)
  "Within the subject of a scene, narrow it to one pass."
  `(let ((*subject* (scene-subject (third *subject*) (fourth *subject*) ,index)))
     ,@body))

(defmacro define-scene (&whole form name &body body)
  "(define-scene name [documentation] {option value}... (program {option value}...)...)
Name a series of passes for RENDER and SHOW. A pass reads another's picture, or its own previous
one, by declaring a uniform named after that pass's program. The values are evaluated each time
that the scene starts."
  (check-scene-shape form (current-source))
  (multiple-value-bind (documentation options passes) (split-scene body)
    `(add-scene ',name ,documentation ,(source-folder) ',(mapcar #'first passes)
                (lambda ()
                  (values (list ,@options)
                          (list ,@(loop for pass in passes
                                        for index from 0
                                        collect `(with-pass-subject ,index (list ,@(rest pass)))))))
                ',form ',(current-source))))

(defun default-drawable (&optional stale-scenes)
  "What to draw when nothing was named."
  (or (loop for scene in *scenes* unless (member scene stale-scenes) return (scene-name scene))
      (car (find-if (lambda (kind) (member kind '(:program :fragment))) (defined-names) :key #'cdr))
      (fail "There is nothing to draw: no scene, program or fragment shader is defined.")))
