;;;; GLSL ES and OpenGL, drawn by Mesa from nothing but the interface, agree with the direct route.

(load (project-file "tests/support/agreement.lisp"))
(load (project-file "tests/support/opengl.lisp"))

(defconstant +texture-2d+ #x0de1)
(defconstant +rgba+ #x1908)
(defconstant +rgba32f+ #x8814)
(defconstant +float+ #x1406)
(defconstant +framebuffer+ #x8d40)
(defconstant +uniform-buffer+ #x8a11)
(defconstant +storage-buffer+ #x90d2)

(defun places (layout &optional (start 0))
  "(offset . foreign type) for each scalar."
  (if (parts layout)
      (loop for (offset . part) in (parts layout) append (places part (+ start offset)))
      (list (cons start (if (eq (scalar-of (getf layout :type)) :float) :float :int)))))

(defun memory-of (octets)
  (si:foreign-data-recast (si:make-foreign-data-from-array octets) (length octets) :void))

(defun pack (octets layout value &optional (start 0))
  (loop with memory = (memory-of octets)
        for (offset . type) in (places layout start)
        for scalar in (scalars value)
        do (si:foreign-data-set-elt memory offset type (if (eq type :float) (float scalar) scalar))))

(defun octets (count)
  (make-array count :element-type '(unsigned-byte 8) :initial-element 0))

(defun fill-buffer (kind data size)
  (let ((buffer (generate "glGenBuffers")))
    (gl "glBindBuffer" kind buffer)
    (gl "glBufferData" kind size data #x88e4)
    buffer))

(defun new-texture (format side pixel-format texels)
  (let ((texture (generate "glGenTextures")))
    (gl "glBindTexture" +texture-2d+ texture)
    (gl "glTexImage2D" +texture-2d+ 0 format side side 0 pixel-format +float+ texels)
    (gl "glTexParameteri" +texture-2d+ #x2801 #x2601)
    texture))

;;; Before OpenGL 4.3 the code has no numbers, and the application gives them by name.

(defun bind-block (program binding uniforms values by-name-p)
  (destructuring-bind (&key ((:binding number)) identifier size &allow-other-keys) binding
    (let ((octets (octets size))
          (index (gl "glGetUniformBlockIndex" program identifier)))
      (dolist (uniform uniforms)
        (when (equal (getf uniform :identifier) identifier)
          (pack octets uniform (getf values (getf uniform :name)) (getf uniform :offset))))
      (when (and by-name-p (>= index 0))
        (gl "glUniformBlockBinding" program index number))
      (gl "glBindBufferBase" +uniform-buffer+ number (fill-buffer +uniform-buffer+ octets size)))))

(defun bind-texture (program uniform by-name-p)
  (gl "glActiveTexture" (+ #x84c0 (getf uniform :binding)))
  (new-texture +rgba32f+ 32 +rgba+
               (floats (loop for i below 1024 append (coerce (texel (mod i 32) (floor i 32)) 'list))))
  (when by-name-p
    (gl "glUniform1i" (gl "glGetUniformLocation" program (getf uniform :identifier)) (getf uniform :binding))))

(defun bind-storage (uniform value)
  "A function that reads its scalars back."
  (let* ((places (places uniform))
         (octets (octets (if (zerop (getf uniform :size)) (* +elements+ (getf uniform :stride)) (getf uniform :size))))
         (buffer (progn (pack octets uniform value) (fill-buffer +storage-buffer+ octets (length octets)))))
    (gl "glBindBufferBase" +storage-buffer+ (getf uniform :binding) buffer)
    (lambda ()
      (gl "glMemoryBarrier" -1)
      (gl "glBindBuffer" +storage-buffer+ buffer)
      (gl "glGetBufferSubData" +storage-buffer+ 0 (length octets) octets)
      (loop with memory = (memory-of octets)
            for (offset . type) in places collect (si:foreign-data-ref-elt memory offset type)))))

(defun bind-all (program interface values)
  "The functions that read each buffer that may be written."
  (let ((uniforms (getf interface :uniforms))
        (by-name-p (< (getf interface :version) 4)))
    (dolist (binding (getf interface :bindings))
      (when (eq (getf binding :kind) :uniform-buffer)
        (bind-block program binding uniforms (list* :framebuffer-height +side+ values) by-name-p)))
    (loop for uniform in uniforms
          for reader = (case (getf uniform :kind)
                         (:texture (bind-texture program uniform by-name-p))
                         (:storage-buffer (bind-storage uniform (getf values (getf uniform :name)))))
          when (eq (getf uniform :access) :read-write) collect reader)))

(defun switch (capability on-p)
  (gl (if on-p "glEnable" "glDisable") capability))

(defun start-picture ()
  (gl "glActiveTexture" (+ #x84c0 15))
  (gl "glBindFramebuffer" +framebuffer+ (generate "glGenFramebuffers"))
  (gl "glFramebufferTexture2D" +framebuffer+ #x8ce0 +texture-2d+ (new-texture +rgba32f+ +side+ +rgba+ 0) 0)
  (gl "glFramebufferTexture2D" +framebuffer+ #x8d00 +texture-2d+ (new-texture #x8cac +side+ #x1902 0) 0)
  (gl "glViewport" 0 0 +side+ +side+)
  (gl "glClear" #x4100))

(defun draw (compiled flipped-p &key (vertices 3) indices (instances 1) topology depth cull)
  (let ((interface (program-interface compiled))
        (mode (cond ((member :tessellation-control (program-stages compiled)) (gl "glPatchParameteri" #x8e72 4) #xe)
                    ((eq topology :points) 0)
                    (t 4))))
    (switch #x0b71 depth)
    (switch #x0b44 cull)
    (gl "glFrontFace" (if flipped-p #x900 #x901))
    (when (eq (getf interface :target) :opengl)
      (switch #x8642 t)
      (dolist (plane '(#x3000 #x3001))
        (switch plane (search "gl_ClipDistance" (program-code compiled :vertex)))))
    (gl "glBindVertexArray" (generate "glGenVertexArrays"))
    (dolist (input (getf interface :inputs))
      (let ((data (floats (scalars (coerce (getf vertices (getf input :name)) 'vector)))))
        (fill-buffer #x8892 data (* 4 (length data)))
        (gl "glEnableVertexAttribArray" (getf input :location))
        (gl "glVertexAttribPointer" (getf input :location) (length (parts input)) +float+ 0 0 0)))
    (cond (indices (fill-buffer #x8893 (apply #'ints indices) (* 4 (length indices)))
                   (gl "glDrawElements" mode (length indices) #x1405 0))
          (t (gl "glDrawArraysInstanced" mode 0 vertices instances)))))

(defun read-picture (flipped-p)
  (let* ((row (* 4 +side+))
         (all (make-array (* row +side+) :element-type 'single-float)))
    (gl "glReadPixels" 0 0 +side+ +side+ +rgba+ +float+ all)
    (loop for y below +side+
          for start = (* row (if flipped-p y (- +side+ y 1)))
          nconc (coerce (subseq all start (+ start row)) 'list))))

(defun run-in-opengl (compiled values &rest options &key groups &allow-other-keys)
  (let ((program (link-in-opengl compiled))
        (flipped-p (getf (clsl::program-options compiled) :flip-y)))
    (gl "glUseProgram" program)
    (let ((readers (bind-all program (program-interface compiled) values)))
      (cond (groups (gl "glDispatchCompute" groups 1 1))
            (t (start-picture) (apply #'draw compiled flipped-p options)))
      (prog1 (append (and (not groups) (read-picture flipped-p)) (mapcan #'funcall readers))
        (assert (zerop (gl "glGetError")))))))

(check-agreement
 '(((:target :glsl-es) run-in-opengl
    (:cleared :clipped :counted-groups :drift :expose :fanned :meter :mountains :sparks :sum-partials
     :sum-terms :unstored))
   ((:target :opengl :flip-y t) run-in-opengl ())))

;;; The comparison can fail.
(check (disagreement '(0.1 0.2 0.3) '(0.1 0.2 0.31) 0))
