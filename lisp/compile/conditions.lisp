;;;; What the compiler has to say, as conditions. The words are the core's.

(in-package #:clsl)

(define-condition diagnostic ()
  ((severity :initarg :severity :initform :error :reader diagnostic-severity)
   (definition :initarg :definition :initform nil :reader diagnostic-definition)
   (place :initarg :place :initform nil :reader diagnostic-place)
   (report :initarg :report :reader diagnostic-report)
   (message :initarg :message :reader diagnostic-message)
   (others :initarg :others :initform '() :reader diagnostic-others))
  (:report (lambda (diagnostic stream) (write-string (diagnostic-report diagnostic) stream)))
  (:documentation "A refusal, warning or note about a definition."))

(defmethod print-object :around ((diagnostic diagnostic) stream)
  (if *print-escape*
      (print-unreadable-object (diagnostic stream)
        (format stream "~a~@[ in ~a~]~@[: ~a~]"
                (type-of diagnostic) (diagnostic-definition diagnostic)
                (and (diagnostic-form diagnostic) (briefly (diagnostic-form diagnostic)))))
      (call-next-method)))

(define-condition shader-error (diagnostic clsl-error) ()
  (:documentation "A definition or program is refused. The last good one stays in force."))

(define-condition uniformity-error (shader-error)
  ;; The shader that is refused, and the report before and after its advice.
  ((shader :initarg :shader :initform nil :reader refusal-shader)
   (opening :initarg :opening :reader refusal-opening)
   (ending :initarg :ending :reader refusal-ending)
   (drafts :initform :unsought :accessor refusal-drafts))
  (:report (lambda (refusal stream)
             (cond ((consp (refusal-drafts refusal))
                    (write-line (refusal-opening refusal) stream)
                    (write-changes refusal stream)
                    (write-string (refusal-ending refusal) stream))
                   (t (write-string (diagnostic-report refusal) stream)))))
  (:documentation "An operation that needs uniform control flow may run where it is not."))

(define-condition shader-warning (diagnostic warning) ()
  (:documentation "Something is probably wrong, but was made."))

(define-condition uniformity-warning (shader-warning) ()
  (:documentation "A uniformity finding that a declaration has relaxed to :WARNING."))

(define-condition shader-note (diagnostic) ()
  (:documentation "A uniformity finding that a declaration has relaxed to :INFO."))

(declaim (ftype (function (diagnostic) t) diagnostic-form diagnostic-location diagnostic-related
                uniformity-error-definition uniformity-error-form uniformity-error-message
                uniformity-warning-definition uniformity-warning-form uniformity-warning-message))

;; A place is a LOCATION, or (form definition source . path), which is located only when asked.
(defun place-location (place)
  (if (consp place)
      (destructuring-bind (definition source . path) (rest place)
        (locate source definition path))
      place))

(defun diagnostic-form (diagnostic)
  "The form at fault, as it was written, or NIL."
  (let ((place (diagnostic-place diagnostic)))
    (and (consp place) (first place))))

(defun diagnostic-location (diagnostic)
  "Where the form at fault was written, or NIL if that was not in a file."
  (place-location (diagnostic-place diagnostic)))

(defun diagnostic-related (diagnostic)
  "The other places that have a part in it, each as (location-or-nil . text)."
  (loop for (place . text) in (diagnostic-others diagnostic)
        collect (cons (place-location place) text)))

(defun uniformity-error-definition (refusal)
  "The name of the definition in which the form at fault was written."
  (diagnostic-definition refusal))

(defun uniformity-error-form (refusal)
  "The operation, or the call that leads to it."
  (diagnostic-form refusal))

(defun uniformity-error-message (refusal)
  "Why control flow may not be uniform there."
  (diagnostic-message refusal))

(defun uniformity-warning-definition (warning)
  "The name of the shader that holds the finding."
  (diagnostic-definition warning))

(defun uniformity-warning-form (warning)
  "The operation, or the call that leads to it."
  (diagnostic-form warning))

(defun uniformity-warning-message (warning)
  "Why control flow may not be uniform there."
  (diagnostic-message warning))

;;; The core knows only that a name has no definition, and would tell the user to write one.

(defvar *refused-names* '()
  "(name . definition's name) for all that refused definitions would have defined.")

(defun note-refused-names (refusal)
  (let* ((name (diagnostic-definition refusal))
         (place (diagnostic-place refusal))
         (form (and (consp place) (second place))))
    (dolist (defined (cons name (and (typep form '(cons (eql define-struct) cons))
                                     (mapcar #'car (struct-accessors name (cddr form))))))
      (let ((known (assoc defined *refused-names* :test #'eq)))
        (if known (setf (cdr known) name) (push (cons defined name) *refused-names*))))))

(defun users-lisp-function-p (name)
  (and (fboundp name)
       (not (member (symbol-package name) (mapcar #'find-package '(#:common-lisp #:clsl))))))

(defun why-undefined (name diagnostic)
  "What follows the form at fault in a better message than the core's, or NIL."
  (let ((refused (cdr (assoc name *refused-names*)))
        (call-p (consp (diagnostic-form diagnostic))))
    (cond ((and refused (not (eq refused (diagnostic-definition diagnostic))))
           (format nil "~:[needs~;calls~] ~a,~%whose definition was refused. Correct that first."
                   (and call-p (eq refused name)) refused))
          ((and call-p (users-lisp-function-p name))
           (format nil "calls ~a, which is not a shader function.~%Define it with DEFINE-FUNCTION: ~
                        a shader cannot call what DEFUN defines." name)))))

(defun explain-undefined (name diagnostic)
  (let ((reason (and name (why-undefined name diagnostic)))
        (form (diagnostic-form diagnostic)))
    (when reason
      (with-slots (definition report message) diagnostic
        (setf message (format nil "~a ~a" (cond ((consp form) (briefly form)) (form "It") (t "The program"))
                              reason)
              report (format nil "~@[In ~a: ~]~a~@[~%  in: ~a~]"
                             definition message (and form (briefly form)))))))
  diagnostic)

(defun make-diagnostic (data)
  "The condition for what runtime/host/compiler/diagnostics.c gives."
  (load-repair)
  (destructuring-bind (severity finding definition place report message others file line undefined)
      data
    (let ((initargs (list :severity severity :definition definition :report report :message message
                          :others others
                          :place (if file
                                     (make-location :file file :line (max line 1)
                                                    :end-line (max line 1))
                                     place))))
      (blame-caller
       (explain-undefined
        undefined
        (apply #'make-condition
               (ecase severity
                 (:error (if finding 'uniformity-error 'shader-error))
                 (:warning (if finding 'uniformity-warning 'shader-warning))
                 (:info 'shader-note))
               (append (and (eq severity :error)
                            (mapcan #'list '(:shader :opening :ending) finding))
                       initargs)))))))

(defun make-refusal (definition place control &rest arguments)
  "A SHADER-ERROR for a mistake that is found before the core is reached."
  (let ((message (apply #'format-briefly control arguments)))
    (make-condition 'shader-error
                    :definition definition :place (or place (cdr *subject*)) :message message
                    :report (format nil "~@[In ~a: ~]~a~@[~%  in: ~a~]" (or definition (car *subject*))
                                    message (and place (briefly (first place)))))))

(defvar *latest-refusal* nil
  "The last refusal to be signalled, if nothing has been defined since.")

(defun signal-refusal (refusal)
  "Signal REFUSAL. If a handler chooses its repair, return the drafts of that."
  (let ((drafts (and (typep refusal 'uniformity-error) (refusal-drafts refusal))))
    (setf *latest-refusal* refusal)
    (note-refused-names refusal)
    (if (consp drafts)
        (restart-case (error refusal)
          (use-repair ()
            :report (lambda (stream)
                      (format stream "Define ~{~a~#[~; and ~:;, ~]~} as repaired."
                              (repaired-names drafts)))
            drafts))
        (error refusal))))

(defun signal-diagnostics (diagnostics &key skippable)
  "Warn of the warnings, and then signal each refusal in turn, until a handler chooses a repair.
Return its drafts, or NIL."
  (dolist (diagnostic diagnostics)
    (typecase diagnostic
      (warning (warn diagnostic))
      (shader-note (signal diagnostic))))
  (loop for diagnostic in diagnostics
        thereis (cond ((not (typep diagnostic 'error)) nil)
                      (skippable (with-simple-restart (continue "Go on without this definition.")
                                   (signal-refusal diagnostic)))
                      (t (signal-refusal diagnostic)))))
