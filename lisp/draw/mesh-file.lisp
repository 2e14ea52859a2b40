;;;; Meshes from models' files. runtime/cli/mesh_reader.c reads one, and describes the octets here.

(in-package #:clsl)

(defparameter *mesh-attributes* '("POSITION" "NORMAL" "TANGENT" "UV" "COLOR"))
(defconstant +mesh-header-size+ 8)

(defstruct (mesh (:constructor make-mesh (name stamp octets))
                 (:copier nil)
                 (:print-function print-mesh))
  (name "" :type string :read-only t)
  ;; Of its file, just before that was read.
  (stamp nil :type list :read-only t)
  (octets nil :type octets :read-only t))

(defun mesh-word (mesh index)
  (loop for byte below 4 sum (ash (aref (mesh-octets mesh) (+ (* 4 index) byte)) (* 8 byte))))

(defun mesh-vertex-count (mesh) (mesh-word mesh 0))
(defun mesh-index-count (mesh) (mesh-word mesh 1))

(defun print-mesh (mesh stream depth)
  (declare (ignore depth))
  (print-unreadable-object (mesh stream)
    (format stream "MESH ~s, ~:d vertices, ~:d triangle~:p"
            (mesh-name mesh) (mesh-vertex-count mesh) (/ (mesh-index-count mesh) 3))))

(defun attribute-start (mesh position)
  (+ +mesh-header-size+ (* 16 position (mesh-vertex-count mesh))))

(defun mesh-attribute (mesh name components)
  "The octets of the first COMPONENTS floats of the attribute NAME, for each vertex."
  (let* ((from (mesh-octets mesh))
         (start (attribute-start mesh (position name *mesh-attributes* :test #'string=)))
         (size (* 4 components))
         (to (make-array (* size (mesh-vertex-count mesh)) :element-type '(unsigned-byte 8))))
    (declare (type octets from to) (fixnum start size))
    (dotimes (index (length to) to)
      (multiple-value-bind (vertex byte) (floor (the fixnum index) size)
        (declare (fixnum vertex byte))
        (setf (aref to index) (aref from (+ start (* 16 vertex) byte)))))))

(defun mesh-indices (mesh)
  (subseq (mesh-octets mesh) (attribute-start mesh (length *mesh-attributes*))))

(defun find-mesh-file (path)
  "The name of PATH's file, or else of a demo's mesh that is built into the program, or NIL."
  (let ((name (find-image-file path)))
    (if (%file-stamp name)
        name
        (find (format nil "demos/~a" path) (%embedded-file-names) :test #'string=))))

(defun mesh-reader (name)
  "The clsl command, which in an application is not this process."
  (cond ((fboundp '%stream-kind) "/proc/self/exe")
        ((find #\/ (programs-on-path "clsl") :key (lambda (path) (char path 0))))
        (t (fail "Cannot read ~a: the C library has the clsl command read meshes, and none is on ~
                  the PATH." name))))

(defun read-mesh (name)
  (with-open-stream (output (open-scratch-file))
    (with-open-stream (errors (open-scratch-file))
      (case (nth-value 1 (ext:run-program (mesh-reader name) (list "--read-mesh" (spell-for-ecl name))
                                          :input nil :output output :error errors))
        (0 (read-file (stream-path output)))
        (1 (fail "Cannot read ~a: ~a." name (decode-utf-8 (read-file (stream-path errors)))))
        (t (fail "Cannot read ~a: it is damaged, so that Assimp crashed or did not finish." name))))))

(defvar *recent-meshes* '()
  "So that saving a file of shaders does not read its models again.")
(defconstant +recent-mesh-count+ 8)

(declaim (ftype (function (t) mesh) load-mesh))

(defun load-mesh (path)
  "The triangles in the OBJ, glTF, PLY or STL file PATH, for the option :MESH. They feed the vertex
inputs POSITION, NORMAL, TANGENT, UV and COLOR."
  (unless (typep path '(or string pathname))
    (fail "~a is not the name of a mesh's file." (abridged path)))
  (let* ((name (or (find-mesh-file path) (fail "Cannot read ~a: there is no such file." path)))
         (stamp (%file-stamp name))
         (recent (find name *recent-meshes* :key #'mesh-name :test #'string=))
         (mesh (if (and recent (equal stamp (mesh-stamp recent)))
                   recent
                   (make-mesh name stamp (read-mesh name)))))
    (setf *recent-meshes* (cons mesh (loop for other in (remove recent *recent-meshes*)
                                           repeat (1- +recent-mesh-count+)
                                           collect other)))
    mesh))
