;;;; Sequencing, iterating over a list that is written out, and taking things apart.

(in-package #:clsl-prelude)

(section "Control")

(define-macro prog2 "first second form..."
    "Runs the forms in order and gives the second one's value."
    (first second &rest forms)
  `(progn ,first (prog1 ,second ,@forms)))

(define-operator identity "value" "VALUE itself." (value)
  `(values ,value))

(define-operator apply "function argument... list"
    "Calls a function with the arguments, and then the elements of a quoted list or a call of LIST."
    (function first &rest more)
  (let* ((arguments (cons first more))
         (final (first (last arguments))))
    (unless (list-p final)
      (refuse "must end in a quoted list or a call of LIST. For an array, use REDUCE."))
    `(funcall ,function ,@(butlast arguments) ,@(list-elements final))))

(defun declaration-p (form)
  (and (consp form) (eq (first form) 'declare)))

(defun homogeneous-p (forms)
  (every (lambda (form)
           (and (member (kind-of form) '(:scalar :vector :matrix :struct :enum))
                (string= (description-of form) (description-of (first forms)))))
         forms))

(defun as-value (element)
  "ELEMENT, or an array in place of a list whose parts are of one type."
  (if (and (consp element) (list-p element) (list-elements element)
           (homogeneous-p (list-elements element)))
      `(vector ,@(list-elements element))
      element))

;;; Elements of one type make a loop. Any others have the body checked once for each.
(define-operator %for-each "" "" (function list)
  (unless (list-p list)
    (refuse "goes over ~a, and takes a quoted list or a call of LIST, since a shader has no lists ~
             while it runs. For an array, write (LOOP FOR name ACROSS array DO ...)."
            (description-of list)))
  (let ((elements (mapcar #'as-value (list-elements list))))
    (if (and (rest elements) (homogeneous-p elements))
        `(loop for element across (vector ,@elements) do (funcall ,function element))
        `(progn ,@(mapcar (lambda (element) `(funcall ,function ,element)) elements) nil))))

(define-macro dolist "(name list [result]) form..."
    "Runs the forms for each element of a quoted list or a call of LIST."
    ((name list &optional (result nil result-p)) &rest body)
  (check-type name symbol)
  `(block nil
     (%for-each (lambda (,name) ,@(remove-if-not #'consp body) nil) ,list)
     ,@(and result-p `((let ((,name nil)) ,result)))))

(defun required-part (pattern)
  (ldiff pattern (member-if (lambda (item) (member item lambda-list-keywords)) pattern)))

(defun pattern-names (pattern)
  (loop for item in (required-part pattern)
        append (if (listp item) (pattern-names item) (list item))))

(defun parts-of (whole)
  (cond ((list-p whole) (list-elements whole))
        ((and (member (kind-of whole) '(:vector :matrix :array)) (plusp (count-of whole)))
         (loop for index below (count-of whole) collect `(aref ,whole ,index)))
        (t (refuse "takes ~a apart, and needs a vector, a matrix, an array of fixed length, or a ~
                    list that is written out."
                   (description-of whole)))))

(defun expect-part-count (pattern count)
  (let ((required (required-part pattern)))
    (unless (and (>= count (length required))
                 (or (member '&key pattern) (member '&rest pattern)
                     (<= count (+ (length required) (length (required-part (rest (member '&optional pattern))))))))
      (refuse "matches ~d part~:p against the pattern ~:a." count pattern))))

;;; Its values are the parts that the pattern names. A nested pattern comes back here once its part
;;; has been evaluated, and so has a type.
(define-operator %spread "" "" (pattern whole)
  (let ((pattern (second pattern))
        (parts (parts-of whole)))
    (expect-part-count pattern (length parts))
    `(#:multiple-value-call #'values
       ,@(loop for part in parts
               for items = (required-part pattern) then (rest items)
               collect (cond ((or (null items) (not (listp (first items)))) `(values ,part))
                             ((equal (first items) (required-part (first items)))
                              `(%spread ',(first items) ,part))
                             (t (refuse "may have &OPTIONAL and &KEY only in its outermost pattern.")))))))

(define-macro destructuring-bind "(name...) whole form..."
    "Binds the components of a vector, the columns of a matrix or the elements of an array. Patterns may nest."
    (pattern whole &rest body)
  `(#:multiple-value-call (lambda (,@(pattern-names pattern)
                                 ,@(nthcdr (length (required-part pattern)) pattern))
                          ,@body)
     (%spread ',pattern ,whole)))
