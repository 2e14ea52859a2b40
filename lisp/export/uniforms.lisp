;;;; What an exported pass binds, with its values laid out for WGSL.

(in-package #:clsl)

(defstruct (web-pass (:constructor make-web-pass (compiled program links))
                     (:copier nil) (:predicate nil))
  (compiled nil :type compiled-pass :read-only t)
  ;; For WGSL.
  (program nil :type program :read-only t)
  ;; Its part of what %DESCRIBE-GRAPH gave.
  (links '() :type list :read-only t)
  ;; For the player, in order: the entries of its bind groups, and the values that may change.
  (entries '() :type list)
  (values '() :type list)
  ;; (id . description) for each specialisation constant.
  (constants '() :type list)
  (written '() :type list))

(defun web-pass-option (pass key &optional default)
  (compiled-pass-option (web-pass-compiled pass) key default))

(defun web-interface (pass key)
  (getf (program-interface (web-pass-program pass)) key))

(defun web-scalar (scalar)
  (getf '(:float "float" :int "sint" :uint "uint") scalar))

(defun add-entry (pass binding &rest properties)
  "BINDING is from PROGRAM-INTERFACE."
  (setf (web-pass-entries pass)
        (append (web-pass-entries pass)
                (list (list* "group" (getf binding :set) "binding" (getf binding :binding)
                             "stages" (map 'vector #'string (getf binding :stages)) properties)))))

(defun binding-place (description)
  (list (getf description :set) (getf description :binding)))

(defun array-type-name (scalar)
  (getf '(:float "Float32" :int "Int32" :uint "Uint32") scalar))

(defun add-value (pass uniform entry given-p)
  (destructuring-bind (&key name offset scalar count spacing supplied control range &allow-other-keys)
      uniform
    (let ((supplied (and supplied (not given-p))))
      ;; A control sets its name in every pass, whichever of them asked for it.
      (when (or supplied (<= count 4))
        (setf (web-pass-values pass)
              (append (web-pass-values pass)
                      (list (list "name" (string-downcase name) "entry" entry "offset" offset
                                  "scalar" (array-type-name scalar) "count" count "stride" spacing
                                  "supplied" (and supplied (string-downcase name))
                                  "control" (and (not supplied) control (string-downcase control))
                                  "range" (and range (coerce range 'vector))))))))))

(defun uniform-octets (pass uniform)
  (if (getf uniform :given)
      (%pack-uniform (web-pass-program pass) (getf uniform :index) (first (getf uniform :given)))
      (getf uniform :default)))

(defun add-block (pass binding uniforms bundle)
  (let ((octets (make-array (* 16 (ceiling (getf binding :size) 16)) :element-type '(unsigned-byte 8)
                                                                    :initial-element 0)))
    (dolist (uniform uniforms)
      (replace octets (uniform-octets pass uniform) :start1 (getf uniform :offset))
      (add-value pass uniform (length (web-pass-entries pass)) (getf uniform :given)))
    (add-entry pass binding "kind" "uniform" "data" (add-bytes bundle octets))))

(defun add-constant (pass uniform bundle)
  (when (and (getf uniform :supplied) (not (getf uniform :given)))
    (refuse-export "~a supplied to a specialisation constant" (getf uniform :name)))
  (push (list (getf uniform :id) "id" (getf uniform :id) "scalar" (array-type-name (getf uniform :scalar))
              "data" (add-bytes bundle (uniform-octets pass uniform)))
        (web-pass-constants pass)))

(defun add-storage (pass binding uniform bundle)
  (let ((value (first (getf uniform :given))))
    (add-entry pass binding "kind" "storage"
               "type" (if (eq (getf binding :access) :read) "read-only-storage" "storage")
               "buffer" (add-buffer bundle (if (buffer-p value) value (uniform-octets pass uniform))))))

(defun uniform-texture (pass uniform graph bundle)
  (let* ((name (getf uniform :name))
         (target (cdr (assoc name (getf (web-pass-links pass) :connections) :test #'string=))))
    (if target
        (find-web-texture bundle target)
        (add-texture bundle (texture-for (find-parameter name (web-pass-compiled pass))
                                         (first (getf uniform :given)) graph)))))

(defun add-image (pass binding texture)
  (setf (web-texture-stored-p texture) t)
  (unless (eq (getf binding :access) :read)
    (unless (or (eq (web-texture-shape texture) :2d) (= (web-texture-levels texture) 1))
      (refuse-export "mipmaps of a ~s image that it writes. Make that with :MIPMAPS NIL"
                     (web-texture-shape texture)))
    (pushnew (web-texture-index texture) (web-pass-written pass)))
  (add-entry pass binding "kind" "image" "texture" (web-texture-index texture)
             "access" (getf '(:read "read-only" :write "write-only" :read-write "read-write")
                            (getf binding :access))
             "dimension" (if (member (web-texture-shape texture) '(:cube :cube-array))
                             "2d-array"
                             (web-name :shape (web-texture-shape texture) *web-dimensions*))))

(defun shadow-p (uniform)
  (search "SHADOW" (string (getf uniform :type))))

(defun add-sampled (pass binding uniform texture)
  (when (search "-MS" (string (getf uniform :type)))
    (refuse-export "the uniform ~a, ~a" (getf uniform :name) (with-article (getf uniform :type))))
  (add-entry pass binding "kind" "texture" "texture" (web-texture-index texture)
             "dimension" (web-name :shape (web-texture-shape texture) *web-dimensions*)
             "sampleType" (if (shadow-p uniform) "depth" (web-scalar (getf uniform :scalar)))))

(defun add-sampler (pass binding uniform options &optional texture)
  (destructuring-bind (&key (filter :linear) (wrap :repeat) (anisotropy 1) (compare :less-or-equal)
                       &allow-other-keys)
      options
    (add-entry pass binding "kind" "sampler" "texture" (and texture (web-texture-index texture))
               "filter" (string-downcase filter) "anisotropy" (max 1 (min 16 anisotropy))
               "wrap" (web-name :wrap wrap '(:repeat "repeat" :clamp "clamp-to-edge" :mirror "mirror-repeat"))
               "compare" (and (shadow-p uniform) (web-name :compare compare *web-comparisons*)))))

(defun described-uniforms (pass graph uniforms)
  "Each as in PROGRAM-INTERFACE and %DESCRIBE-UNIFORM. :GIVEN is a list of its value, if it has one."
  (loop with compiled = (web-pass-compiled pass)
        for uniform in (web-interface pass :uniforms)
        for index from 0
        for name = (getf uniform :name)
        for (value found) = (multiple-value-list
                             (given-value (find-parameter name compiled) compiled graph uniforms))
        when (functionp value)
          do (refuse-export "a Lisp function as the value of the uniform ~a. Compute it in the ~
                             shader, from TIME or another supplied input" name)
        collect (list* :index index :given (and found (list value))
                       (append uniform (%describe-uniform (web-pass-program pass) index)))))

(defun add-uniforms-to-page (pass graph given bundle)
  (let ((uniforms (described-uniforms pass graph given)))
    (dolist (uniform uniforms)
      (when (eq (getf uniform :kind) :specialisation-constant)
        (add-constant pass uniform bundle)))
    (loop for (binding next) on (web-interface pass :bindings)
          for members = (remove (binding-place binding) uniforms :key #'binding-place :test-not #'equal)
          for uniform = (first members)
          when uniform
            do (flet ((texture () (uniform-texture pass uniform graph bundle)))
                 (ecase (getf binding :kind)
                   (:uniform-buffer (add-block pass binding members bundle))
                   (:storage-buffer (add-storage pass binding uniform bundle))
                   (:image (add-image pass binding (texture)))
                   (:separate-texture (add-sampled pass binding uniform (texture)))
                   (:sampler (add-sampler pass binding uniform (first (getf uniform :given))))
                   (:texture (add-sampled pass binding uniform (texture))
                    (add-sampler pass next uniform (web-texture-options (texture)) (texture))))))))
