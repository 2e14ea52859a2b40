;;;; Puts a pass's vertices, instances and indices on the device, and works out how many to draw.

(in-package #:clsl)

(defvar *mesh-may-wait* nil
  "True if an application may yet set the inputs and indices that a pass is not given.")

(defun upload-once (compiled key function)
  "What FUNCTION gave when the pass first needed KEY: a rebuilt program reuses its mesh."
  (let ((pass (compiled-pass-pass compiled)))
    (or (cdr (assoc key (pass-uploads pass) :test #'equal))
        (cdar (push (cons key (funcall function)) (pass-uploads pass))))))

(defun upload-input (pass index name components data)
  (let ((flat-p (and components (typep data '(or cons (and vector (not (vector * 0)))))
                     (realp (elt data 0)))))
    (multiple-value-bind (bytes size count) (%pack-input (compiled-pass-program pass) index data flat-p)
      (when (and flat-p (plusp (mod (length data) components)))
        (fail "The vertex input ~a takes ~d numbers at a time, but was given ~d."
              name components (length data)))
      (list (create-buffer size bytes) count))))

(defun upload-attribute (mesh name type components)
  (unless (member type '(":VEC2" ":VEC3" ":VEC4") :test #'string=)
    (fail "A mesh's ~a is a vector of floats, so the input cannot be ~a." name (with-article type)))
  (let ((octets (mesh-attribute mesh name components)))
    (list (create-buffer (length octets) octets) (mesh-vertex-count mesh))))

(defun input-format (pass name)
  (find-named name (compiled-pass-option pass :vertex-formats)))

(defun packed-size (format components)
  (%packed-vertex-size (choice-number :vertex-format format) (or components 1)))

(defun integers-of-p (data bits)
  "Whether DATA is a vector that is specialised to integers of BITS bits."
  (and (vectorp data)
       (member (array-element-type data)
               (mapcar #'upgraded-array-element-type `((unsigned-byte ,bits) (signed-byte ,bits)))
               :test #'equal)))

(defun pad-to-words (integers bits)
  "A buffer of INTEGERS, of BITS each, and zeros up to a whole word."
  (let* ((stored (if (integers-of-p integers bits)
                     integers
                     (map `(vector (unsigned-byte ,bits)) (lambda (n) (ldb (byte bits 0) n)) integers)))
         (words (/ (* (length stored) bits) 32))
         (size (* 4 (ceiling words))))
    (create-buffer size (if (integerp words)
                            stored
                            (%store-bytes (make-array size :element-type '(unsigned-byte 8) :initial-element 0)
                                          0 stored)))))

(defun upload-packed (name format components data)
  "DATA holds the integers that are stored."
  (let* ((bits (* 8 (packed-size format 1)))
         (each (/ (packed-size format components) (/ bits 8)))
         (integers (flattened data)))
    (unless (and (or (vectorp integers) (plain-list-p integers))
                 (or (integers-of-p integers bits)
                     (every (lambda (n) (and (integerp n) (<= (- (ash 1 (1- bits))) n (1- (ash 1 bits)))))
                            integers))
                 (zerop (mod (length integers) each))
                 (or (eq integers data) (equal (last (array-dimensions data)) (list each))))
      (fail "The input ~a is of ~s, so it takes ~d integer~:p of ~d bits for each vertex, not ~a."
            name format each bits (abridged data)))
    (list (pad-to-words integers bits) (/ (length integers) each))))

(defun input-buffer (pass index input data)
  "A list of a buffer of DATA, and the number of values in it."
  (destructuring-bind (name type components) input
    (let ((format (input-format pass name)))
      (if (buffer-p data)
          (list data (floor (buffer-size data)
                            (if format (packed-size format components) (%vertex-stride (buffer-layout data)))))
          (upload-once pass (list name type)
                       (lambda ()
                         (cond (format (upload-packed name format components data))
                               ((mesh-p data) (upload-attribute data name type components))
                               (t (upload-input pass index name components data)))))))))

(defun mesh-vertices (mesh)
  "As for :VERTICES, in which MESH stands for each of its attributes."
  (and mesh (loop for name in *mesh-attributes* collect name collect mesh)))

(defun option-inputs (pass key)
  "How many values each input in the option KEY has, and (name buffer per-instance-p) for each."
  (let ((given (compiled-pass-option pass key))
        (mesh (and (eq key :vertices) (compiled-pass-option pass :mesh)))
        (count nil)
        (inputs '()))
    (when (and mesh (not (listp given)))
      (fail "~a has a :MESH, so its :VERTICES cannot be a count." (compiled-pass-name pass)))
    (when (listp given)
      (loop for input in (%drawn-inputs (compiled-pass-program pass))
            for index from 0
            for (data found) = (multiple-value-list
                                (find-named (first input) given (mesh-vertices mesh)))
            when found
              do (destructuring-bind (buffer length) (input-buffer pass index input data)
                   (unless (= length (or count length))
                     (fail "The input ~a has ~d value~:p, but ~a has ~d."
                           (first input) length (caar inputs) count))
                   (setf count length)
                   (push (list (first input) buffer (eq key :instances)) inputs))))
    (values (if (listp given) count given) inputs)))

(defun short-indices-p (indices)
  (typep indices '(array (unsigned-byte 16))))

(defun upload-indices (indices vertex-count)
  (flet ((vertex-p (index)
           (and (typep index 'count32) (< index (or vertex-count #xffffffff)))))
    (unless (and (vectorp indices) (vertex-p (%largest-index indices)))
      (map nil (lambda (index)
                 (unless (vertex-p index)
                   (fail "The index ~a is not that of a vertex~@[: there are ~d~]."
                         (abridged index) vertex-count)))
           indices)))
  (pad-to-words indices (if (short-indices-p indices) 16 32)))

(defun index-buffer (pass indices vertex-count)
  (cond ((mesh-p indices)
         (first (upload-once pass :indices (lambda ()
                                             (let ((octets (mesh-indices indices)))
                                               (list (create-buffer (length octets) octets)))))))
        ((not (buffer-p indices))
         (first (upload-once pass :indices (lambda () (list (upload-indices indices vertex-count))))))
        ((some (lambda (type) (%layouts-agree-p (buffer-layout indices) (storage-layout type)))
               '((:array :uint) (:array :int)))
         indices)
        (t (fail "A buffer of indices must be an (:ARRAY :UINT), not ~a."
                 (with-article (buffer-type indices))))))

(defun check-inputs-given (pass inputs)
  (loop for name in (compiled-pass-option pass :vertex-formats) by #'cddr
        unless (assoc name inputs :test #'string=)
          do (fail ":VERTEX-FORMATS names ~a, but ~a is given no such input." name (compiled-pass-name pass)))
  (loop for (name type) in (%drawn-inputs (compiled-pass-program pass))
        unless (assoc name inputs :test #'string=)
          do (fail "~a has the input ~a, ~a, but neither :VERTICES nor :INSTANCES gives :~a.~
                    ~@[ A mesh gives ~{~a~#[~; and ~:;, ~]~}.~]"
                   (compiled-pass-name pass) name (with-article type) name
                   (and (compiled-pass-option pass :mesh) *mesh-attributes*))))

(defun element-count (pass vertex-count)
  "How many vertices or indices to draw, and the handle of the latter."
  (let ((indices (or (flattened (compiled-pass-option pass :indices)) (compiled-pass-option pass :mesh))))
    (cond ((and (compiled-pass-fullscreen-p pass) (mesh-p indices))
           (fail "~a has no vertex stage, so it cannot draw a :MESH." (compiled-pass-name pass)))
          ((compiled-pass-fullscreen-p pass) 3)
          ((typep indices '(vector * 0)) 0)
          (indices (let ((buffer (index-buffer pass indices vertex-count)))
                     (values (if (short-indices-p indices) (length indices) (/ (buffer-size buffer) 4))
                             (buffer-handle buffer))))
          (vertex-count)
          ((compiled-pass-option pass :indirect) 0)
          (t (fail "~a has a vertex stage, so it needs a :MESH or :VERTICES: a count, or a property ~
                    list of its inputs." (compiled-pass-name pass))))))

(defun awaits-mesh-p (pass)
  (and *mesh-may-wait*
       (%drawn-inputs (compiled-pass-program pass))
       (notany (lambda (key) (compiled-pass-option pass key)) '(:mesh :vertices :indices :draws))))

(defun pass-mesh (pass)
  "The options of %ADD-PASS that say what to draw, and (name buffer per-instance-p) for each input."
  (when (%computes-p (compiled-pass-program pass))
    (return-from pass-mesh (list* :instances nil :indices nil (dispatch-options pass))))
  (multiple-value-bind (vertices vertex-inputs) (option-inputs pass :vertices)
    (multiple-value-bind (instances instance-inputs) (option-inputs pass :instances)
      (let ((inputs (append vertex-inputs instance-inputs))
            (awaits-p (awaits-mesh-p pass)))
        (unless *mesh-may-wait*
          (check-inputs-given pass inputs))
        (multiple-value-bind (count indices) (if awaits-p 0 (element-count pass vertices))
          (values (list* :count count :instances (or instances 1) :indices indices :awaits-mesh awaits-p
                         :16-bit-indices (short-indices-p (compiled-pass-option pass :indices))
                         (draw-options pass count (or instances 1) indices))
                  inputs))))))
