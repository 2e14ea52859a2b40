;;;; The WGSL of the value and function cases gives Lisp's values when Dawn runs it.

(load (project-file "tests/support/corpus.lisp"))
(load (project-file "tests/support/dawn.lisp"))

(defun wgsl-of (&rest definitions)
  (handler-bind ((warning #'muffle-warning)) (mapc #'eval definitions))
  (first (stage-texts (defined-program (first (last definitions))) :wgsl)))

(defun scalars (value)
  (if (typep value '(or vector cons)) (mapcan #'scalars (coerce value 'list)) (list value)))

(defun word-fault (word expected)
  (unless (etypecase expected
            (float (<= (abs (- (word-float word) expected)) (* 1e-3 (max 1 (abs expected)))))
            (integer (= (ldb (byte 32 0) word) (ldb (byte 32 0) expected)))
            (boolean (= word (if expected 1 0))))
    (format nil "the word ~d is not ~s" word expected)))

(defun case-job (case)
  (destructuring-bind (&key form values function calls &allow-other-keys) case
    (if function
        (job (wgsl-of function *caller*)
             `((0 nil ,(loop for (a b) in calls collect a collect b)))
             (length calls))
        (job (wgsl-of (value-shader form values))
             `((0 nil ,(mapcar (constantly -99999) (scalars values))))))))

(defun case-fault (case words)
  (destructuring-bind (&key id values calls &allow-other-keys) case
    (let ((fault (some #'word-fault words
                       (if calls
                           (loop for (nil b result) in calls collect result collect b)
                           (scalars values)))))
      (and fault (format nil "~a: ~a" id fault)))))

(define-function both-ids ((offset :int))
  (when (< offset 0)
    (return-from both-ids (values 0 (ivec3 0))))
  (values (1+ (local-invocation-index)) (+ (workgroup-id) offset)))

;;; What the writer of WGSL makes up for itself.
(defparameter *own-cases*
  `((:id "inverse of a mat2" :form (inverse (mat2 4 2 7 6)) :values (#(#(0.6 -0.2) #(-0.7 0.4))))
    (:id "inverse of a mat3" :form (let ((m (mat3 2 1 0 -1 3 5 4 0 7))) (* (inverse m) m))
     :values (#(#(1.0 0.0 0.0) #(0.0 1.0 0.0) #(0.0 0.0 1.0))))
    (:id "inverse of a mat4"
     :form (let ((m (mat4 2 1 0 3 -1 3 5 2 4 0 7 -2 1 6 -3 5))) (* (inverse m) m))
     :values (#(#(1.0 0.0 0.0 0.0) #(0.0 1.0 0.0 0.0) #(0.0 0.0 1.0 0.0) #(0.0 0.0 0.0 1.0))))
    (:id "literals are 32 bits wide" :form (- (+ 16777216.0 1.0) 16777216.0) :values (0.0))
    (:id "precise sums"
     :form (let ((a (* 2.7 (x (workgroup-count))))) (declare (precise)) (- (+ (vec2 a -0.4) 1.2582912e7) 1.2582912e7))
     :values (#(3.0 0.0)))
    (:id "values that are uniform apart"
     :form (multiple-value-bind (mine group) (both-ids 5)
             (when (= (x group) 5) (barrier))
             (values (x group) mine (nth-value 1 (both-ids 7))))
     :values (5 1 #(7 7 7)))
    (:id "extreme constants" :form (values -2147483648 4294967295 ,most-positive-single-float)
     :values (-2147483648 4294967295 ,most-positive-single-float))
    (:id "compare and exchange"
     :form (progn (setf (aref results 2) 5)
                  (values (atomic-compare-exchange (aref results 2) 4 8)
                          (atomic-compare-exchange (aref results 2) 5 9)
                          (aref results 2)))
     :values (5 5 9))
    (:id "a long chain"
     :form (flet ((pick (n) (cond ,@(loop for i below 100 collect `((<= n ,i) ,(* 2 i))) (t -1))))
             (values (pick 3) (pick 39) (pick 40) (pick 85) (pick 200)))
     :values (6 78 80 170 -1))
    (:id "a long chain whose tests have statements"
     :form (flet ((pick (n)
                    (let ((a 0))
                      (+ (cond ,@(loop for i below 100 collect `((<= n (incf a)) ,(* 1000 i))) (t 0)) a))))
             (values (pick 3) (pick 20) (pick 21) (pick 22) (pick 85) (pick 200)))
     :values (2003 19020 20021 21022 84085 100))
    (:id "a long chain whose links use what earlier ones bind"
     :form (flet ((pick (n)
                    ,(loop with form = 'far for i from 60 downto 1
                           do (setf form `(if (= n ,i) (+ near far)
                                              (let ((near (+ near n)) ,@(and (= (mod i 23) 0) '((far (* near 2)))))
                                                ,form)))
                           finally (return `(let ((near 0) (far 1)) ,form)))))
             (values (pick 3) (pick 30) (pick 50) (pick 99)))
     :values (7 2190 6950 8910))))

(let ((cases (append *own-cases* (cases "values") (cases "functions"))))
  (loop for case in cases
        for (words) in (run-jobs (mapcar #'case-job cases))
        do (check-equal nil (case-fault case words))))
