;;;; Arrays of textures, and the other new ways to name one. A forgotten NonUniform shows only on some
;;;; GPUs, so these look at the code.

(load (project-file "tests/support/spirv.lisp"))

(defparameter *uniforms*
  '(&uniform (four (:array :sampler2d 4)) (many (:array :sampler2d)) (plain (:array :texture2d 4))
    (samplers (:array :sampler 2)) (chosen :int) (table (:array :int) :storage :read)
    (counts (:array :image2d 2) :format :r32ui)))

(defun capabilities (code)
  (mapcar #'first (instructions code :capability)))

(defun marked-reads (code)
  "For each filtered read, whether the handle that it takes is decorated NonUniform."
  (loop for (nil nil handle) in (instructions code :sample-implicit :sample-explicit)
        collect (and (member (list handle 5300) (instructions code :decorate) :test #'equal) t)))

(defun both-routes (stage inputs &rest body)
  "The SPIR-V, once it, that from the GLSL and the optimised have been kept for validation."
  (let ((code (apply #'shader-code stage (append inputs *uniforms*) body))
        (keyword (stage-keyword stage)))
    (keep-module "direct" code)
    (dolist (route '(:through-glsl :optimize))
      (let ((other (program-code (clsl::build-with-options nil (list keyword 's) :vulkan (list route t)) keyword)))
        (keep-module route other)
        (check-equal (some #'identity (marked-reads code)) (some #'identity (marked-reads other)))))
    code))

(defun fragment-code (&rest body)
  (apply #'both-routes :fragment '((uv :vec2) (material :int)) body))

(defun marks (&rest body)
  (marked-reads (apply #'fragment-code body)))

(define-function look ((picture :sampler2d) (uv :vec2)) (sample picture uv))
(define-function look-up ((pictures (:array :sampler2d)) (i :int) (uv :vec2)) (look (aref pictures i) uv))
(define-function nth-picture ((i :int) &uniform (many (:array :sampler2d))) (aref many i))
(define-function twice ((i :int)) (* i 2))

(check-equal '(nil) (marks '(sample (aref four 2) uv)))
(check-equal '(nil) (marks '(sample (aref four chosen) uv)))
(check-equal '(nil) (marks '(sample (aref many (aref table (twice chosen))) uv)))
(check-equal '(nil) (marks '(loop for i below (length four) sum (sample (aref four i) uv))))
(check-equal '(nil) (marks '(if (> (x uv) 0.5) (sample (aref four chosen) uv :level 0) (vec4 0))))
(check-equal '(nil) (marks '(look-up four chosen uv)))
(check-equal '(t) (marks '(sample (aref four material) uv)))
(check-equal '(t) (marks '(sample (aref many (aref table (twice material))) uv)))
(check-equal '(t) (marks '(sample (aref four (if (> (x uv) 0.5) 1 2)) uv)))
(check-equal '(t) (marks '(let ((i 0)) (when (> (x uv) 0.5) (incf i)) (sample (aref four i) uv))))
(check-equal '(t) (marks '(+ (look-up many chosen uv) (look-up many material uv))))
(check-equal '(t) (marks '(sample (nth-picture material) uv)))
(check-equal '(t) (marks '(sample (block nil (let ((i (1+ material))) (return (aref four i)))) uv)))
(check-equal '(nil t) (marks '(+ (sample (aref four chosen) uv) (sample (aref four material) uv))))
(check-equal '(t t nil) (marks '(+ (sample (aref plain material) uv :sampler (aref samplers 0))
                                 (sample (aref plain 0) uv :sampler (aref samplers material))
                                 (sample (aref plain chosen) uv :sampler (aref samplers chosen)))))

;; An element is chosen when AREF is evaluated.
(check-equal '(nil) (marks '(let* ((i chosen) (picture (aref four i))) (setf i material) (sample picture uv))))

;; What is the same in a workgroup is the same for the device. A patch is only a part of a draw.
(flet ((marks-in (stage inputs index)
         (marked-reads (both-routes stage inputs
                                    (let ((read `(sample (aref four ,index) (vec2 0))))
                                      (if (consp stage)
                                          `(image-store (aref counts 0) (ivec2 0) (uvec4 ,read))
                                          read))))))
  (check-equal '(nil) (marks-in '(:compute :workgroup-size (8)) '() '(x (workgroup-id))))
  (check-equal '(t) (marks-in '(:compute :workgroup-size (8)) '() '(local-invocation-index)))
  (check-equal '(t) (marks-in :vertex '() '(instance-index))))

(define-shader corner :vertex () (vec4 0))
(define-shader by-patch (:tessellation-control :patch-size 3 :vertices 3) (&uniform (four (:array :sampler2d 4)))
  (set-tessellation-levels (vec4 1) (vec2 1))
  (sample (aref four (primitive-id)) (vec2 0)))
(define-shader between (:tessellation-evaluation :domain :triangles) () (input-position 0))
(check-equal '(t) (marked-reads (program-code (compile-program '(:vertex corner :tessellation-control by-patch
                                                                 :tessellation-evaluation between))
                                              :tessellation-control)))

;; A device is asked for no more than is needed. 29 and 31 are dynamic indices of textures and
;; images, 5307 and 5309 those that may differ, and 5302 is an array of any length.
(flet ((asked (form)
         (sort (intersection '(29 31 5307 5309) (capabilities (fragment-code form))) #'<)))
  (check-equal '() (asked '(look (aref four 1) uv)))
  (check-equal '(29) (asked '(look (aref four chosen) uv)))
  (check-equal '(29 5307) (asked '(fetch (aref four material) (texture-size (aref plain material)))))
  (check-equal '(31) (asked '(vec4 (image-load (aref counts chosen) (ivec2 uv)))))
  (check-equal '(31 5309) (asked '(vec4 (atomic-incf (image-load (aref counts material) (ivec2 uv)))))))
(check (member 5302 (capabilities (fragment-code '(sample (aref many 0) uv)))))
(check-equal '(1) (capabilities (shader-code :fragment '(&uniform (four (:array :sampler2d 4)))
                                             '(sample (aref four 3) (vec2 0)))))

;;; The interface, from Lisp and from GLSL

(defun uniform-types (program)
  (loop for uniform in (getf (program-interface (compile-program program)) :uniforms)
        collect (list (getf uniform :name) (getf uniform :type))))

(defun sorted (types)
  (sort (copy-list types) #'string< :key #'first))

(define-shader all-kinds :fragment
    ((uv :vec2) (i :int)
     &uniform (a (:array :usampler2d 3)) (b (:array :texture2d)) (c :sampler) (d :sampler2d-ms)
     (e :sampler-cube-shadow) (f :texture2d-array-shadow) (g :sampler-shadow) (h (:array :image3d 2)))
  (+ (vec4 (fetch (aref a 1) (ivec2 0))) (sample (aref b i) uv :sampler c) (fetch d (ivec2 0))
     (sample e (vec3 1) :compare 0.5) (sample f (vec3 1) :sampler g :compare 0.5)
     (image-load (aref h 0) (ivec3 0))))

(let ((types '((:a (:array :usampler2d 3)) (:b (:array :texture2d)) (:c :sampler) (:d :sampler2d-ms)
               (:e :sampler-cube-shadow) (:f :texture2d-array-shadow) (:g :sampler-shadow)
               (:h (:array :image3d 2)))))
  (check-equal types (uniform-types '(:fragment all-kinds)))
  (write-lines "all.frag" (program-code (compile-program '(:fragment all-kinds) :target :glsl) :fragment))
  (check-equal types (sorted (uniform-types '(:fragment #p"all.frag")))))

(check-signals shader-error (compile-program '(:fragment all-kinds) :target :wgsl) "arrays of textures")

;;; Mistakes

(flet ((define (form)
         (shader-code :fragment `((uv :vec2) ,@*uniforms* (lone :texture2d) (s :sampler) (ms :sampler2d-ms)
                                  (depths :texture2d-shadow))
                      form)))
  (check-signals shader-error (define '(sample four uv)) "whole of" "AREF")
  (check-signals shader-error (define '(sample (aref four 4) uv)) "from 0 to 3")
  (check-signals shader-error (define '(vec4 (length many))) "does not know")
  (check-signals shader-error (define '(sample lone uv)) "no sampler of its own" ":SAMPLER S")
  (check-signals shader-error (define '(sample (aref four 0) uv :sampler s)) "sampler of its own")
  (check-signals shader-error (define '(sample lone uv :sampler samplers)) "must be a :SAMPLER")
  (check-signals shader-error (define '(vec4 (sample depths uv :sampler s :compare 0))) ":SAMPLER-SHADOW")
  (check-signals shader-error (define '(sample ms uv)) "only FETCH")
  (check-signals shader-error (define '(fetch ms (ivec2 0) :level 1)) "takes no :LEVEL")
  (check-signals shader-error (define '(fetch lone (ivec2 0) :sample 1)) "takes no :SAMPLE")
  (check-signals shader-error (define '(sample (if (> (x uv) 0) (aref four 0) (aref four 1)) uv)) "index an array")
  (check-signals shader-error (define '(progn (setf (aref four 0) (aref four 1)) (vec4 0)))))
(check-signals shader-error (shader-code :fragment '(&uniform (a (:array (:array :sampler2d 2) 2))) '(vec4 0))
               "array of")

(check-modules)
