;;;; Lets a file be loaded again as if for the first time. Each package that it works in is put back
;;;; as it was: the shader definitions made there are forgotten, and its symbols are uninterned. That
;;;; drops their functions, variables, macros and classes, and yet the scene that is still on the
;;;; screen keeps the old ones. A library that is not loaded again is left alone.

(in-package #:clsl)

(defun library-macros ()
  (loop for symbol being the external-symbols of '#:clsl-library
        when (macro-function symbol) collect symbol))

(defstruct (fresh-start (:constructor make-fresh-start ()) (:copier nil))
  ;; As they were before the first load.
  (packages (list-all-packages) :type list :read-only t)
  (used (package-use-list '#:clsl-user) :type list :read-only t)
  (library-macros (library-macros) :type list :read-only t)
  (readtable (copy-readtable) :type readtable)
  ;; Those that the last load added.
  (modules '() :type list)
  (features '() :type list)
  ;; The packages that any load has worked in, and those that this one has.
  (entered-ever (list (find-package '#:clsl-user)) :type list)
  (entered '() :type list)
  ;; What this load began by forgetting, the oldest first.
  (definitions '() :type list)
  (scenes '() :type list))

;;; Shader definitions

(defun users-definition-p (definition)
  (and definition
       (or (definition-source definition) (eq (definition-kind definition) :program))))

(defun definitions-made-in (package)
  (sort (loop for definitions being the hash-values of *definitions*
              append (remove-if-not (lambda (definition)
                                      (and (users-definition-p definition)
                                           (eq (definition-package definition) package)))
                                    definitions))
        #'< :key #'definition-serial))

(defun definition-names (definition)
  (append (last (as-list (definition-name definition))) (mapcar #'car (definition-accessors definition))))

(defun forget-definition (definition)
  (let ((name (definition-name definition))
        (kind (definition-kind definition)))
    (drop-definition definition)
    (unless (eq kind :program)
      (%forget kind name))
    (loop for (accessor) in (definition-accessors definition)
          unless (find-definition accessor :function) do (%forget :function accessor))
    (let ((hidden (and (eq kind :function) (find name *library-forms* :key #'second))))
      (when hidden
        (define-in-core :function hidden nil '())))))

(defun reinstate-definition (definition)
  "Unchecked, as the last good definition is when a new one is refused."
  (let ((kind (definition-kind definition))
        (form (definition-form definition))
        (*package* (definition-package definition)))
    (unless (users-definition-p (find-definition (second form) kind))
      (unless (eq kind :program)
        (%reinstate kind form (definition-source definition)))
      (record-in-core kind form (definition-source definition) (definition-accessors definition)))))

(defun reinstate-named (start names)
  (with-compiler-lock
    (dolist (definition (fresh-start-definitions start))
      (when (member (definition-name definition) names :test #'equal)
        (reinstate-definition definition)))))

(defun reinstate-all (start)
  "Bring back each definition and scene that this load has not made again."
  (with-compiler-lock (mapc #'reinstate-definition (fresh-start-definitions start)))
  (mp:with-lock (*scenes-lock*)
    (setf *scenes* (append *scenes* (remove-if #'find-scene (fresh-start-scenes start) :key #'scene-name)))))

;;; Lisp's definitions

(defun means-something-to-lisp-p (symbol)
  (or (fboundp symbol) (boundp symbol) (si:specialp symbol) (symbol-plist symbol)
      (si:get-sysprop symbol 'si::setf-method) (fboundp `(setf ,symbol))
      (find-class symbol nil) (nth-value 1 (macroexpand-1 symbol))))

(defun reset-symbols (start package names)
  "The core keeps a record for each of NAMES, so those stay if they can. So do the symbols that
DEFPACKAGE has just seen to, which can only be stripped."
  (let ((library (find-package '#:clsl-library))
        (symbols '()))
    (do-symbols (symbol package)
      (when (member (symbol-package symbol) (list package library))
        (pushnew symbol symbols)))
    (dolist (symbol (set-difference symbols (fresh-start-library-macros start)))
      (cond ((or (not (eq (nth-value 1 (find-symbol (symbol-name symbol) package)) :internal))
                 (member symbol (package-shadowing-symbols package)))
             (unless (constantp symbol)
               (makunbound symbol))
             (when (macro-function symbol)
               (fmakunbound symbol)))
            ((or (not (member symbol names)) (means-something-to-lisp-p symbol))
             (unintern symbol package))))))

(defun reset-package (start package)
  (let ((definitions (with-compiler-lock (definitions-made-in package))))
    (with-compiler-lock (mapc #'forget-definition definitions))
    (setf (fresh-start-definitions start) (append (fresh-start-definitions start) definitions))
    (when (or (member (package-name package) '("CLSL-USER" "COMMON-LISP-USER") :test #'equal)
              (not (member package (fresh-start-packages start))))
      (reset-symbols start package (append (mapcan #'definition-names definitions)
                                           (mapcar #'scene-name (fresh-start-scenes start)))))))

(defun enter-package (start package)
  (when (and package (not (member package (fresh-start-entered start))))
    (push package (fresh-start-entered start))
    (if (member package (fresh-start-entered-ever start))
        (reset-package start package)
        (push package (fresh-start-entered-ever start)))))

(defun ecl-module-p (name)
  "Those define nothing in a user's package, so REQUIRE need not load them again."
  (probe-file (format nil "sys:~(~a~).fas" name)))

(defun call-with-settings-reset (start function)
  "Undo what the last load did to the modules, the features and the readtable, and call FUNCTION.
If it loads one of ECL's modules, such as ASDF, that will not be loaded again to make its settings."
  (copy-readtable (fresh-start-readtable start) *readtable*)
  (let ((modules (setf *modules* (set-difference *modules* (fresh-start-modules start))))
        (features (setf *features* (remove-if (lambda (feature) (member feature (fresh-start-features start)))
                                              *features*))))
    (unwind-protect (funcall function)
      (let* ((provided (set-difference *modules* modules))
             (lasting-p (some #'ecl-module-p provided)))
        (setf (fresh-start-modules start) (remove-if #'ecl-module-p provided)
              (fresh-start-features start) (and (not lasting-p) (set-difference *features* features)))
        (when lasting-p
          (setf (fresh-start-readtable start) (copy-readtable)))))))

(defun call-afresh (start function)
  "Call FUNCTION, which loads a file, with all that it defined the last time out of the way."
  (let ((user (find-package '#:clsl-user))
        (expand *macroexpand-hook*))
    (setf (fresh-start-entered start) '()
          (fresh-start-definitions start) '()
          (fresh-start-scenes start) (mp:with-lock (*scenes-lock*) (shiftf *scenes* '()))
          *refused-names* '())
    (enter-package start user)
    (unuse-package (set-difference (package-use-list user) (fresh-start-used start)) user)
    (let ((*macroexpand-hook* (lambda (expander form environment)
                                (when (typep form '(cons (eql in-package) (cons (or symbol string))))
                                  (enter-package start (find-package (second form))))
                                (funcall expand expander form environment))))
      (call-with-settings-reset start function))))

(defun reread (form start)
  "FORM with the symbols of the latest load in place of those that it has uninterned."
  (typecase form
    (cons (cons (reread (car form) start) (reread (cdr form) start)))
    (symbol (or (and (null (symbol-package form))
                     (some (lambda (package) (find-symbol (symbol-name form) package))
                           (fresh-start-entered start)))
                form))
    (t form)))
