;;;; Seeded random shaders that mix branches, loops, exits and derivatives, to compare clsl's
;;;; analysis of a form with Tint's of its WGSL.

(defvar *seed* 1)

(defun roll (sides)
  (setf *seed* (ldb (byte 32 0) (+ (* *seed* 1664525) 1013904223)))
  (mod (ash *seed* -12) sides))

(defun pick (choices)
  (nth (roll (length choices)) choices))

(defvar *leaves-functions-p* nil
  "Whether values may also leave a function by a parameter or a shader variable.")

(define-shader-variable *carried* 0.0)
(define-function assign ((to :float :in-out t) &key (from 1.0)) (setf to from) (values))
(define-function assign-if ((to :float :in-out t) (test :float)) (when (> test 0.5) (setf to 1.0)) 2.0)
(define-function exchange ((p :float :in-out t) (q :float :in-out t)) (rotatef p q))
(define-function pass-on ((p :float :in-out t) (q :float)) (assign p :from q) (assign-if p p))
(define-function slope-if ((p :float :in-out t)) (if (> p 0.5) (setf p (dfdx p)) p))
(define-function carry ((p :float)) (shiftf *carried* p))

(defun random-value ()
  (if (and *leaves-functions-p* (zerop (roll 12)))
      (pick '(*carried* (carry u) (assign-if a u) (assign-if b a)))
      (pick '(a b a b u u u 1.0 (x uv)))))

(defun random-test ()
  (if (zerop (roll 5))
      `(,(pick '(and or)) ,(random-test) (> ,(pick '((dfdx b) (incf a) u)) 0.5))
      `(> ,(random-value) 0.5)))

(defun random-exit (blocks)
  (let ((name (pick blocks)))
    `(return-from ,name ,(if (eq name 'random-control) '(vec4 a) (random-value)))))

(defun random-forms (depth blocks)
  (loop repeat (1+ (roll 3)) collect (random-form (1- depth) blocks)))

(defun random-form (depth blocks)
  (if (and *leaves-functions-p* (zerop (roll 3)))
      (random-call depth blocks)
      (random-core-form depth blocks)))

(defun random-call (depth blocks)
  (let ((place (pick '(a b a b (x pair) *carried*))))
    (case (roll (if (plusp depth) 10 6))
      (0 `(assign ,place))
      (1 `(assign ,place :from ,(random-value)))
      (2 `(exchange ,place ,(pick '(a b (y pair)))))
      (3 `(pass-on ,place ,(random-value)))
      (4 `(slope-if ,place))
      (5 `(setf ,place (reduce #'+ pair :initial-value ,(random-value))))
      (6 `(let ((*carried* ,(random-value))) ,@(random-forms depth blocks)))
      (7 `(loop for k in (list ,(random-value) 2.0) and old = ,place then k
                do ,@(random-forms depth blocks) (setf ,place old)
                ,(pick '(always never thereis)) ,(random-test)))
      (8 `(loop repeat 3 do (when ,(random-test) (loop-finish)) ,@(random-forms depth blocks)))
      (t `(dolist (k '(1.0 2.0)) ,@(random-forms depth blocks))))))

(defun random-core-form (depth blocks)
  (let* ((name (make-symbol "BLOCK"))
         (inner (cons name blocks))
         (place (pick '(a b))))
    (case (roll (if (plusp depth) 11 5))
      ((0 1) `(setf ,place ,(random-value)))
      (2 `(when ,(random-test) (incf sum (dfdx ,(random-value)))))
      ((3 4) `(when ,(random-test) (setf ,place ,(random-value)) ,(random-exit blocks)))
      (5 `(when ,(random-test) ,@(random-forms depth blocks)))
      (6 `(setf ,place (if ,(random-test)
                           (progn ,@(random-forms depth blocks) ,(random-value))
                           ,(random-value))))
      (7 `(block ,name (dotimes (i 3) ,@(random-forms depth inner))))
      (8 `(block ,name (loop ,@(random-forms depth inner) (when ,(random-test) (return)))))
      (t `(setf ,place (block ,name ,@(random-forms depth inner) ,(random-value)))))))

(defun random-shader ()
  `(define-shader random-control :fragment ((uv :vec2) &uniform (u :float))
     (let ((a u) (b u) (sum 0.0) (pair (vec2 u)))
       ,@(random-forms 4 '(random-control))
       (when ,(random-test) (incf sum (dfdy a)))
       (if ,(random-test) (vec4 sum) (vec4 b)))))
