;;;; The pictures that passes make and read. One that its own pass reads has two textures, which
;;;; change places after each run; any other is drawn in place.

(in-package #:clsl)

(defstruct (picture (:constructor make-picture (name format pass &optional given)) (:copier nil))
  (name "" :type string :read-only t)
  ;; NIL until it is known whether this is the picture to be shown.
  (format nil :type symbol)
  ;; The first to make it, which says how large it is and how it is sampled.
  (pass nil :type pass :read-only t)
  ;; A caller's texture, to use in place of one of its own.
  (given nil :type (or null texture) :read-only t)
  (sampled-p nil :type boolean)
  (doubled-p nil :type boolean)
  (front nil :type (or null texture))
  (back nil :type (or null texture)))

(defun find-picture (name pictures)
  (find name pictures :key #'picture-name :test #'string=))

(defun picture-names (task count)
  (let ((names (or (mapcar #'string (as-list (task-option task :as)))
                   (list (string (task-name task))))))
    (when (> (length names) count)
      (fail "~a makes ~d picture~:p, but :AS names ~d." (task-name task) count (length names)))
    (append names (loop for index from (length names) below count
                        collect (format nil "~a ~d" (first names) index)))))

(defun color-pictures (task)
  (let* ((scalars (or (%drawn-colors (task-program task)) '(:float)))
         (into (as-list (task-option task :into))))
    (when (and into (/= (length into) (length scalars)))
      (fail "~a gives ~d colour~:p, but :INTO holds ~d texture~:p."
            (task-name task) (length scalars) (length into)))
    (loop for name in (picture-names task (length scalars))
          for scalar in scalars
          for given = (pop into)
          collect (make-picture name
                                (if given
                                    (texture-format given)
                                    (getf '(:int :rgba32i :uint :rgba32ui) scalar))
                                (task-pass task) given))))

(defun image-pictures (task outputs)
  "The pictures of a compute task, one for each of the image parameters OUTPUTS."
  (loop for parameter in outputs
        for name in (picture-names task (max 1 (length outputs)))
        collect (make-picture name (numbered-choice :format (parameter-format parameter))
                              (task-pass task))))

(defun depth-picture (task)
  (let ((name (task-option task :depth-as))
        (given (task-option task :depth-into)))
    (and (or name given)
         (make-picture (if name (string name) "the depth") :depth32f (task-pass task) given))))

(defun output-parameters (task tasks given-p)
  "The images that a compute task writes and that nothing else accounts for."
  (flet ((output-p (parameter)
           (let ((name (parameter-name parameter)))
             (and (eq (parameter-kind parameter) :image)
                  (parameter-writable-p parameter)
                  (eq (numbered-choice :shape (parameter-shape parameter)) :2d)
                  (not (funcall given-p task name))
                  (notany (lambda (other)
                            (member name (as-list (task-option other :as (task-name other)))
                                    :test #'string=))
                          (remove (task-name task) tasks :key #'task-name))))))
    (remove-if-not #'output-p (task-parameters task))))

(defun draw-over (task beneath)
  (unless (and beneath (not (task-workgroup task)))
    (fail "~a is to be drawn :OVER the picture of an earlier pass, which it cannot be."
          (task-name task)))
  (setf (task-colors task) (task-colors beneath)
        (task-depth task) (and (task-option task :depth) (task-depth beneath))))

(defun assign-pictures (tasks given-p)
  "Give each task its pictures, and return them all. Passes that use one name share a picture."
  (let ((pictures '())
        (beneath nil))
    (flet ((share (picture)
             (and picture
                  (or (find-picture (picture-name picture) pictures)
                      (first (push picture pictures))))))
      (dolist (task tasks pictures)
        (cond ((task-option task :over) (draw-over task beneath))
              ((task-workgroup task)
               (let ((outputs (output-parameters task tasks given-p)))
                 (setf (task-colors task) (mapcar #'share (image-pictures task outputs)))
                 (loop for parameter in outputs
                       for picture in (task-colors task)
                       do (setf (parameter-picture parameter) picture))))
              (t (setf (task-colors task) (mapcar #'share (color-pictures task))
                       (task-depth task) (share (depth-picture task)))))
        (when (task-colors task)
          (setf beneath task))))))

(defun assign-formats (pictures shown format)
  "FORMAT, if there is one, is the caller's wish for the pictures SHOWN."
  (dolist (picture pictures)
    (let ((natural (picture-format picture))
          (wished (or (and (member picture shown) format)
                      (pass-option (picture-pass picture) :format))))
      (setf (picture-format picture)
            (cond ((or (picture-given picture) (eq natural :depth32f)) natural)
                  (wished)
                  (natural)
                  ((member picture shown) :rgba8)
                  (t :rgba16f))))))

(defun connect-reader (task parameter picture)
  (setf (parameter-picture parameter) picture)
  (when (eq (parameter-kind parameter) :texture)
    (setf (picture-sampled-p picture) t))
  (when (member picture (task-pictures task))
    (unless (task-clear task)
      (fail "~a cannot both read the picture ~a and draw over it."
            (task-name task) (picture-name picture)))
    (setf (picture-doubled-p picture) t)
    (pushnew picture (task-feedback task))))

(defun connect-readers (tasks pictures)
  "Let each texture or image uniform that is named after a picture stand for it."
  (dolist (task tasks)
    (dolist (parameter (task-parameters task))
      (let ((picture (find-picture (parameter-name parameter) pictures)))
        (when (and picture (not (parameter-type parameter)) (not (parameter-picture parameter)))
          (connect-reader task parameter picture))))))

;;; Their textures

(defun picture-target (picture task)
  "The texture that TASK writes when it makes PICTURE."
  (if (member picture (task-feedback task)) (picture-back picture) (picture-front picture)))

(defun fit-texture (old picture width height)
  "OLD if it will do for PICTURE. Else a new texture, which takes over what OLD showed."
  (let* ((pass (picture-pass picture))
         (width (pass-option pass :width width))
         (height (pass-option pass :height height))
         (format (picture-format picture))
         (options (append (select-options (pass-options pass) *sampler-options*)
                          (list :mipmaps (picture-sampled-p picture))))
         (same-format-p (and old (eq (texture-format old) format))))
    (if (and same-format-p (= (texture-width old) width) (= (texture-height old) height)
             (equal (texture-options old) options))
        old
        (let ((new (create-texture width height format options)))
          (when (and same-format-p (not (eq format :depth32f)))
            (unless-finished (free-texture new)
              (%stretch-texture (texture-handle old) (texture-handle new))))
          (free-texture old)
          new))))

(defun fit-picture (picture width height)
  (setf (picture-front picture)
        (or (picture-given picture) (fit-texture (picture-front picture) picture width height)))
  (when (picture-doubled-p picture)
    (setf (picture-back picture) (fit-texture (picture-back picture) picture width height))))

(defun take-textures (picture from)
  (rotatef (picture-front picture) (picture-front from))
  (rotatef (picture-back picture) (picture-back from)))

(defun free-picture (picture)
  (unless (eq (picture-front picture) (picture-given picture))
    (free-texture (picture-front picture)))
  (free-texture (picture-back picture))
  (setf (picture-front picture) nil
        (picture-back picture) nil))
