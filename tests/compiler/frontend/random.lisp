;;;; Random programs over integers, floats and control flow give the same values in Lisp and on the
;;;; device. The arguments are the first seed and how many to try.
;;;;
;;;; Integers are wrapped to 32 bits in Lisp too. Floats are kept to small multiples of a quarter, on
;;;; which every operation here is exact, so that both sides take the same branches.

(load (project-file "tests/support/language.lisp"))

(defvar *seed*)
(defvar *variables* '() "(name . type) for each that may be assigned.")
(defvar *blocks* '() "(name . type) for each round the form being made.")
(defvar *functions* '() "(name . type) for each local function, which takes and gives that type.")

(defmacro wrapped (form) `(as-32-bits ,form))
(defun as-32-bits (integer) (wrap integer))
(defmacro tamed (form) `(- (mod (* 0.25 (values (ffloor (* 4 ,form)))) 32) 16))

(defun roll (sides)
  (setf *seed* (ldb (byte 64 0) (+ (* *seed* 6364136223846793005) 1442695040888963407)))
  (mod (ash *seed* -33) sides))

(defun pick (choices)
  (nth (roll (length choices)) choices))

(defmacro one-of (&body choices)
  `(ecase (roll ,(length choices)) ,@(loop for choice in choices for i from 0 collect (list i choice))))

(defun named (type entries)
  "The names among ENTRIES that are of TYPE and are not hidden by an inner one."
  (mapcar #'car (remove type (remove-duplicates entries :key #'car :from-end t) :key #'cdr :test-not #'eq)))

(defun any-type () (pick '(:int :int :float :bool)))
(defun any-name () (pick '(p q r main input)))

(defun literal (type)
  (ecase type
    (:int (if (zerop (roll 8)) (pick '(2147483647 -2147483648 65537 -16777217)) (- (roll 19) 9)))
    (:float (* 0.25 (- (roll 65) 32)))
    (:bool (zerop (roll 2)))))

(defun leaf (type)
  (if (zerop (roll 4)) (literal type) (pick (named type *variables*))))

(defun small (depth)
  `(mod ,(expression :int depth) 4))

(defun rounding () (pick '(floor ceiling truncate round)))

(defun integer-operation (depth)
  (flet ((int () (expression :int depth))
         (divisor () (one-of (pick '(1 2 -3 7 -1)) `(logior 1 ,(expression :int depth)))))
    (one-of `(wrapped (,(pick '(+ - *)) ,(int) ,(int)))
            `(,(pick '(min max logand logior logxor)) ,(int) ,(int))
            `(wrapped (,(pick '(- abs signum lognot logcount 1+ 1-)) ,(int)))
            `(wrapped (ash ,(int) ,(one-of (- (roll 70) 35) `(rem ,(int) 40))))
            `(wrapped (values (,(rounding) ,(int) ,(divisor))))
            `(,(pick '(mod rem)) ,(int) ,(divisor))
            `(multiple-value-bind (quotient rest) (,(rounding) ,(int) ,(divisor)) (wrapped (- quotient (* 3 rest))))
            `(values (,(rounding) ,(expression :float depth) ,@(one-of '() '(0.75) '(-3))))
            `(aref cells ,(small depth))
            `(loop for step from ,(small depth) ,@(pick '((below 4) (to 5 by 2) (downto 0) (above -2 by 3)))
                   ,@(one-of '() `(,(pick '(while until when unless)) ,(expression :bool depth)))
                   sum (+ step ,(small depth))))))

(defun float-operation (depth)
  (flet ((real () (expression :float depth)))
    (one-of `(tamed (,(pick '(+ - * min max)) ,(real) ,(real)))
            `(tamed (,(pick '(+ - *)) ,(real) ,(small depth)))
            `(,(pick '(- abs signum)) ,(real))
            `(values (,(pick '(ffloor fceiling ftruncate fround)) ,(real)))
            `(,(pick '(mod rem)) ,(real) ,(pick '(0.75 -2.5 3)))
            `(nth-value 1 (,(rounding) ,(real) ,(pick '(1 1.5 -2.0))))
            `(tamed (expt (tamed ,(real)) ,(pick '(1 2 3))))
            `(float ,(small depth)))))

(defun boolean-operation (depth)
  (flet ((test () (expression :bool depth)))
    (one-of (let ((type (pick '(:int :float))))
              `(,(pick '(= /= < <= > >=)) ,@(loop repeat (+ 2 (roll 2)) collect (expression type depth))))
            `(,(pick '(and or)) ,@(loop repeat (+ 2 (roll 2)) collect (test)))
            `(not ,(test))
            `(,(pick '(evenp oddp zerop plusp minusp)) ,(expression :int depth)))))

(defun body (type depth)
  (append (loop repeat (roll 3) collect (statement depth)) (list (expression type depth))))

(defun binding-form (type depth)
  (let* ((kind (pick '(let let*)))
         (outer *variables*)
         (*variables* outer))
    `(,kind ,(loop for name in (remove-duplicates (list (any-name) (any-name)))
                   for held = (any-type)
                   collect (list name (let ((*variables* (if (eq kind 'let) outer *variables*)))
                                        (expression held depth)))
                   do (push (cons name held) *variables*))
            ,@(body type depth))))

(defun function-form (type depth)
  (let* ((name (pick '(g h)))
         (taken (any-type))
         (parameter (any-name))
         (definition (let ((*variables* (acons parameter taken *variables*))
                           (*blocks* (acons name taken *blocks*)))
                       `(,name (,parameter) ,@(body taken depth))))
         (*functions* (acons name taken *functions*)))
    `(flet (,definition) ,@(body type depth))))

(defun loop-form (type depth)
  (let ((*blocks* (acons nil type *blocks*)))
    (one-of `(dotimes (turn ,(small depth) ,(expression type depth)) (progn ,(statement depth)))
            `(do ((left ,(small depth) (1- left))) ((= left 0) ,(expression type depth)) (progn ,(statement depth)))
            `(loop repeat ,(roll 4) do (progn ,(statement depth)) finally (return ,(expression type depth))))))

;;; Lisp has no :IN-OUT, so there a macro does what a call is defined to do.
(define-function exchange ((low :int :in-out t) (high :int :in-out t) &key (mask 0))
  (psetf low (logxor high mask) high low)
  (logand low high))
(setf (macro-function 'lisp-exchange)
      (lambda (form environment)
        (destructuring-bind (low high &key (mask 0)) (rest form)
          (flet ((parts (place) (multiple-value-list (get-setf-expansion place environment))))
            (destructuring-bind ((names-1 values-1 (new-1) write-1 read-1)
                                 (names-2 values-2 (new-2) write-2 read-2))
                (list (parts low) (parts high))
              `(let* (,@(mapcar #'list (append names-1 names-2) (append values-1 values-2))
                      (mask ,mask) (,new-1 (logxor ,read-2 mask)) (,new-2 ,read-1))
                 ,write-1 ,write-2
                 (logand ,new-1 ,new-2)))))))

(defvar *tally* 0)
(define-shader-variable *tally* 0)
(defun tally (amount) (setf *tally* (logxor (ash *tally* -1) amount)))
(define-function tally ((amount :int)) (setf *tally* (logxor (ash *tally* -1) amount)))

(defun integer-place (depth)
  (one-of (pick (named :int *variables*)) `(aref cells ,(small depth)) '*tally*))

(defun keyword-call (type depth)
  (flet ((value () (expression type depth)))
    `(funcall (lambda (first &optional (second first) &key (one ,(value) one-p) ((:two other) one))
                (if one-p (if ,(expression :bool depth) one second) (if (evenp *tally*) other first)))
              ,(value)
              ,@(and (plusp (roll 4))
                     (cons (value) (loop repeat (roll 4) append (list (pick '(:one :two)) (value))))))))

;;; Each of these is a LOOP, whose own block hides any other named NIL.
(defun clauses-form (type depth)
  (let ((*blocks* (remove nil *blocks* :key #'car)))
    (flet ((value () (expression type depth))
           (test () (expression :bool depth)))
      (one-of `(loop for item in (list ,(value) ,(value)) and kept = ,(value) then item
                     do (progn ,(statement depth))
                     finally (return kept))
              `(loop with (one other) = (list ,(value) ,(value))
                     initially (progn ,(statement depth))
                     for turn fixnum below 3
                     do (when ,(test) (loop-finish)) (rotatef one other)
                     finally (return one))
              `(if (loop for (limit nil) in '((1 t) (3 nil) (2 t))
                         ,(pick '(always never thereis)) (or (< ,(small depth) limit) ,(test)))
                   ,(value)
                   ,(value))))))

(defun lisp-form (type depth)
  (flet ((value () (expression type depth))
         (int () (expression :int depth)))
    (one-of (keyword-call type depth)
            (clauses-form type depth)
            `(let ((*tally* ,(int))) ,@(body type depth))
            `(progn (tally ,(int)) ,(value))
            `(progn (exchange ,(integer-place depth) ,(integer-place depth) ,@(one-of '() `(:mask ,(int))))
                    ,(value))
            `(let (later) (if ,(expression :bool depth) (setf later ,(value)) (setf later ,(value))) later)
            `(shiftf ,(pick (named type *variables*)) ,(pick (named type *variables*)) ,(value))
            `(reduce (lambda (total item) (if (evenp item) total ,(value)))
                     (vector ,@(loop repeat (+ 2 (roll 5)) collect (int)))
                     :initial-value ,(value)))))

(defun control-form (type depth)
  (flet ((value () (expression type depth))
         (test () (expression :bool depth)))
    (one-of (lisp-form type depth)
            (lisp-form type depth)
            (lisp-form type depth)
            `(if ,(test) ,(value) ,(value))
            `(cond (,(test) ,@(body type depth)) (,(test) ,(value)) (t ,(value)))
            `(case ,(small depth) (0 ,(value)) ((1 3) ,(value)) (otherwise ,(value)))
            `(setf ,(pick (named type *variables*)) ,(value))
            `(prog1 ,(value) ,(statement depth))
            (let* ((name (pick '(inner outer))) (*blocks* (acons name type *blocks*)))
              `(block ,name ,@(body type depth)))
            (binding-form type depth)
            (function-form type depth)
            (loop-form type depth))))

(defun expression (type depth)
  (let ((functions (named type *functions*)))
    (cond ((or (zerop depth) (zerop (roll 6))) (leaf type))
          ((and functions (zerop (roll 3)))
           `(,@(let ((name (pick functions))) (one-of `(,name) `(funcall #',name))) ,(expression type (1- depth))))
          ((zerop (roll 2)) (control-form type (1- depth)))
          ((eq type :float) (float-operation (1- depth)))
          ((eq type :bool) (boolean-operation (1- depth)))
          ;; One of these is a LOOP, whose own block hides any other named NIL.
          (t (let ((*blocks* (remove nil *blocks* :key #'car))) (integer-operation (1- depth)))))))

(defun statement (depth)
  (let* ((type (any-type))
         (places (named type *variables*))
         (exit (assoc (car (pick *blocks*)) *blocks*)))
    (one-of `(setf ,(pick places) ,(expression type depth))
            `(setf (aref cells ,(small depth)) ,(expression :int depth))
            `(rotatef ,(pick places) ,(pick places))
            `(psetf a ,(expression :int depth) u ,(expression :float depth))
            `(,(pick '(when unless)) ,(expression :bool depth) ,@(body type (max 0 (1- depth))))
            `(when ,(expression :bool depth) (return-from ,(car exit) ,(expression (cdr exit) depth))))))

(defun random-program (*seed*)
  (let ((*variables* '((a . :int) (b . :int) (u . :float) (v . :float) (flag . :bool)))
        (*blocks* '((program . :int))))
    `(let* ((u (tamed (* 0.25 (rem a 99)))) (v (tamed (rem b 9))) (flag (< a b)) (cells (vector a b 2 3))
            (result (block program ,(statement 3) ,@(body :int 4))))
       (vector result a b (values (round (* 4 u))) (values (round (* 4 v))) (if flag 1 0)
               (aref cells 0) (aref cells 1) (aref cells 2) (aref cells 3) *tally*))))

(defun program-fault (program &key optimize)
  (let ((rows '((0 0) (1 -1) (7 3) (-20 13) (5 -8) (123456789 -98765) (2147483647 -2147483648) (-3 2)))
        (function (quietly `(lambda (a b &aux (*tally* 0)) ,(subst 'lisp-exchange 'exchange program)))))
    (loop for row in rows
          for got in (values-over `(macrolet ((wrapped (form) `(int ,form))) ,program) '(:int :int (:array :int 11)) rows
                                  :optimize optimize)
          for fault = (disagreement (apply function row) got)
          when fault return (format nil "of ~s ~a in~%~s" row fault program))))

(destructuring-bind (&optional (first 1) (count 60)) (mapcar #'parse-integer *arguments*)
  (loop for seed from first repeat count
        do (let ((program (random-program seed)))
             (check-both-routes (list :seed seed) (lambda () (program-fault program)))
             (clsl-test::record (list :optimized :seed seed) (lambda () (program-fault program :optimize t))))))
