;;;; The defining macros, and what follows from a redefinition.

(in-package #:clsl)

(defstruct (definition (:constructor make-definition (kind form source serial)) (:copier nil))
  (kind :function :type (member :function :shader :constant :variable :struct :enum :program))
  (form '() :type list)
  (source nil :type (or null simple-vector))
  ;; In which it was made, and so where a repair's new names belong.
  (package *package* :type package)
  (serial 0 :type fixnum)
  ;; Of a struct, as DEFINE takes them.
  (accessors '() :type list)
  ;; Of a shader or program that a later definition broke: the report that the user was shown.
  (breakage nil :type (or null string)))

;; Kept sparse, since a search for a new name looks at each key in its way.
(defvar *definitions* (make-hash-table :test #'equal :rehash-threshold 0.25 :rehash-size 2.0)
  "From a name, which may be (SETF name), to its definitions, one of each kind.")

(defvar *drawables* (make-hash-table :test #'eq :size 16)
  "The set of definitions of shaders and programs.")

(defvar *broken-drawables* '()
  "Those of them that have a breakage.")

(defvar *programs-by-shader* (make-hash-table :test #'eq)
  "From a name to the definitions of the programs that have it as a stage.")

(defvar *refused-shaders* (make-hash-table :test #'eq)
  "From a name to its latest definition, if the analysis refused that, for EXPLAIN-UNIFORMITY.")

(defvar *definition-count* 0)

(defvar *redefinition-hooks* '()
  "Functions of no arguments that are called after each definition, or each batch of them.")

(defvar *last-edit-refused* nil)

(defvar *report-all-findings* nil
  "Whether defining a shader also signals its relaxed findings.")

(defvar *batch* nil
  "Inside a batch: (refused-p . names defined).")

(defun definition-name (definition)
  (second (definition-form definition)))

(defun find-definition (name kind)
  (dolist (definition (gethash name *definitions*))
    (when (eq (definition-kind definition) kind)
      (return definition))))

(defun program-shaders (definition)
  "The names of the shaders that DEFINITION joins, if it is a program's."
  (and (eq (definition-kind definition) :program)
       (remove-duplicates (loop for (nil source) on (cddr (definition-form definition)) by #'cddr
                                when (symbolp source) collect source))))

(defun drop-from-table (item key table)
  (let ((others (loop for other in (gethash key table) unless (eq other item) collect other)))
    (if others (setf (gethash key table) others) (remhash key table))))

(defun drop-drawable (definition)
  (remhash definition *drawables*)
  (when (definition-breakage definition)
    (setf *broken-drawables* (remove definition *broken-drawables*)))
  (dolist (shader (program-shaders definition))
    (drop-from-table definition shader *programs-by-shader*)))

(defun add-drawable (definition)
  (setf (gethash definition *drawables*) t)
  (dolist (shader (program-shaders definition))
    (push definition (gethash shader *programs-by-shader*))))

(defun drop-definition (definition)
  (drop-from-table definition (definition-name definition) *definitions*)
  (drop-drawable definition))

(defun record-definition (kind form &optional source)
  (let ((name (second form))
        (new (make-definition kind form source (incf *definition-count*)))
        (drawable-p (member kind '(:shader :program))))
    (setf *latest-refusal* nil)
    (unless (eq kind :program)
      (remhash name *refused-shaders*))
    (setf (gethash name *definitions*)
          (cons new (loop for old in (gethash name *definitions*)
                          if (not (eq (definition-kind old) kind)) collect old
                          else if drawable-p do (drop-drawable old))))
    (when drawable-p
      (add-drawable new))
    new))

(defun in-order-made (definitions)
  (sort definitions #'< :key #'definition-serial))

(defun drawables ()
  "The definitions of shaders and programs, the oldest first."
  (in-order-made (with-compiler-lock
                   (loop for definition being the hash-keys of *drawables* collect definition))))

(defun shader-stage (definition)
  (let ((stage (third (definition-form definition))))
    (if (consp stage) (first stage) stage)))

(defun defined-names ()
  "(name . kind) for each shader and program, the latest first. A shader's kind is its stage."
  (loop for definition in (reverse (drawables))
        for name = (definition-name definition)
        when (eq definition (designated-definition name))
          collect (cons name (if (eq (definition-kind definition) :shader)
                                 (shader-stage definition)
                                 :program))))

;;; What a definition breaks

(defun present-refusal (definition)
  (find-if (lambda (diagnostic) (typep diagnostic 'error))
           (if (eq (definition-kind definition) :shader)
               (nth-value 1 (try-core (%check-shader (definition-name definition) :error)))
               (link-diagnostics (definition-form definition) nil))))

(defun breakage-warning (definition refusal changed)
  (let ((message (format nil "With the new ~{~a~#[~; and ~:;, ~]~}, the ~(~a~) ~a is refused."
                         (if (nthcdr 3 changed) '("definitions") changed)
                         (definition-kind definition) (definition-name definition))))
    (make-condition 'shader-warning
                    :severity :warning :definition (definition-name definition)
                    :place (diagnostic-place refusal) :others (diagnostic-others refusal)
                    :message message :report (format nil "~a~%~a" message refusal))))

(defun has-part-p (name refusal)
  "Whether REFUSAL lies in the definition NAME, or is reached by way of it."
  (some (lambda (place) (and (consp place) (eq name (second (second place)))))
        (cons (diagnostic-place refusal) (mapcar #'car (diagnostic-others refusal)))))

(defun note-breakage (definition report)
  "The report that REPORT, which may be NIL, takes the place of."
  (let ((before (shiftf (definition-breakage definition) report)))
    (cond ((and report (not before)) (push definition *broken-drawables*))
          ((and before (not report)) (setf *broken-drawables* (remove definition *broken-drawables*))))
    before))

(defun new-breakages (changed suspects)
  "A warning for each of SUSPECTS that is refused now that the names CHANGED are redefined."
  (loop with told = '()
        for definition in suspects
        for refusal = (present-refusal definition)
        for report = (and refusal (diagnostic-report refusal))
        for before = (note-breakage definition report)
        when (and report
                  (not (member report told :test #'string=))
                  (or (not (equal report before))
                      (some (lambda (name) (has-part-p name refusal)) changed)))
          collect (breakage-warning definition refusal changed)
          and do (push report told)))

(defun suspects (kind name verdict)
  "The shaders and programs whose state one definition may have changed, the oldest first."
  (if (or (member kind '(:shader :program)) (eq verdict :harmless))
      (let ((programs (and (eq kind :shader) (gethash name *programs-by-shader*))))
        (and (or programs *broken-drawables*)
             (in-order-made (copy-list (union programs *broken-drawables*)))))
      (drawables)))

(defun finish-edit (changed refused-p &optional kind verdict)
  "KIND and VERDICT are given if CHANGED is one definition's name, outside a batch."
  (setf *last-edit-refused* refused-p)
  (let ((warnings (and changed
                       ;; Most definitions need not even the lock.
                       (or *broken-drawables* (eq kind :shader) (not (eq verdict :harmless)))
                       (with-compiler-lock
                         (new-breakages changed (suspects kind (first changed) verdict))))))
    (mapc #'funcall *redefinition-hooks*)
    (mapc #'warn warnings)))

(defun call-as-batch (function)
  (if *batch*
      (funcall function)
      (let ((batch (list nil)))
        (multiple-value-prog1 (let ((*batch* batch)) (funcall function))
          (finish-edit (reverse (rest batch)) (first batch))))))

(defmacro with-definition-batch (&body body)
  "Run BODY, and only then look at what its definitions have done to the shaders that use them."
  `(call-as-batch (lambda () ,@body)))

;;; Defining

(defun conclude-definition (kind name made-p diagnostics)
  "NAME, if its definition or else a repair of it is now in force."
  (let ((refused-before-p (first *batch*)))
    (cond ((not *batch*)
           (finish-edit (and made-p (list name)) (not made-p) kind made-p))
          (made-p (push name (rest *batch*)))
          (t (setf (first *batch*) t)))
    (let ((drafts (and diagnostics (signal-diagnostics diagnostics :skippable t))))
      (when drafts
        (when *batch*
          (setf (first *batch*) refused-before-p))
        (define-drafts drafts))
      (and (or made-p drafts) name))))

(defun note-refusal (form source diagnostics spent)
  (let ((refused (and (some (lambda (diagnostic) (typep diagnostic 'uniformity-error)) diagnostics)
                      (make-definition :shader form source 0))))
    (with-compiler-lock (setf (gethash (second form) *refused-shaders*) refused))
    (seek-repairs diagnostics refused spent)))

(defun record-in-core (kind form source accessors)
  "True if an accessor may break a shader."
  (setf (definition-accessors (record-definition kind form source)) accessors)
  (plusp (loop for (accessor . field) in accessors
               count (eq t (%define-accessor accessor (second form) field)))))

(defun define-in-core (kind form source accessors)
  (multiple-value-bind (made-p data) (%define kind form source)
    (when (and made-p (record-in-core kind form source accessors))
      (setf made-p t))
    (values made-p
            (if (and *report-all-findings* (eq kind :shader) made-p)
                (append data (nth-value 1 (%check-shader (second form) :info)))
                data))))

(defun define (kind form source &optional accessors)
  "Define FORM. ACCESSORS holds (name . field) for a struct's functions; its constructor has none."
  (let ((start (and (eq kind :shader) (%thread-microseconds))))
    (multiple-value-bind (made-p diagnostics) (try-core (define-in-core kind form source accessors))
      (when (and start (not made-p))
        (note-refusal form source diagnostics (- (%thread-microseconds) start)))
      (conclude-definition kind (second form) made-p diagnostics))))

(defmacro define-shader (&whole form &optional name stage parameters &body body)
  "Define the shader NAME for STAGE. PARAMETERS is (input... &uniform uniform... &shared variable...).
It is checked now, and a SHADER-ERROR leaves the last definition in force."
  (declare (ignore name stage parameters body))
  `(define :shader ',form ',(current-source)))

(defmacro define-function (&whole form &optional name parameters &body body)
  "Define a function that shaders can call. A parameter is (name type), (name type :in-out t), or a
bare name that takes the type of each call's argument. After &optional or &key, it is
((name type) default). NAME may be (setf name). No Lisp function is defined."
  (declare (ignore name parameters body))
  `(define :function ',form ',(current-source)))

(defmacro define-shader-constant (&whole form &optional name &body value)
  "Make NAME stand for the value of a shader form, in shaders, types and stage options."
  (declare (ignore name value))
  `(define :constant ',form ',(current-source)))

(defmacro define-shader-variable (&whole form &optional name &body value)
  "Give each invocation a variable NAME, which starts as the value of a shader form. Any function may
assign it, and LET binds it dynamically."
  (declare (ignore name value))
  `(define :variable ',form ',(current-source)))

(defmacro define-enum (&whole form &optional name &body keywords)
  "Define a type whose values are KEYWORDS. In memory it is an :int, counted from 0."
  (declare (ignore name keywords))
  `(define :enum ',form ',(current-source)))

(defun struct-accessors (name fields)
  ;; The core refuses a list that is dotted or circular.
  (when (and (symbolp name) (ignore-errors (list-length fields)))
    (flet ((named (&rest parts) (intern (format nil "~{~a~}" (mapcar #'string parts)))))
      (cons (list (named '#:make- name))
            (loop for field in fields
                  when (and (consp field) (first field) (symbolp (first field)))
                    collect (cons (named name "-" (first field)) (first field)))))))

(defmacro define-struct (&whole form &optional name &body fields)
  "Define a struct of FIELDS, each (field type) or (field type :default form). Shaders make one with
(MAKE-NAME :field value...), in which a field left out is its default or zero, and read or assign
(NAME-FIELD struct)."
  `(define :struct ',form ',(current-source) ',(struct-accessors name fields)))
