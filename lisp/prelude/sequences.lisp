;;;; Going over arrays, vectors and lists that are written out. A few elements are taken one by one,
;;;; and so are those of a list, which may differ in type. More make a loop.

(in-package #:clsl-prelude)

(section "Sequences")

(defconstant +longest-unrolled+ 4)

(defstruct (range (:constructor make-range (sequences start end)) (:copier nil) (:predicate nil))
  "The indices from START to below END, in each of some sequences. The bounds are forms."
  (sequences '() :type list)
  (start 0 :type t)
  (end 0 :type t))

(defun size-of (sequence)
  "A form for how many elements it has."
  (cond ((list-p sequence) (length (list-elements sequence)))
        ((not (member (kind-of sequence) '(:array :vector :matrix)))
         (refuse "is given ~a, and needs an array, a vector, or a list that is written out."
                 (description-of sequence)))
        ((plusp (count-of sequence)) (count-of sequence))
        (t `(length ,sequence))))

(defun range-of (sequences &optional (start 0) end)
  (let* ((sizes (mapcar #'size-of sequences))
         (size (if (every #'integerp sizes) (reduce #'min sizes) `(min ,@sizes))))
    (apply #'expect-single-integers start (and end (list end)))
    (let ((known (remove-if-not #'integerp
                                (list 0 (constant-of start) (constant-of end) size))))
      (unless (apply #'<= known)
        (refuse "has bounds that are out of order~@[, or outside the ~d elements~]."
                (and (integerp size) size))))
    (make-range sequences
                (or (constant-of start) start)
                (cond ((null end) size) ((constant-of end)) (t `(min ,end ,size))))))

(defun range-length (range)
  "NIL if it is known only while the shader runs."
  (and (integerp (range-start range)) (integerp (range-end range))
       (- (range-end range) (range-start range))))

(defun unrolled-p (range)
  (and (range-length range)
       (or (<= (range-length range) +longest-unrolled+) (some #'list-p (range-sequences range)))))

(defun elements-at (range index)
  (mapcar (lambda (sequence)
            (cond ((not (list-p sequence)) `(aref ,sequence ,index))
                  ((integerp index) (nth index (list-elements sequence)))
                  (t `(aref (vector ,@(list-elements sequence)) ,index))))
          (range-sequences range)))

(defun unroll (range from-end function)
  "What FUNCTION gives for each index and the elements there."
  (let ((indices (loop for index from (range-start range) below (range-end range) collect index)))
    (mapcar (lambda (index) (apply function index (elements-at range index)))
            (if from-end (reverse indices) indices))))

(defun roll (range from-end function)
  "A LOOP, whose main clauses FUNCTION gives for an index and the elements there."
  (let ((names (loop for nil in (range-sequences range) collect (make-symbol "ITEMS"))))
    `(let* ,(mapcar (lambda (name sequence)
                      `(,name (%object ,(if (list-p sequence) `(vector ,@(list-elements sequence)) sequence))))
                    names (range-sequences range))
       (loop for index ,@(if from-end
                             `(from (1- ,(range-end range)) downto ,(range-start range))
                             `(from ,(range-start range) below ,(range-end range)))
             ,@(apply function 'index (mapcar (lambda (name) `(aref ,name index)) names))))))

(defun for-each (range from-end function)
  "A form that runs the one that FUNCTION gives for each index and the elements there."
  (if (unrolled-p range)
      `(progn ,@(unroll range from-end function))
      (roll range from-end (lambda (&rest arguments) `(do ,(apply function arguments))))))

(defun plus (form amount)
  (if (integerp form) (+ form amount) `(+ ,form ,amount)))

(defun without-first (range from-end)
  (let ((sequences (range-sequences range)) (start (range-start range)) (end (range-end range)))
    (if from-end
        (make-range sequences start (plus end -1))
        (make-range sequences (plus start 1) end))))

(defun first-elements (range from-end)
  (elements-at range (if from-end (plus (range-end range) -1) (range-start range))))

(defun keyed (key element)
  (if (member key '(nil 'nil) :test #'equal) element `(funcall ,key ,element)))

;;; The first step is taken before the loop, so that the total has the type that FUNCTION gives.
(defun fold (step total range from-end)
  (flet ((step-from (index element)
           (declare (ignore index))
           (funcall step 'total element)))
    (if (unrolled-p range)
        `(let* ((total ,total)
                ,@(unroll range from-end (lambda (&rest parts) `(total ,(apply #'step-from parts)))))
           total)
        (let ((steps `(let ((total ,(step-from nil (first (first-elements range from-end)))))
                        ,(for-each (without-first range from-end) from-end
                                   (lambda (&rest parts) `(setf total ,(apply #'step-from parts))))
                        total)))
          `(let ((total ,total))
             ,(if (range-length range)
                  steps
                  `(if (< ,(range-start range) ,(range-end range)) ,steps total)))))))

(define-operator reduce "function sequence &key key from-end start end initial-value"
    "Combines the elements two at a time."
    (function sequence &key key from-end (start 0) end (initial-value nil initial-p))
  (let ((range (range-of (list sequence) start end))
        (from-end (flag-of from-end :from-end)))
    (flet ((combine (total element)
             (if from-end
                 `(funcall ,function ,(keyed key element) ,total)
                 `(funcall ,function ,total ,(keyed key element)))))
      (cond (initial-p (fold #'combine initial-value range from-end))
            ((eql (range-length range) 0) `(values (funcall ,function)))
            ((range-length range)
             (fold #'combine (keyed key (first (first-elements range from-end)))
                   (without-first range from-end) from-end))
            ((and (eql start 0) (null end) (not from-end))
             (fold #'combine (keyed key `(aref ,sequence 0)) (without-first range nil) nil))
            (t (refuse "may have no elements, and so needs an :INITIAL-VALUE."))))))

(defun count-form (test sequence from-end start end key)
  `(let ((matches 0))
     ,(for-each (range-of (list sequence) start end) (flag-of from-end :from-end)
                (lambda (index element)
                  (declare (ignore index))
                  `(when ,(funcall test (keyed key element)) (incf matches))))
     matches))

(define-operator count "item sequence &key from-end start end key test test-not"
    "How many elements are EQL to ITEM, or pass TEST with it."
    (item sequence &key from-end (start 0) end key test test-not)
  (count-form (lambda (element)
                (cond (test `(funcall ,test ,item ,element))
                      (test-not `(not (funcall ,test-not ,item ,element)))
                      (t `(#:eql ,item ,element))))
              sequence from-end start end key))

(define-operator count-if "test sequence &key from-end start end key" "How many elements pass TEST."
    (test sequence &key from-end (start 0) end key)
  (count-form (lambda (element) `(funcall ,test ,element)) sequence from-end start end key))

(define-operator count-if-not "test sequence &key from-end start end key" "How many fail TEST."
    (test sequence &key from-end (start 0) end key)
  (count-form (lambda (element) `(not (funcall ,test ,element))) sequence from-end start end key))

(defun quantify (everywhere-p test sequences)
  (let ((range (range-of sequences)))
    (flet ((try (index &rest elements)
             (declare (ignore index))
             `(funcall ,test ,@elements)))
      (if (unrolled-p range)
          (let ((tries (unroll range nil #'try)))
            `(,(if everywhere-p 'and 'or) ,@tries ,@(and (< (length tries) 2) (list everywhere-p))))
          (roll range nil (lambda (&rest arguments)
                            (list (if everywhere-p 'always 'thereis) (apply #'try arguments))))))))

(define-operator every "test sequence..." "Whether all the elements pass TEST. Stops at the first that fails."
    (test sequence &rest more)
  (quantify t test (cons sequence more)))

(define-operator some "test sequence..." "Whether any element passes TEST. Stops at the first that does."
    (test sequence &rest more)
  (quantify nil test (cons sequence more)))

(define-operator notany "test sequence..." "Whether no element passes TEST."
    (test sequence &rest more)
  `(not ,(quantify nil test (cons sequence more))))

(define-operator notevery "test sequence..." "Whether some element fails TEST."
    (test sequence &rest more)
  `(not ,(quantify t test (cons sequence more))))
