;;;; Mesa's OpenGL and OpenGL ES, through EGL with no display, by ECL's foreign calls.

(defun foreign-argument (value)
  (etypecase value
    (integer (values :long value))
    (float (values :float value))
    (string (foreign-argument (map '(vector (unsigned-byte 8)) #'char-code
                                   (format nil "~a~c" value (code-char 0)))))
    (vector (values :pointer-void (si:make-foreign-data-from-array value)))
    (si:foreign-data (values :pointer-void value))))

(defun call-foreign (function result arguments)
  (let ((pairs (mapcar (lambda (value) (multiple-value-list (foreign-argument value))) arguments)))
    (si:call-cfun function result (mapcar #'first pairs) (mapcar #'second pairs))))

(defun egl (name result &rest arguments)
  (call-foreign (si:find-foreign-symbol name "libEGL.so.1" :pointer-void 0) result arguments))

(defun gl (name &rest arguments)
  (call-foreign (egl "eglGetProcAddress" :pointer-void name) :int arguments))

(defun ints (&rest values) (coerce values '(vector (signed-byte 32))))
(defun floats (values) (map '(vector single-float) #'float values))

(defun generate (name)
  (let ((made (ints 0)))
    (gl name 1 made)
    (aref made 0)))

(defvar *display*
  (let* ((surfaceless #x31dd)
         (display (egl "eglGetPlatformDisplay" :long surfaceless 0 0)))
    (assert (= 1 (egl "eglInitialize" :int display 0 0)))
    display))

(defvar *contexts* '())

(defun use-context (target)
  (egl "eglBindAPI" :int (if (eq target :glsl-es) #x30a0 #x30a2))
  (unless (getf *contexts* target)
    (setf (getf *contexts* target)
          (egl "eglCreateContext" :long *display* 0 0
               (if (eq target :glsl-es) (ints #x3098 3 #x3038) (ints #x3098 4 #x30fb 3 #x3038)))))
  (assert (= 1 (egl "eglMakeCurrent" :int *display* 0 0 (getf *contexts* target)))))

(defun check-status (object getter status log-getter)
  (let ((outcome (ints 0))
        (log (make-array 2000 :element-type '(unsigned-byte 8) :initial-element 0)))
    (gl getter object status outcome)
    (gl log-getter object (length log) 0 log)
    (when (zerop (aref outcome 0))
      (error "Mesa says: ~a" (map 'string #'code-char (remove 0 log))))))

(defun compile-stage (compiled stage)
  (let* ((shader (gl "glCreateShader"
                     (getf '(:vertex #x8b31 :tessellation-control #x8e88 :tessellation-evaluation #x8e87
                             :geometry #x8dd9 :fragment #x8b30 :compute #x91b9)
                           stage)))
         (text (nth-value 1 (foreign-argument (program-code compiled stage)))))
    (gl "glShaderSource" shader 1 (coerce (list (si:foreign-data-address text)) '(vector (unsigned-byte 64))) 0)
    (gl "glCompileShader" shader)
    (assert (si:foreign-data-p text))
    (check-status shader "glGetShaderiv" #x8b81 "glGetShaderInfoLog")
    shader))

(defun link-in-opengl (compiled)
  "Signals an error with Mesa's complaint. A lone stage is only compiled."
  (use-context (getf (program-interface compiled) :target))
  (let ((program (gl "glCreateProgram"))
        (stages (program-stages compiled)))
    (dolist (stage stages)
      (gl "glAttachShader" program (compile-stage compiled stage)))
    (when (or (member :fragment (rest stages)) (member :compute stages))
      (gl "glLinkProgram" program)
      (check-status program "glGetProgramiv" #x8b82 "glGetProgramInfoLog"))
    program))
