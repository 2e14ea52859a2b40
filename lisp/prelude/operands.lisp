;;;; What an operator is given. Each operand is a form that has no effects left, and may be used any
;;;; number of times: a constant :int, T, NIL or a keyword as itself, quoted data, a call of LIST
;;;; with more operands in it, or an OPERAND that stands for any other value.

(in-package #:clsl-prelude)

(defstruct (operand (:constructor clsl::make-operand (kind scalar count description constant))
                    (:copier nil))
  (kind :other :type (member :scalar :vector :matrix :array :struct :enum :function :other))
  ;; Of a scalar, vector or matrix, and of a constant array that may serve as a vector.
  (scalar nil :type (member nil :bool :int :uint :float))
  ;; Of components, columns or elements. 0 for an array of any length.
  (count 0 :type fixnum)
  ;; Its type, after an article.
  (description "" :type string)
  ;; Its value, if it is a :uint or a vector of integers that is known.
  (constant nil :type (or integer list)))

(defun quotation-p (form)
  (and (consp form) (eq (first form) 'quote)))

(defun list-p (form)
  "Whether FORM is a list that is written out."
  (typecase form
    (null t)
    (cons (or (not (quotation-p form)) (listp (second form))))
    (vector (and (not (stringp form)) (zerop (length form))))))

(defun list-elements (form)
  (cond ((quotation-p form)
         (mapcar (lambda (datum)
                   (if (typep datum '(or cons (and symbol (not keyword) (not boolean))))
                       `(quote ,datum)
                       datum))
                 (second form)))
        ((consp form) (rest form))))

(defun kind-of (form)
  (typecase form
    (operand (operand-kind form))
    (keyword :keyword)
    ((or real boolean) :scalar)
    (simple-vector :array)
    (t :other)))

(defun scalar-of (form)
  "The type of a number or boolean, or of each component of one."
  (typecase form
    (operand (operand-scalar form))
    (boolean :bool)
    (integer (if (< form (expt 2 31)) :int :uint))
    (real :float)))

(defun count-of (form)
  (typecase form
    (operand (operand-count form))
    (simple-vector (length form))
    (t 1)))

(defun description-of (form)
  (cond ((operand-p form) (operand-description form))
        ((keywordp form) (format nil "the keyword ~s" form))
        ((scalar-of form) (format nil "~:[a~;an~] ~s" (integerp form) (scalar-of form)))
        ((list-p form) "a list")
        (t (format nil "~s" form))))

(defun constant-of (form)
  "An integer or a list of them, if FORM's value is known to be that. Else NIL."
  (typecase form
    (integer form)
    (operand (operand-constant form))))

(defun datum-of (form what)
  "What FORM quotes. WHAT says which operand it is."
  (cond ((quotation-p form) (second form))
        ((symbolp form) form)
        (t (refuse "must have ~a quoted, since that is decided when compiling." what))))

(defun flag-of (form keyword)
  (if (operand-p form)
      (refuse "must have a constant after ~s." keyword)
      (not (member form '(nil 'nil) :test #'equal))))

(defun expect-scalars (scalars what forms &optional (kinds '(:scalar :vector)))
  (dolist (form forms)
    (unless (and (member (if (eq (kind-of form) :array) :vector (kind-of form)) kinds)
                 (member (scalar-of form) scalars))
      (refuse "is given ~a, and needs ~a." (description-of form) what))))

(defun expect-integers (&rest forms)
  (expect-scalars '(:int :uint) "integers or vectors of them" forms))

(defun expect-single-integers (&rest forms)
  (expect-scalars '(:int :uint) "single integers" forms '(:scalar)))

(defun expect-numbers (&rest forms)
  (expect-scalars '(:int :uint :float) "numbers or vectors of them" forms))

(defun vector-constructor (scalar count)
  (values (intern (format nil "~aVEC~d" (ecase scalar (:float "") (:int "I") (:uint "U") (:bool "B"))
                          count)
                  '#:clsl-prelude)))
