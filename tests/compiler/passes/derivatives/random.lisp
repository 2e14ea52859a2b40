;;;; Random programs that move floats through variables, parts, loops, exits, :IN-OUT parameters and
;;;; shader variables. Their branches depend only on integers, so differences can judge them.
;;;; The argument, if there is one, is how many to try.

(defvar *seed* 1)

(defun roll (bound)
  (setf *seed* (mod (+ (* *seed* 1103515245) 12345) (ash 1 31)))
  (mod (ash *seed* -12) bound))

(defun any-of (&rest choices) (nth (roll (length choices)) choices))

(define-struct pair (left :float) (count :int) (right :float))
(define-shader-variable *held* 0.25)
(define-shader-variable *spare* (vec2 0.5))

(defvar *callees*)

(defun random-test () `(logbitp ,(roll 8) (+ bits round)))

(defun random-place ()
  (any-of 'a 'b 'c '(x v) '(y v) '(aref v (mod round 2)) '(pair-left s) '(pair-right s) '*held* '(y *spare*)))

(defun random-value (depth)
  (case (if (zerop depth) (roll 4) (roll 12))
    (0 (any-of 0.75 -0.5))
    ((1 2 3) (random-place))
    (4 `(* 0.5 (+ ,(random-value (1- depth)) ,(random-value (1- depth)))))
    (5 `(* (cos ,(random-value (1- depth))) ,(random-value (1- depth))))
    (6 `(if ,(random-test) ,(random-value (1- depth)) ,(random-value (1- depth))))
    (7 `(derivative (lambda (,(any-of 'a 'b)) ,(random-statement (1- depth)) (sin ,(random-value (1- depth))))
                    ,(random-place)))
    (t (if *callees*
           `(nth-value ,(roll 2) (,(apply #'any-of *callees*) ,(random-value (1- depth))
                                  ,(any-of 'b 'c '(y v) '(pair-right s)) v))
           `(sin ,(random-value (1- depth)))))))

(defun random-statement (depth)
  (flet ((body () (loop repeat 2 collect (random-statement (1- depth)))))
    (case (if (zerop depth) (roll 4) (roll 9))
      ((0 1 2) `(setf ,(random-place) ,(random-value depth)))
      (3 (any-of '(setf v (vec2 0.3)) '(setf v (swizzle v :yx)) '(setf s (make-pair :left a :count 1 :right 0.1))))
      (4 `(if ,(random-test) ,@(body)))
      (5 `(dotimes (round 3) ,@(body) (when ,(random-test) (return))))
      (6 `(let ((,(any-of 'c '*held*) ,(random-value (1- depth)))) ,@(body)))
      (7 `(when (and ,(random-test) ,(random-test)) (return-from done (values ,(random-value (1- depth)) c))))
      (8 `(setf ,(random-place) ,(random-value depth))))))

(defun define-random-function ()
  (eval `(define-function ,(gensym "F") ((a :float) (b :float :in-out t) (v :vec2 :in-out t) &uniform (bits :int))
           (let ((c 0.5) (round 0) (s (make-pair :left 0.2 :count 0 :right a)))
             (block done
               ,@(loop repeat 3 collect (random-statement 2))
               (values (* 0.5 (+ ,(random-value 1) ,(random-place))) ,(random-place)))))))

(defun slope-fault ()
  (let ((*callees* '()))
    (dotimes (i 3) (push (define-random-function) *callees*))
    (eval `(define-function whole ((time :float))
             (let ((b (* 0.5 time)) (v (vec2 0.4 time)))
               (setf *held* 0.25 *spare* (vec2 0.5))
               (+ (,(first *callees*) time b v) ,(any-of 0 'b '(x v) '*held*))))))
  (loop for bits in '(0 90 165 255)
        for image = (render 'sloped :width 2 :height 1 :format :rgba32f :uniforms (list :bits bits))
        for (before by-function by-screen) = (coerce (pixel image 0 0) 'list)
        for (after . others) = (coerce (pixel image 1 0) 'list)
        for wanted = (* 128 (- after before))
        thereis (clsl-test::difference (list wanted wanted)
                                       (list (/ (+ by-function (first others)) 2) (* 64 (+ by-screen (second others))))
                                       (* 0.004 (max 1 (abs wanted))))))

(define-function whole ((time :float) &uniform (bits :int)) time)
(define-shader sloped :fragment ()
  (declare (derivatives :analytic))
  (multiple-value-bind (slope value) (derivative #'whole (+ 0.6 (/ (x (fragment-coord)) 128)))
    (vec4 value slope (dfdx value) 1)))

(dotimes (number (if *arguments* (parse-integer (first *arguments*)) 25))
  (clsl-test::record number #'slope-fault))
