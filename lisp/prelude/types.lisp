;;;; Asking about types, which are known when compiling. Only a range or a member takes a test.

(in-package #:clsl-prelude)

(section "Types")

(defun lisp-symbol-p (symbol)
  (eq (symbol-package symbol) (find-package '#:cl)))

(defun range-test (value low high)
  (flet ((bound (limit inclusive exclusive)
           (typecase limit
             (real `((,inclusive ,value ,limit)))
             (cons `((,exclusive ,value ,(first limit)))))))
    `(and ,@(bound low '>= '>) ,@(bound high '<= '<))))

(defun scalar-among-p (value &rest scalars)
  (and (eq (kind-of value) :scalar) (member (scalar-of value) scalars) t))

(defun integer-test (value low high)
  (and (scalar-among-p value :int :uint)
       (if (or (realp low) (consp low) (realp high) (consp high))
           (range-test value
                       (and (not (and (realp low) (<= low (- (expt 2 31))))) low)
                       (and (not (and (realp high) (>= high (1- (expt 2 32))))) high))
           t)))

(defun real-test (value scalars &optional low high)
  (and (apply #'scalar-among-p value scalars)
       (or (subsetp (list low high) '(nil *)) (range-test value low high))))

(defun member-test (value items)
  `(or ,@(loop for item in items
               when (if (keywordp item)
                        (member (kind-of value) '(:keyword :enum))
                        (and (eq (kind-of value) :scalar)
                             (if (integerp item)
                                 (scalar-among-p value :int :uint)
                                 (eq (scalar-of item) (scalar-of value)))))
                 collect `(#:eql ,value ,item))
       (#:%decided nil)))

(defun lisp-type-test (value name arguments)
  (let ((size (if (integerp (first arguments)) (first arguments) 33))
        (kind (kind-of value)))
    (flet ((each (types) (mapcar (lambda (type) `(#:typep ,value ',type)) types)))
      (case name
        ((t atom) t)
        ((and or not) `(,name ,@(or (each arguments) `((#:%decided ,(eq name 'and))))))
        ((eql member) (member-test value arguments))
        ((integer rational fixnum) (integer-test value (first arguments) (second arguments)))
        (signed-byte (integer-test value (- (expt 2 (1- size))) (1- (expt 2 (1- size)))))
        (unsigned-byte (integer-test value 0 (1- (expt 2 size))))
        (mod (integer-test value 0 (1- size)))
        (bit (integer-test value 0 1))
        ((float single-float short-float) (apply #'real-test value '(:float) arguments))
        ((real number) (apply #'real-test value '(:int :uint :float) arguments))
        (boolean (scalar-among-p value :bool))
        ((null list) (and (scalar-among-p value :bool) `(not ,value)))
        (keyword (and (member kind '(:keyword :enum)) t))
        (symbol (or (scalar-among-p value :bool) (and (member kind '(:keyword :enum)) t)))
        (function (eq kind :function))
        (structure-object (eq kind :struct))
        ((vector simple-vector array simple-array sequence)
         (when (set-difference arguments '(* t))
           (refuse "asks about an array's elements or size. Write (:ARRAY type length)."))
         (and (member kind '(:vector :matrix :array)) t))
        ((nil cons character string complex bignum hash-table package stream) nil)
        (t (refuse "asks about the type ~s, which a shader's values cannot be told by." name))))))

(define-operator %decided "" "" (truth)
  truth)

(define-operator typep "value 'type"
    "Whether VALUE is of a shader's type, or of one of Lisp's such as INTEGER, FLOAT or VECTOR."
    (value type)
  (let* ((type (datum-of type "its type"))
         (name (if (consp type) (first type) type)))
    (cond ((not (lisp-symbol-p name)) `(%of-type ,value ,type))
          ((integerp value) (and (typep value type) t))
          (t (lisp-type-test value name (and (consp type) (rest type)))))))

(macrolet ((define-predicate (name type documentation)
             `(define-operator ,name "value" ,documentation (value)
                (lisp-type-test value ',type '()))))
  (define-predicate numberp number "Whether it is a single number.")
  (define-predicate integerp integer "Whether it is an :int or a :uint.")
  (define-predicate floatp float "Whether it is a :float.")
  (define-predicate vectorp vector "Whether it is a vector, a matrix or an array.")
  (define-predicate functionp function "Whether it is a function."))

;;; Where ranges were tried while the shader ran, it gives zero, as ECASE does.
(define-operator %no-clause "" "" (value types)
  (unless (some (lambda (type)
                  (and (consp type) (lisp-symbol-p (first type)) (not (member (first type) '(and or not)))
                       (not (integerp value)) (lisp-type-test value (first type) (rest type))))
                (datum-of types "its types"))
    (refuse "has no clause for ~a." (description-of value)))
  '(#:ecase 0))

(defun typecase-form (form clauses otherwise)
  `(let* ((key (,(if (symbolp form) '%place '%object) ,form)))
     (cond ,@(loop for (type . body) in clauses
                   collect `((#:typep key ',(if (eq type 'otherwise) t type)) ,@(or body '(nil))))
           (t ,otherwise))))

(define-macro typecase "value (type form...)..."
    "Runs the first clause for VALUE's type. The others are not checked, so one function can serve several types."
    (form &rest clauses)
  (typecase-form form clauses nil))

(define-macro etypecase "value (type form...)..." "As TYPECASE, but refused if no clause is for that type."
    (form &rest clauses)
  (typecase-form form clauses `(%no-clause key ',(mapcar #'first clauses))))

(define-operator coerce "value 'type" "VALUE as a FLOAT, a VECTOR or a shader's type that it converts to."
    (value type)
  (let* ((type (datum-of type "its type"))
         (name (if (consp type) (first type) type)))
    (case (if (lisp-symbol-p name) name :own)
      (:own (if (and (keywordp name) (member (kind-of value) '(:array)) (not (eq name :array)))
                `(,(intern (symbol-name name) '#:clsl-prelude) ,@(parts-of value))
                `(the ,type ,value)))
      ((float single-float short-float double-float long-float)
       (expect-numbers value)
       `(float ,value))
      ((vector simple-vector array simple-array)
       (when (set-difference (and (consp type) (rest type)) '(* t))
         (refuse "asks for an array's elements or size. Write (:ARRAY type length)."))
       (if (eq (kind-of value) :array) value `(vector ,@(parts-of value))))
      (t (unless (eq t (if (integerp value)
                           (typep value type)
                           (lisp-type-test value name (and (consp type) (rest type)))))
           (refuse "cannot make ~a into the type ~s.~:[~; Say how, with FLOOR, ROUND or TRUNCATE.~]"
                   (description-of value) type (eq (scalar-of value) :float)))
         `(values ,value)))))
