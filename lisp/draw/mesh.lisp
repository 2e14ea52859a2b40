;;;; Gives a task its vertices, instances and indices, and works out how many there are to draw.

(in-package #:clsl)

(defun upload-once (task key function)
  "What FUNCTION gave when the pass first needed KEY: a rebuilt program reuses its mesh."
  (let ((pass (task-pass task)))
    (or (cdr (assoc key (pass-uploads pass) :test #'equal))
        (cdar (push (cons key (funcall function)) (pass-uploads pass))))))

(defun upload-input (task index name components data)
  "A buffer of DATA, and the number of values in it."
  (let ((flat-p (and components (typep data '(or cons (and vector (not (vector * 0)))))
                     (realp (elt data 0)))))
    (multiple-value-bind (octets count) (%pack-input (task-program task) index data flat-p)
      (when (and flat-p (plusp (mod (length data) components)))
        (fail "The vertex input ~a takes ~d numbers at a time, but was given ~d."
              name components (length data)))
      (list (create-buffer (length octets) octets) count))))

(defun bind-input (task index input data per-instance-p)
  "Returns the number of values in DATA."
  (destructuring-bind (name type components) input
    (if (buffer-p data)
        (floor (buffer-size data) (%set-input (task-job task) index (buffer-handle data)
                                              (buffer-layout data) per-instance-p))
        (destructuring-bind (buffer count)
            (upload-once task (list name type)
                         (lambda () (upload-input task index name components data)))
          (%set-input (task-job task) index (buffer-handle buffer) nil per-instance-p)
          count))))

(defun bind-inputs (task key)
  "Bind the inputs that the option KEY holds. Returns how many values each has, and their names."
  (let ((given (task-option task key))
        (count nil)
        (names '()))
    (when (listp given)
      (loop for input in (%drawn-inputs (task-program task))
            for index from 0
            for (data found) = (multiple-value-list (find-named (first input) given))
            when found
              do (let ((length (bind-input task index input data (eq key :instances))))
                   (unless (= length (or count length))
                     (fail "The input ~a has ~d value~:p, but ~a has ~d."
                           (first input) length (first names) count))
                   (setf count length)
                   (push (first input) names))))
    (values (if (listp given) count given) names)))

(defun upload-indices (indices vertex-count)
  (map nil (lambda (index)
             (unless (and (typep index 'count32) (< index (or vertex-count #xffffffff)))
               (fail "The index ~a is not that of a vertex~@[: there are ~d~]."
                     (abridged index) vertex-count)))
       indices)
  (create-buffer (* 4 (length indices)) (coerce indices '(simple-array (unsigned-byte 32) (*)))))

(defun bind-indices (task indices vertex-count)
  "Returns the number of indices."
  (when (and (buffer-p indices)
             (notany (lambda (type) (%layouts-agree-p (buffer-layout indices) (storage-layout type)))
                     '((:array :uint) (:array :int))))
    (fail "A buffer of indices must be an (:ARRAY :UINT), not ~a."
          (with-article (buffer-type indices))))
  (let ((buffer (if (buffer-p indices)
                    indices
                    (first (upload-once task :indices
                                        (lambda () (list (upload-indices indices vertex-count))))))))
    (%set-indices (task-job task) (buffer-handle buffer))
    (/ (buffer-size buffer) 4)))

(defun check-inputs-given (task names)
  (loop for (name type) in (%drawn-inputs (task-program task))
        unless (member name names :test #'string=)
          do (fail "~a has the input ~a, ~a, but neither :VERTICES nor :INSTANCES gives :~a."
                   (task-name task) name (with-article type) name)))

(defun bind-mesh (task)
  (multiple-value-bind (vertices vertex-names) (bind-inputs task :vertices)
    (multiple-value-bind (instances instance-names) (bind-inputs task :instances)
      (check-inputs-given task (append vertex-names instance-names))
      (let ((indices (task-option task :indices)))
        (setf (task-counts task)
              (list (cond ((task-covers-p task) 3)
                          ((typep indices '(vector * 0)) 0)
                          (indices (bind-indices task indices vertices))
                          (vertices)
                          (t (fail "~a has a vertex stage, so it needs :VERTICES: a count, or a ~
                                    property list of its inputs." (task-name task))))
                    (or instances 1)))))))
