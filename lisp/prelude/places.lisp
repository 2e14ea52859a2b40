;;;; Assigning several places at once, and naming a struct's fields.

(in-package #:clsl-prelude)

(section "Places")

(defun expect-variables (names)
  (dolist (name names)
    (unless (symbolp name)
      (refuse "assigns to ~s, which is not a variable. Use SETF or PSETF." name))))

(define-macro psetq "{variable value}..." "Computes every value, then assigns every variable."
    (&rest pairs)
  (assert (evenp (length pairs)))
  (expect-variables (loop for name in pairs by #'cddr collect name))
  `(psetf ,@pairs))

(define-macro multiple-value-setq "(variable...) values" "Assigns the values of one form."
    (names form)
  (expect-variables names)
  `(values ,(if names `(setf (values ,@names) ,form) form)))

(define-macro shiftf "place... value"
    "Moves each place's value to the place on its left, and gives the first one's old value."
    (first second &rest more)
  (let* ((forms (list* first second more))
         (aliases (loop for nil in (rest forms) collect (make-symbol "PLACE"))))
    `(let* ,(mapcar (lambda (alias place) `(,alias (%place ,place))) aliases forms)
       (#:multiple-value-prog1 ,(first aliases)
         (psetf ,@(mapcan #'list aliases (append (rest aliases) (last forms))))))))

(defun with-object (form macros body)
  "BODY, where each of MACROS, given a name for FORM, gives the definition of a symbol macro."
  (let ((object (make-symbol "OBJECT")))
    `(let ((,object (%object ,form)))
       (symbol-macrolet ,(mapcar (lambda (macro) (funcall macro object)) macros)
         ,@body))))

(define-macro with-slots "(field...) struct form..."
    "Makes each FIELD, or (name field), stand for that field of the place STRUCT."
    (slots form &rest body)
  (with-object form
    (mapcar (lambda (slot)
              (destructuring-bind (name field) (if (consp slot) slot (list slot slot))
                (lambda (object) `(,name (#:slot-value ,object ',field)))))
            slots)
    body))

(define-macro with-accessors "((name accessor)...) object form..."
    "Makes each NAME stand for a call of its ACCESSOR on the place OBJECT."
    (entries form &rest body)
  (with-object form
    (mapcar (lambda (entry)
              (destructuring-bind (name accessor) entry
                (lambda (object) `(,name (,accessor ,object)))))
            entries)
    body))
