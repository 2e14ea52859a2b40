;;;; Defining the prelude's forms, and answering the core about them.

(in-package #:clsl-prelude)

(defstruct (entry (:copier nil) (:predicate nil))
  (name "" :type string)
  (kind :macro :type (member :macro :operator :accessor))
  (usage "" :type string)
  (documentation "" :type string)
  (section "" :type string)
  (expander #'list :type function)
  (place-expander nil :type (or null function)))

(defvar *entries* (make-hash-table :test #'equal)
  "By name, which is a string.")

(defvar *documented* '()
  "The entries that users may call, the latest first.")

(defvar *section* "")

(defun section (title)
  "Put the entries that follow under this heading of the reference."
  (setf *section* title))

(defun add-entry (name kind usage documentation expander)
  (let ((entry (make-entry :name (string name) :kind kind :usage usage :documentation documentation
                           :section *section* :expander expander)))
    (unless (char= (char (string name) 0) #\%)
      (push entry *documented*))
    (setf (gethash (string name) *entries*) entry)))

(defmacro define-macro (name usage documentation parameters &body body)
  "BODY is given the forms of a call."
  `(add-entry ',name :macro ,usage ,documentation
              (lambda (&rest forms) (destructuring-bind ,parameters forms ,@body))))

(defmacro define-operator (name usage documentation parameters &body body)
  "BODY is given operands. If it gives T or NIL, that chooses between branches when compiling."
  `(add-entry ',name :operator ,usage ,documentation (lambda ,parameters ,@body)))

(defmacro define-place (name parameters &body body)
  "Make an operator a place. BODY is given forms, and gives (bindings stores writer reader)."
  `(let ((entry (gethash ,(string name) *entries*)))
     (setf (entry-kind entry) :accessor
           (entry-place-expander entry) (lambda ,parameters ,@body))))

(defmacro define-function (&whole form name &rest parts)
  "A shader function for expansions to call. The core takes it when one first does."
  (declare (ignore parts))
  `(setf (get ',name 'definition) ',form))

(defun refuse (control &rest arguments)
  "End the expansion. The report starts with the user's form, and goes on with this."
  (throw 'refusal (values nil (let ((*print-case* :upcase) (*package* (find-package '#:clsl-user)))
                                (apply #'format nil control arguments)))))

(defun clsl::prelude-kind (symbol)
  (if (get symbol 'definition)
      :function
      (let ((entry (gethash (symbol-name symbol) *entries*)))
        (and entry (entry-kind entry)))))

(defun clsl::expand-in-prelude (kind form)
  "FORM's expansion, or else NIL and the rest of a sentence about it."
  (if (symbolp form)
      (values (get form 'definition) nil)
      (let ((entry (gethash (symbol-name (first form)) *entries*)))
        (catch 'refusal
          (handler-case
              (values (apply (if (eq kind :prelude) (entry-expander entry) (entry-place-expander entry))
                             (rest form))
                      nil)
            (error ()
              (refuse "does not have the shape that ~a takes:~%    (~:*~(~a~) ~a)"
                      (entry-name entry) (entry-usage entry))))))))

(defun clsl::prelude-rows ()
  (mapcar (lambda (entry)
            (list (entry-name entry) (entry-usage entry) (entry-documentation entry)
                  (entry-section entry) '() :none))
          (reverse *documented*)))
