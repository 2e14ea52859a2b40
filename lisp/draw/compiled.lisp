;;;; Joins a graph to its programs as compiled just now, and describes the two to runtime/render/,
;;;; which works out the render targets and does the drawing.

(in-package #:clsl)

(defstruct (parameter (:constructor make-parameter (index name kind type writable-p array-p))
                      (:copier nil))
  "One of a pass's uniforms."
  (index 0 :type count32 :read-only t)
  (name "" :type string :read-only t)
  (kind :value :type (member :value :buffer :texture :sampler) :read-only t)
  (type nil :type (or null string) :read-only t)
  (writable-p nil :type boolean :read-only t)
  (array-p nil :type boolean :read-only t)
  ;; The Lisp value that it was last given.
  (given nil :type t))

(defstruct (compiled-pass (:constructor %make-compiled-pass
                              (pass index program fullscreen-p parameters))
                          (:copier nil))
  (pass nil :type pass :read-only t)
  (index 0 :type count32 :read-only t)
  (program nil :type t :read-only t)
  (fullscreen-p nil :type t :read-only t)
  (parameters '() :type list :read-only t)
  (revision 0 :type (integer 0))
  ;; The format controls of the warnings that drawing it has given.
  (told '() :type list)
  ;; Where an inspected program was probed when it last ran, and what it left in its debug buffer.
  (probe '() :type list)
  (debug-data '() :type list))

(defstruct (compiled-graph (:constructor make-compiled-graph (graph passes)) (:copier nil))
  (graph nil :type graph :read-only t)
  (passes '() :type list :read-only t)
  ;; That which its render targets were last made for.
  (size '() :type list))

(defun make-compiled-pass (pass index program fullscreen-p)
  (%make-compiled-pass pass index program fullscreen-p
                       (loop for description in (%drawn-uniforms (plain-program program))
                             collect (apply #'make-parameter description))))

(defun compiled-pass-option (pass key &optional default)
  (pass-option (compiled-pass-pass pass) key default))

(defun compiled-pass-name (pass)
  (let ((designator (pass-designator (compiled-pass-pass pass))))
    (if (symbolp designator)
        designator
        (or (program-name (compiled-pass-program pass)) '|the program|))))

(defun find-parameter (name pass)
  (find name (compiled-pass-parameters pass) :key #'parameter-name :test #'string=))

(defun inspected-p (pass)
  (program-places (compiled-pass-program pass)))

(defun depth-test (pass)
  (let* ((gives-depth-p (and (not (compiled-pass-option pass :over))
                             (or (compiled-pass-option pass :depth-as)
                                 (compiled-pass-option pass :depth-into))))
         (test (compiled-pass-option pass :depth (and gives-depth-p t))))
    (when (and gives-depth-p (not test))
      (fail "~a cannot give its depth while :DEPTH is NIL." (compiled-pass-name pass)))
    test))

(defun native-pass-options (pass live-p)
  "As %ADD-PASS takes them. These hide the user's own, which serve as they are for the rest."
  (let ((program (compiled-pass-program pass))
        (options (pass-options (compiled-pass-pass pass))))
    (destructuring-bind (&key as groups over (clear (if over nil #(0 0 0 0))) (depth-write t)
                           depth-into &allow-other-keys)
        options
      (list* :program program :live (and live-p (live-variant program))
             :uninspected (plain-program program)
             :as (as-list as) :groups (and (not (buffer-p groups)) (as-list groups)) :clear clear
             :depth (choice-number :depth (depth-test pass)) :depth-read-only (not depth-write)
             :depth-into (and depth-into (texture-handle depth-into))
             (append (native-state pass) (native-options options))))))

(defmacro with-pass-blamed ((pass) &body body)
  `(let ((*subject* (pass-subject (compiled-pass-pass ,pass))))
     ,@body))

(defun describe-pass (handle pass graph uniforms live-p)
  (with-pass-blamed (pass)
    (multiple-value-bind (mesh inputs) (pass-mesh pass)
      (%add-pass handle (compiled-pass-name pass) (append mesh (native-pass-options pass live-p)))
      (loop for (name buffer per-instance-p) in inputs
            do (%give-input handle name (buffer-handle buffer) (buffer-layout buffer) per-instance-p
                            (choice-number :vertex-format (input-format pass name))))
      (give-uniforms handle pass graph uniforms))))

(defun picture-list (handle graph)
  "A sentence that lists the render targets, if GRAPH is a scene."
  (and (graph-scene graph)
       (format nil "The scene's pictures: ~{~a~^, ~}." (%target-names handle))))

(defun connect-graph (handle graph passes)
  (multiple-value-bind (index message)
      (%connect-graph handle (mapcar #'texture-handle (as-list (pass-option (last-pass graph) :into))))
    (when index
      (with-pass-blamed ((nth index passes))
        (fail "~a" message)))))

(defun find-unset (handle passes)
  "A uniform that has no value, and its pass."
  (multiple-value-bind (index name) (%find-unset handle)
    (and index (values (find-parameter name (nth index passes)) (nth index passes)))))

(defun refuse-unset (parameter pass handle graph uniforms)
  (with-pass-blamed (pass)
    (let ((picture (given-value parameter pass graph uniforms)))
      (when picture
        (fail "The uniform ~a is given ~s, but ~:[only a scene has pictures to name.~;no pass makes a ~
               picture of that name.~%~:*~a~]"
              (parameter-name parameter) picture (picture-list handle graph))))
    (fail "~a needs a value for the uniform ~a, ~a. Give one in :UNIFORMS~
           ~:[~;, or declare a :DEFAULT~]~@[, or name it after a picture.~%~a~]~:*~:[.~;~]"
          (compiled-pass-name pass) (parameter-name parameter) (parameter-wants parameter)
          (eq (parameter-kind parameter) :value)
          (and (eq (parameter-kind parameter) :texture) (picture-list handle graph)))))

(defun check-uniforms-given (handle graph passes uniforms)
  (multiple-value-bind (parameter pass) (find-unset handle passes)
    (when parameter
      ;; No value would help a program that is beyond the device.
      (%check-program (current-device) (compiled-pass-program pass))
      (refuse-unset parameter pass handle graph uniforms))))

(defun call-with-native-graph (compiled function)
  "Call FUNCTION on the handle of an empty render graph, which keeps COMPILED alive."
  (let* ((graph (compiled-graph-graph compiled))
         (handle (%make-graph compiled (list* :scene (graph-scene graph)
                                              (native-options (graph-options graph))))))
    (unwind-protect (funcall function handle)
      (%gpu-release handle))))

(defun submit-graph (pipeline graph programs &key uniforms live restart incomplete after)
  "Start to build PIPELINE's next version, and return the compiled graph. PROGRAMS are from GRAPH-PROGRAMS,
and UNIFORMS are the caller's. With LIVE it may use live literals, with RESTART it carries nothing
over, and with INCOMPLETE a uniform may be left for an application to set. AFTER is the compiled
graph that was submitted last."
  (let* ((passes (loop with own = (graph-passes graph)
                       for (program fullscreen-p nil role) in programs
                       for pass = (if role (aside-pass role (first own)) (pop own))
                       for index from 0
                       collect (make-compiled-pass pass index program fullscreen-p)))
         (compiled (make-compiled-graph graph passes)))
    (call-with-native-graph compiled
                            (lambda (handle)
                              (dolist (pass passes)
                                (describe-pass handle pass graph uniforms live))
                              (connect-graph handle graph passes)
                              (unless incomplete
                                (check-uniforms-given handle graph passes uniforms))
                              (revise-passes handle compiled after)
                              (%submit-graph pipeline handle restart)))
    compiled))

(defun offer-graph (pipeline graph programs &rest options)
  "As SUBMIT-GRAPH, and wait for the driver."
  (prog1 (apply #'submit-graph pipeline graph programs options)
    (%finish-build pipeline)))
