;;;; Turns the Lisp values that are given to uniforms into bytes, textures and buffers. The caller's
;;;; hide those of the pass, which hide those of the scene.

(in-package #:clsl)

(defun given-value (parameter pass graph uniforms)
  (find-named (parameter-name parameter)
              uniforms (compiled-pass-option pass :uniforms) (graph-option graph :uniforms)))

(defun names-picture-p (value parameter)
  (and value (symbolp value) (eq (parameter-kind parameter) :texture)))

(defun parameter-wants (parameter)
  (ecase (parameter-kind parameter)
    (:value (with-article (parameter-type parameter)))
    (:buffer (format nil "a buffer of ~a" (parameter-type parameter)))
    (:texture (if (parameter-array-p parameter) "a list of textures" "a texture"))
    (:sampler "options such as (:FILTER :NEAREST :WRAP :CLAMP)")))

(defun refuse-value (parameter value)
  (fail "The uniform ~a takes ~a, not ~a.~:[~; MAKE-BUFFER makes one.~]" (parameter-name parameter)
        (parameter-wants parameter) (abridged value) (eq (parameter-kind parameter) :buffer)))

(defun file-texture (path graph)
  (or (cdr (assoc path (graph-textures graph) :test #'equal))
      (let ((*image-folder* (and (graph-scene graph) (scene-folder (graph-scene graph)))))
        (cdar (push (cons path (load-texture path)) (graph-textures graph))))))

(defun texture-for (parameter value graph)
  (typecase value
    (texture value)
    ((or string pathname) (file-texture value graph))
    (t (refuse-value parameter value))))

(defun check-sampler (parameter options)
  (unless (and (listp options) (or (null options) (keywordp (first options))))
    (refuse-value parameter options))
  (check-options options '(:filter :wrap :anisotropy :compare) "a sampler"))

(defun given-elements (parameter value)
  "A list of what VALUE gives for each element, if PARAMETER is an array and VALUE is several."
  (and (parameter-array-p parameter)
       (typecase value
         (string nil)
         (vector (coerce value 'list))
         (cons (and (plain-list-p value) (not (keywordp (first value))) value)))))

(defun send-handles (send parameter value graph)
  "Whoever takes a sampler or an array holds it for as long as it is needed."
  (let ((samplers-p (eq (parameter-kind parameter) :sampler))
        (elements (given-elements parameter value))
        (made '()))
    (labels ((own (handle)
               (first (push handle made)))
             (handle (value)
               (if samplers-p
                   (own (%make-sampler (current-device) (native-options (check-sampler parameter value))))
                   (texture-handle (texture-for parameter value graph)))))
      (unwind-protect
           (funcall send (if elements
                             (own (%make-resource-array (mapcar #'handle elements) samplers-p))
                             (handle value)))
        (mapc #'%gpu-release made)))))

(defun send-buffer (send program parameter value)
  "VALUE must be a fitting buffer, but plain data will do for a shader that only reads."
  (let ((index (parameter-index parameter)))
    (cond ((and (buffer-p value) (%uniform-takes-p program index (buffer-layout value)))
           (when (parameter-writable-p parameter)
             (setf (buffer-written-p value) t))
           (funcall send (buffer-handle value)))
          ((or (buffer-p value) (parameter-writable-p parameter)) (refuse-value parameter value))
          (t (let* ((octets (%pack-uniform program index value))
                    (buffer (create-buffer (length octets) octets)))
               ;; Whoever takes it holds it for as long as it is needed.
               (unwind-protect (funcall send (buffer-handle buffer))
                 (free-buffer buffer)))))))

(defun send-value (send pass parameter value graph)
  "Call SEND on the octets or the handle that VALUE stands for, unless PARAMETER has it already."
  (let ((program (plain-program (compiled-pass-program pass)))
        (kind (parameter-kind parameter)))
    ;; Plain numbers and arrays may have been changed in place, so those are always sent.
    (unless (and value (eq value (parameter-given parameter)) (not (eq kind :value))
                 (not (parameter-array-p parameter)))
      (ecase kind
        (:value (funcall send (%pack-uniform program (parameter-index parameter) value)))
        (:buffer (send-buffer send program parameter value))
        ((:texture :sampler) (send-handles send parameter value graph)))
      (setf (parameter-given parameter) value))))

(defun give-uniforms (handle pass graph uniforms)
  "Give all that is known before the first frame, so that a mistake is found before any is drawn."
  (when (inspected-p pass)
    (%give-uniform handle *debug-buffer-name* nil))
  (when (checks-loops-p pass)
    (%give-uniform handle *cut-loops-name* nil))
  (dolist (parameter (compiled-pass-parameters pass))
    (multiple-value-bind (value found) (given-value parameter pass graph uniforms)
      (flet ((send (native)
               (%give-uniform handle (parameter-name parameter) native)))
        (cond ((functionp value) (send nil))
              ((names-picture-p value parameter) (%link-uniform handle (parameter-name parameter) value))
              (found (send-value #'send pass parameter value graph)))))))
