;;;; Finds each uniform's value and binds it. A value that was given comes first, then a picture of
;;;; that name, then what clsl supplies, then the default.

(in-package #:clsl)

(defstruct (moment (:copier nil))
  "All that differs from one frame to the next."
  (time 0 :type real)
  (frame 0 :type (integer 0))
  (size '(1 1) :type list)
  (mouse #(0 0) :type vector)
  (probe nil :type (or integer sequence))
  ;; The caller's, which hide those of the pass and the scene.
  (uniforms '() :type list)
  ;; What each function among the values has given, so that it is called once a frame.
  (results '() :type list))

(defun given-value (name task plan uniforms)
  (find-named name uniforms (task-option task :uniforms) (plan-option plan :uniforms)))

(defun supplied-value (parameter moment size)
  (and (eq (parameter-kind parameter) :value)
       (find-named (parameter-name parameter)
                   (list :time (moment-time moment) :frame (moment-frame moment)
                         :resolution size :mouse (moment-mouse moment)))))

(defun file-texture (path plan)
  (or (cdr (assoc path (plan-textures plan) :test #'equal))
      (let ((*image-folder* (plan-folder plan)))
        (cdar (push (cons path (load-texture path)) (plan-textures plan))))))

(defun function-value (function moment)
  (cdr (or (assoc function (moment-results moment))
           (first (push (cons function (funcall function)) (moment-results moment))))))

(defun refuse-value (parameter value)
  (fail "The uniform ~a takes ~a, not ~a.~:[~; MAKE-BUFFER makes one.~]" (parameter-name parameter)
        (parameter-wants parameter) (abridged value) (eq (parameter-kind parameter) :buffer)))

(defun bind-buffer (task parameter value)
  "VALUE must be a fitting buffer, but plain data will do for a shader that only reads."
  (let ((program (task-program task))
        (index (parameter-index parameter)))
    (cond ((and (buffer-p value) (%uniform-takes-p program index (buffer-layout value)))
           (when (parameter-writable-p parameter)
             (setf (buffer-written-p value) t))
           (%set-uniform (task-job task) index :buffer (buffer-handle value)))
          ((or (buffer-p value) (parameter-writable-p parameter)) (refuse-value parameter value))
          (t (let* ((octets (%pack-uniform program index value))
                    (buffer (create-buffer (length octets) octets)))
               ;; The job keeps it for as long as it is needed.
               (unwind-protect (%set-uniform (task-job task) index :buffer (buffer-handle buffer))
                 (free-buffer buffer)))))))

(defun texture-for (parameter value plan)
  (typecase value
    (texture value)
    ((or string pathname) (file-texture value plan))
    (t (refuse-value parameter value))))

(defun bind-value (task parameter value plan)
  (let ((job (task-job task))
        (index (parameter-index parameter))
        (kind (parameter-kind parameter)))
    ;; A vector of plain numbers may have been changed in place, so those are always sent.
    (unless (and value (eq value (parameter-bound parameter)) (not (eq kind :value)))
      (ecase kind
        (:value (%set-uniform job index kind (%pack-uniform (task-program task) index value)))
        (:buffer (bind-buffer task parameter value))
        ((:texture :image)
         (%set-uniform job index kind (texture-handle (texture-for parameter value plan)))))
      (setf (parameter-bound parameter) value))))

(defun bind-given-values (task plan uniforms)
  "Bind what is known before the first frame, so that a mistake is found before anything is drawn."
  (dolist (parameter (task-parameters task))
    (multiple-value-bind (value found) (given-value (parameter-name parameter) task plan uniforms)
      (cond ((and found (not (functionp value))) (bind-value task parameter value plan))
            ((or (parameter-default-p parameter) (parameter-picture parameter)))
            ((not (or found (supplied-value parameter (make-moment) t)))
             (fail "~a needs a value for the uniform ~a, ~a. Give one in :UNIFORMS~
                    ~:[~;, or declare a :DEFAULT~]."
                   (task-name task) (parameter-name parameter) (parameter-wants parameter)
                   (eq (parameter-kind parameter) :value)))
            ;; This is what remains if the function fails.
            ((eq (parameter-kind parameter) :value)
             (%set-uniform (task-job task) (parameter-index parameter) :value
                           (%uniform-zeros (task-program task) (parameter-index parameter))))))))

(defun task-size (task moment)
  "That of the first thing that TASK draws or stores into."
  (let ((texture (or (and (task-colors task) (picture-front (first (task-colors task))))
                     (loop for parameter in (task-parameters task)
                           for picture = (parameter-picture parameter)
                           for value = (if picture (picture-front picture) (parameter-bound parameter))
                           when (and (parameter-writable-p parameter) (texture-p value))
                             return value))))
    (if texture
        (values (list (texture-width texture) (texture-height texture)) t)
        (moment-size moment))))

(defvar *failed-uniform-handler* nil
  "If not NIL, a function that takes the condition, the uniform's name and the given value when a
value cannot be had or bound. The uniform then keeps the one that it had.")

(defun bind-changing-value (task parameter given plan moment)
  (block binding
    (handler-bind ((serious-condition
                     (lambda (condition)
                       (when (and *failed-uniform-handler* (not (gpu-error-p condition :lost)))
                         (funcall *failed-uniform-handler* condition (parameter-name parameter) given)
                         (return-from binding)))))
      (bind-value task parameter (if (functionp given) (function-value given moment) given) plan))))

(defun bind-uniforms (task plan moment)
  (dolist (parameter (task-parameters task))
    (multiple-value-bind (given found)
        (given-value (parameter-name parameter) task plan (moment-uniforms moment))
      (let ((picture (parameter-picture parameter)))
        (cond (found (bind-changing-value task parameter given plan moment))
              (picture (bind-value task parameter
                                   (if (parameter-writable-p parameter)
                                       (picture-target picture task)
                                       (picture-front picture))
                                   plan))
              (t (let ((value (supplied-value parameter moment (task-size task moment))))
                   (when value
                     (bind-value task parameter value plan)))))))))
