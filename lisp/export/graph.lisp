;;;; A graph as data for player.js. runtime/render/ connects it as for drawing; then each pass is
;;;; compiled again for WGSL, and its values are laid out for that.

(in-package #:clsl)

(defparameter *exported-pass-options*
  '(:as :depth-as :over :format :width :height :scale :uniforms :repeat :once :constants
    :filter :wrap :mipmaps :anisotropy :mesh :vertices :instances :indices :topology :depth
    :depth-write :blend :cull :samples :clear :groups))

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

(defun wgsl-program (pass)
  (let ((program (compiled-pass-program pass)))
    ;; Compiling it for Vulkan has given its warnings.
    (handler-bind ((warning #'muffle))
      (build-with-options (program-name program) (program-sources program) :wgsl '()))))

;;; Uniforms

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
             "dimension" (if (eq (web-texture-shape texture) :cube)
                             "2d-array"
                             (web-name :shape (web-texture-shape texture) *web-dimensions*))))

(defun add-sampled (pass binding sampler uniform texture)
  (let ((shadow-p (search "SHADOW" (string (getf uniform :type)))))
    (add-entry pass binding "kind" "texture" "texture" (web-texture-index texture)
               "dimension" (web-name :shape (web-texture-shape texture) *web-dimensions*)
               "sampleType" (if shadow-p "depth" (web-scalar (getf uniform :scalar))))
    (apply #'add-entry pass sampler "kind" "sampler" "texture" (web-texture-index texture)
           (sampler-json texture shadow-p))))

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
            do (case (getf binding :kind)
                 (:uniform-buffer (add-block pass binding members bundle))
                 (:storage-buffer (add-storage pass binding uniform bundle))
                 (:image (add-image pass binding (uniform-texture pass uniform graph bundle)))
                 (:texture (add-sampled pass binding next uniform (uniform-texture pass uniform graph bundle)))
                 (t (refuse-export "the uniform ~a, ~a" (getf uniform :name)
                                   (with-article (getf uniform :type))))))))

;;; Drawing

(defun input-json (pass input bundle)
  (destructuring-bind (name buffer per-instance-p &rest more) input
    (let* ((inputs (web-interface pass :inputs))
           (index (position name inputs :key (lambda (input) (getf input :name)) :test #'string=)))
      (when (some #'identity more)
        (refuse-export "the packed vertex input ~a" name))
      (destructuring-bind (stride . attributes)
          (%describe-input (web-pass-program pass) index (buffer-layout buffer))
        (list "buffer" (add-buffer bundle buffer) "arrayStride" stride
              "stepMode" (if per-instance-p "instance" "vertex")
              "attributes" (coerce (loop for (offset scalar count) in attributes
                                         for location from (getf (nth index inputs) :location)
                                         collect (list "shaderLocation" location "offset" offset
                                                       "format" (format nil "~a32~[~;~:;x~:*~d~]"
                                                                        (web-scalar scalar) count)))
                                   'vector))))))

(defun blend-json (blend)
  (and blend
       (destructuring-bind (source source-alpha destination)
           (web-name :blend blend '(:alpha ("src-alpha" "one" "one-minus-src-alpha")
                                    :premultiplied ("one" "one" "one-minus-src-alpha")
                                    :add ("one" "one" "one") :multiply ("dst" "dst-alpha" "zero")))
         (list "color" (list "srcFactor" source "dstFactor" destination)
               "alpha" (list "srcFactor" source-alpha "dstFactor" destination)))))

(defun color-target-json (pass texture output)
  "Channels that the shader does not give, in OUTPUT, are not written."
  (let* ((type (and output (string (getf output :type))))
         (channels (if type (or (digit-char-p (char type (1- (length type)))) 1) 0)))
    (list "format" (web-name :format (web-texture-format texture) *web-formats*)
          "writeMask" (1- (ash 1 channels))
          "blend" (and output (blend-json (web-pass-option pass :blend))))))

(defun depth-json (pass)
  (let ((test (depth-test (web-pass-compiled pass))))
    (and test
         (list "depthCompare" (web-name :depth test '(t "less" :less "less" :less-or-equal "less-equal"
                                                      :greater "greater" :greater-or-equal "greater-equal"
                                                      :equal "equal" :always "always"))
               "depthWriteEnabled" (and (web-pass-option pass :depth-write t) t)
               "far" (if (member test '(:greater :greater-or-equal)) 0 1)
               "texture" (getf (web-pass-links pass) :depth)))))

(defun check-samples (pass samples textures)
  (cond ((= samples 1))
        ((/= samples 4) (refuse-export ":SAMPLES ~d, but only 1 or 4" samples))
        ((getf (web-pass-links pass) :depth) (refuse-export ":SAMPLES together with :DEPTH-AS"))
        (t (dolist (texture textures)
             (unless (member (web-texture-format texture) '(:rgba8 :srgba8 :rgba16f))
               (refuse-export ":SAMPLES with the format ~s" (web-texture-format texture)))))))

(defun pass-index-buffer (pass)
  (let ((given (web-pass-option pass :indices)))
    (if (buffer-p given)
        given
        (second (assoc :indices (pass-uploads (compiled-pass-pass (web-pass-compiled pass))))))))

(defun primitive-json (pass indices)
  (let ((topology (web-pass-option pass :topology :triangles)))
    (list "topology" (web-name :topology topology
                               '(:triangles "triangle-list" :triangle-strip "triangle-strip"
                                 :lines "line-list" :line-strip "line-strip" :points "point-list"))
          "stripIndexFormat" (and indices (member topology '(:triangle-strip :line-strip)) "uint32")
          "cullMode" (string-downcase (or (web-pass-option pass :cull) :none)))))

(defun draw-json (pass textures bundle)
  (multiple-value-bind (mesh inputs) (pass-mesh (web-pass-compiled pass))
    (let* ((over (web-pass-option pass :over))
           (clear (web-pass-option pass :clear (if over nil #(0 0 0 0))))
           (samples (web-pass-option pass :samples 1))
           (indices (and (getf mesh :indices) (pass-index-buffer pass)))
           (outputs (and (member :fragment (program-stages (web-pass-program pass)))
                         (web-interface pass :outputs))))
      (check-samples pass samples textures)
      (list "colors" (map 'vector #'web-texture-index textures)
            "targets" (map 'vector (lambda (texture) (color-target-json pass texture (pop outputs)))
                           textures)
            "clear" (and clear (map 'vector (lambda (part) (float part 1d0)) clear))
            "depth" (depth-json pass) "keepsDepth" (and over (not clear))
            "samples" samples "primitive" (primitive-json pass indices)
            "inputs" (map 'vector (lambda (input) (input-json pass input bundle)) inputs)
            "indices" (and indices (add-buffer bundle indices))
            "count" (getf mesh :count) "instances" (getf mesh :instances)))))

;;; Passes

(defun stage-json (pass stage)
  (and (member stage (program-stages (web-pass-program pass)))
       (let ((code (program-code (web-pass-program pass) stage)))
         (list "code" code
               "constants" (coerce (loop for (id . constant) in (web-pass-constants pass)
                                         when (search (format nil "@id(~d)" id) code) collect constant)
                                   'vector)))))

(defun groups-json (pass size)
  (let ((given (as-list (web-pass-option pass :groups))))
    (coerce (or given (mapcar #'ceiling size (web-interface pass :workgroup-size)))
            'vector)))

(defun pass-json (pass graph uniforms bundle)
  (add-uniforms-to-page pass graph uniforms bundle)
  (destructuring-bind (&key colors feedback advances &allow-other-keys) (web-pass-links pass)
    (let* ((computes-p (%computes-p (web-pass-program pass)))
           (written (remove-duplicates (append colors (reverse (web-pass-written pass))) :from-end t))
           (textures (mapcar (lambda (index) (find-web-texture bundle index)) written))
           (size (if textures
                     (list (web-texture-width (first textures)) (web-texture-height (first textures)))
                     (graph-size graph))))
      (list "name" (string-downcase (compiled-pass-name (web-pass-compiled pass)))
            "vertex" (stage-json pass :vertex) "fragment" (stage-json pass :fragment)
            "compute" (stage-json pass :compute)
            "entries" (coerce (web-pass-entries pass) 'vector)
            "values" (coerce (web-pass-values pass) 'vector)
            "writes" (coerce written 'vector) "feedback" (coerce feedback 'vector)
            "size" (coerce size 'vector)
            "repeat" (web-pass-option pass :repeat 1) "once" (and (web-pass-option pass :once) t)
            "advances" advances
            "groups" (and computes-p (groups-json pass size))
            "draw" (and (not computes-p) (draw-json pass (subseq textures 0 (length colors)) bundle))))))

(defun check-exported-options (pass)
  (loop for (key value) on (pass-options (compiled-pass-pass pass)) by #'cddr
        when (and value (not (member key *exported-pass-options*)))
          do (refuse-export "the option ~s" key)))

(defun connected-graph (graph passes uniforms)
  "What %DESCRIBE-GRAPH gives, once all has been checked as for drawing."
  (call-with-native-graph (make-compiled-graph graph passes)
                          (lambda (handle)
                            (dolist (pass passes)
                              (describe-pass handle pass graph uniforms nil))
                            (connect-graph handle graph passes)
                            (check-uniforms-given handle graph passes uniforms)
                            (%describe-graph handle))))

(defun camera-json (graph)
  (destructuring-bind (&key eye target angle) (%whole-camera (graph-option graph :camera))
    (list "eye" eye "target" target "angle" angle)))

(defun graph-json (graph uniforms bundle)
  "GRAPH as it is before its first frame. UNIFORMS are the caller's."
  (let* ((passes (loop for pass in (graph-passes graph)
                       for (program fullscreen-p) in (graph-programs graph)
                       for index from 0
                       collect (make-compiled-pass pass index program fullscreen-p)))
         (programs (loop for pass in passes
                         collect (with-pass-blamed (pass)
                                   (check-exported-options pass)
                                   (wgsl-program pass))))
         (description (connected-graph graph passes uniforms)))
    (dolist (target (getf description :targets))
      (add-target bundle target (graph-size graph)))
    (when (integer-format-p (web-texture-format (find-web-texture bundle (getf description :shown))))
      (refuse-export "a picture of integers as the one that it shows"))
    (list "width" (first (graph-size graph)) "height" (second (graph-size graph))
          "time" (float (graph-option graph :time 0)) "camera" (camera-json graph)
          "shown" (getf description :shown)
          "passes" (map 'vector (lambda (pass program links)
                                  (with-pass-blamed (pass)
                                    (pass-json (make-web-pass pass program links) graph uniforms bundle)))
                        passes programs (getf description :passes))
          "textures" (map 'vector (lambda (texture) (web-texture-json texture bundle))
                          (reverse (bundle-textures bundle)))
          "buffers" (map 'vector #'cdr (reverse (bundle-buffers bundle))))))
