;;;; Making arrays, and filling them.

(in-package #:clsl-prelude)

(section "Sequences")

(defun expect-elements (count)
  (cond ((null count)
         (refuse "would make an array whose length is known only while the shader runs. Give it ~
                  constant bounds, or assign the elements of one that exists."))
        ((< count 1) (refuse "would make an array with no elements, and one needs at least one."))))

(defun collect (range from-end function)
  "An array of what FUNCTION gives for the elements at each index in turn."
  (expect-elements (range-length range))
  (flet ((element (index &rest elements)
           (declare (ignore index))
           (apply function elements)))
    (if (unrolled-p range)
        `(vector ,@(unroll range from-end #'element))
        `(let* ((head ,(apply function (first-elements range from-end)))
                (results (%zeros head ,(range-length range))))
           (setf (aref results 0) head)
           ,(for-each (without-first range from-end) from-end
                      (lambda (index &rest elements)
                        `(setf (aref results ,(cond (from-end `(- ,(1- (range-end range)) ,index))
                                                    ((eql (range-start range) 0) index)
                                                    (t `(- ,index ,(range-start range)))))
                               ,(apply function elements))))
           results))))

(defun select-elements (sequence start end from-end)
  "Some elements of SEQUENCE: as a vector if it is one, and they are enough."
  (when (and (list-p sequence) (not (vectorp sequence)))
    (refuse "would make a list, and a shader has none. For an array, write (VECTOR ...)."))
  (let* ((range (range-of (list sequence) start end))
         (array (collect range from-end #'identity)))
    (if (and (eq (kind-of sequence) :vector) (> (range-length range) 1))
        `(,(vector-constructor (scalar-of sequence) (range-length range)) ,@(rest array))
        array)))

(define-operator copy-seq "array" "The same elements. Binding or passing an array copies it too."
    (sequence)
  (if (and (operand-p sequence) (integerp (size-of sequence)))
      `(values ,sequence)
      (select-elements sequence 0 nil nil)))

(define-operator reverse "array" "The elements in the opposite order." (sequence)
  (select-elements sequence 0 nil t))

(define-operator subseq "array start [end]" "The elements from a constant START to below END."
    (sequence start &optional end)
  (select-elements sequence start end nil))

(define-operator map "'vector function sequence..."
    "An array of what FUNCTION gives for each index. With NIL for the type, it keeps nothing."
    (type function sequence &rest more)
  (let* ((type (datum-of type "its type"))
         (range (range-of (cons sequence more))))
    (flet ((call (&rest elements) `(funcall ,function ,@elements)))
      (case (if (consp type) (first type) type)
        ((nil) `(progn ,(for-each range nil (lambda (index &rest elements)
                                              (declare (ignore index))
                                              (apply #'call elements)))
                       nil))
        ((vector simple-vector array simple-array) (collect range nil #'call))
        (t (refuse "would make a ~s, and a shader has only arrays. Write 'VECTOR." type))))))

;;; These two assign their first argument, so they are macros that name it as a place.

(define-operator %fill "" "" (target item &key (start 0) end)
  (let ((range (range-of (list target) start end)))
    (for-each (if (integerp (size-of target))
                  (make-range '() (range-start range) (range-end range))
                  (make-range '() start (if end `(min ,end (length target)) '(length target))))
              nil
              (lambda (index) `(setf (aref target ,index) ,item)))))

(define-macro fill "place item &key start end" "Assigns ITEM to elements of an array, and gives the array."
    (place item &rest options)
  `(let* ((target (%object ,place)))
     (%fill (%place target) ,item ,@options)
     target))

(define-operator %map-into "" "" (target function &rest sequences)
  (let* ((sizes (cons (if (integerp (size-of target)) (size-of target) '(length target))
                      (mapcar #'size-of sequences)))
         (end (if (every #'integerp sizes) (reduce #'min sizes) `(min ,@sizes))))
    (for-each (make-range sequences 0 end) nil
              (lambda (index &rest elements)
                `(setf (aref target ,index) (funcall ,function ,@elements))))))

(define-macro map-into "place function sequence..."
    "Assigns what FUNCTION gives for each index to that element of an array, and gives the array."
    (place function &rest sequences)
  `(let* ((target (%object ,place)))
     (%map-into (%place target) ,function ,@sequences)
     target))

;;; MAKE-ARRAY

(defun element-type-of (type)
  "The shader's type that Lisp's TYPE stands for, or NIL if it leaves that to the elements."
  (let ((name (if (consp type) (first type) type)))
    (cond ((not (lisp-symbol-p name)) type)
          ((member name '(t *)) nil)
          ((subtypep type 'float) :float)
          ((subtypep type 'boolean) :bool)
          ((and (subtypep type '(unsigned-byte 32)) (not (subtypep type '(signed-byte 32)))) :uint)
          ((subtypep type 'integer) :int)
          ((not (subtypep type 'real))
           (refuse "would hold elements of type ~s, which a shader does not have." type)))))

(defun as-element (type form)
  (if type `(the ,type ,form) form))

(defun repeated (element dimensions zero-p)
  (if dimensions
      (let ((inner (repeated element (rest dimensions) zero-p))
            (count (first dimensions)))
        (cond (zero-p `(%zeros ,inner ,count))
              ((and (<= count +longest-unrolled+) (null (rest dimensions)))
               `(vector ,@(make-list count :initial-element inner)))
              (t `(let* ((element ,inner) (elements (%zeros element ,count)))
                    (dotimes (index ,count elements)
                      (setf (aref elements index) element))))))
      element))

(define-operator %contents "" "" (contents dimensions type)
  (let ((dimensions (list-elements dimensions))
        (type (datum-of type "its type")))
    (unless (eql (size-of contents) (first dimensions))
      (refuse "has :INITIAL-CONTENTS that do not have ~d element~:p." (first dimensions)))
    (collect (range-of (list contents)) nil
             (lambda (element)
               (if (rest dimensions)
                   `(%contents ,element ',(rest dimensions) ',type)
                   (as-element type element))))))

(define-operator make-array "dimensions &key element-type initial-element initial-contents"
    "An array of constant dimensions, or for several an array of arrays. With no elements given, they are zero."
    (dimensions &key (element-type t) (initial-element nil element-p) (initial-contents nil contents-p)
                     adjustable fill-pointer displaced-to)
  (let ((dimensions (mapcar #'constant-of
                            (if (list-p dimensions) (list-elements dimensions) (list dimensions))))
        (type (element-type-of (datum-of element-type "its :ELEMENT-TYPE"))))
    (when (or adjustable fill-pointer displaced-to)
      (refuse "would make an array that changes length or shares another's elements, which a shader ~
               cannot have. Keep a count beside a plain one."))
    (mapc #'expect-elements (or dimensions '(0)))
    (assert (not (and element-p contents-p)))
    (cond (contents-p `(%contents ,initial-contents ',dimensions ',type))
          (element-p (repeated (as-element type initial-element) dimensions (eql initial-element 0)))
          (t (repeated `(%zero ,(or type :int)) dimensions t)))))
