;;;; The value of every built-in, by both routes. Each number and boolean in a form is read from a
;;;; buffer, unless it is quoted, so that no compiler can fold a wrong instruction away.

(load (project-file "tests/support/language.lisp"))

(define-function float-operand (i &uniform (floats (:array :float) :storage :read)) (aref floats i))
(define-function int-operand (i &uniform (ints (:array :int) :storage :read)) (aref ints i))
(define-function uint-operand (i &uniform (uints (:array :uint) :storage :read)) (aref uints i))
(define-function bool-operand (i &uniform (bools (:array :bool) :storage :read)) (aref bools i))

(defvar *operands*)
(defvar *tested* '())

(defun operand (reader buffer value)
  (setf (getf *operands* buffer) (append (getf *operands* buffer) (list value)))
  `(,reader ,(1- (length (getf *operands* buffer)))))

(defun unfoldable (form)
  (typecase form
    (float (operand 'float-operand :floats form))
    ((signed-byte 32) (operand 'int-operand :ints form))
    (integer (operand 'uint-operand :uints form))
    ((eql t) (operand 'bool-operand :bools t))
    ((eql false) (operand 'bool-operand :bools nil))
    ((cons (eql quote)) (second form))
    (cons (mapcar #'unfoldable form))
    (t form)))

(defun occurs-p (name form)
  (and (consp form) (or (eq name (first form)) (some (lambda (part) (occurs-p name part)) form))))

(defun check-builtin (names form find-fault)
  "FIND-FAULT is given FORM as it reads from buffers, and those buffers as uniforms."
  (dolist (name names)
    (assert (occurs-p name form))
    (push (symbol-name name) *tested*))
  (let* ((*operands* '())
         (reading (unfoldable form))
         (uniforms *operands*))
    (check-both-routes form (lambda () (funcall find-fault reading uniforms)))))

;; A check is of the built-in at its form's head, or else of those in a list before the form.
(defmacro define-check (name (form uniforms &rest parameters) &body body)
  `(defmacro ,name (&rest arguments)
     (let ((names (if (eq (first arguments) :of) (second (shiftf arguments (cddr arguments))) (list (caar arguments)))))
       `(check-builtin ',names ',(first arguments)
                       (lambda (,',form ,',uniforms)
                         (destructuring-bind ,',parameters ',(rest arguments) ,@',body))))))

(define-check gives (form uniforms &rest values)
  (disagreement values (multiple-value-list (clsl::evaluate-on-device form uniforms))))

;;; Control and places

(gives (if (< 1 2) 3 4) 3)
(gives :of (when unless) (let ((a 0)) (when t (incf a 1)) (when false (incf a 2)) (unless t (incf a 4)) (unless false (incf a 8)) a) 9)
(gives (cond (false 1) (t 2) ('t 3)) 2)
(gives (case 3 ('1 10) ('(2 3) 20) (otherwise 30)) 20)
(gives :of (and or) (values (and t false) (and t t) (or false t) (or false false)) nil t t nil)
(gives :of (progn prog1 locally the) (values (progn 1 2) (prog1 3 4) (locally 5) (the :float 6)) 2 3 5 6.0)
(gives :of (let let*) (let ((a 1)) (values (let ((a 2) (b a)) b) (let* ((a 2) (b a)) b))) 1 2)
(gives :of (block return-from) (block b (when t (return-from b 1)) 2) 1)
(gives :of (dotimes return) (dotimes (i 9 -1) (when (> i 3) (return i))) 4)
(gives (do ((i 0 (1+ i)) (j 0 i)) ((= i 3) j)) 2)
(gives (do* ((i 0 (1+ i)) (j 0 i)) ((= i 3) j)) 3)
(gives (loop for i from 1 to 9 by 4 sum i) 15)
(gives (ecase 3 ('1 10) ('(2 3) 20)) 20)
(gives :of (loop-finish) (loop for i from 1 do (when (> i 3) (loop-finish)) sum i) 6)
(gives :of (multiple-value-call multiple-value-prog1) (multiple-value-call #'- (multiple-value-prog1 (values 5 3) 1)) 2)
(gives :of (elt svref xyz) (let ((a (vector 4 5 6))) (values (elt a 2) (svref a 0) (xyz (ivec4 1 2 3 4)))) 6 4 #(1 2 3))
(define-struct pair (left :int) (right :int))
(gives (slot-value (make-pair :left 1 :right 2) ''right) 2)
(gives :of (eq null) (values (eq 1 1) (eq 1 2) (null false) (null 1)) t nil t nil)
(gives :of (exp2 log2 fma) (values (exp2 3.0) (log2 (vec2 8.0 0.5)) (fma 2.0 3.0 4.0)) 8.0 #(3.0 -1.0) 10.0)
(gives (bit-reverse (ivec2 1 6)) #(-2147483648 1610612736))
(gives (derivative (lambda (a) (* a a)) 3.0) 6.0 9.0)
(gives (gradient (lambda (v) (* (x v) (y v))) (vec2 2.0 5.0)) #(5.0 2.0) 10.0)
(gives (jacobian (lambda (v) (* (x v) v)) (vec2 2.0 5.0)) #(#(4.0 5.0) #(0.0 2.0)) #(4.0 10.0))
(gives (print 3) 3)
(gives :of (values multiple-value-bind nth-value) (multiple-value-bind (a b) (values 1 (nth-value '1 (values 2 3))) (- a b)) -2)
(gives :of (flet labels) (labels ((f (a) (g a)) (g (a) (* a 2))) (flet ((g (a) (+ 1 (f a)))) (g 3))) 7)
(gives :of (lambda function funcall) (funcall (lambda (f) (funcall f 5 3)) #'-) 2)
(gives :of (macrolet symbol-macrolet) (macrolet ((twice (a) (list (intern "+") a a))) (symbol-macrolet ((b 4)) (twice b))) 8)
(gives :of (setf setq psetf) (let ((a 0) (b 0)) (setf a 1) (setq b 2) (psetf a b b a) (values a b)) 2 1)
(gives :of (incf decf rotatef) (let ((a 1) (b 2)) (incf a 4) (decf b 8) (rotatef a b) (values a b)) -6 5)
(gives :of (aref vector length) (let ((a (vector 4 5 6))) (values (aref a 2) (length a))) 6 3)
(gives :of (x y z w swizzle) (let ((v (ivec4 1 2 3 4))) (values (x v) (y v) (z v) (w v) (swizzle v :wxz))) 1 2 3 4 #(4 1 3))

;;; Numbers, of which Lisp is the judge: each operand list as scalars, and then as vectors.

(defun vector-of (number)
  `(,(etypecase number (float 'vec2) ((signed-byte 32) 'ivec2) (integer 'uvec2)) ,number))

(defun check-numeric (name operand-lists)
  (flet ((as-32-bits (value operands)
           (if (and (integerp value) (notevery (lambda (n) (typep n '(signed-byte 32))) operands) (notany #'floatp operands))
               (ldb (byte 32 0) value)
               value)))
    (check-builtin (list name)
                   `(values ,@(loop for operands in operand-lists
                                    collect `(,name ,@operands) collect `(,name ,@(mapcar #'vector-of operands))))
                   (lambda (form uniforms)
                     (disagreement (loop for operands in operand-lists
                                         for value = (as-32-bits (apply name operands) operands)
                                         collect value collect (vector value value))
                                   (multiple-value-list (clsl::evaluate-on-device form uniforms)))))))

(loop for (names . operand-lists)
        in '(((+ - * / min max floor ceiling truncate round mod rem) (-7.5 2.0) (7.0 4.0) (-7 2) (7 -4) (4000000000 7))
             ((= /= < <= > >=) (-1.5 2.0) (2.0 2.0) (3.0 2.0) (-1 2) (2 2) (3 2) (4000000000 2) (2 4000000000) (4000000000 4000000000))
             ((1+ 1- abs signum zerop plusp minusp float) (-2.5) (0.0) (0.5) (-3) (0) (4000000000))
             ((ffloor fceiling ftruncate fround) (-2.5) (-1.75) (1.25) (3.5) (7.0 2.0))
             ((sqrt exp log sin cos tan asin acos atan sinh cosh tanh) (0.3) (0.8))
             ((log expt atan) (3.0 1.5) (0.5 2.5))
             ((evenp oddp lognot logcount) (-6) (7) (4000000001))
             ((logand logior logxor) (12 -6) (4000000000 1023))
             ((ash) (-9 -1) (3 4) (4000000000 -3)))
      do (dolist (name names) (check-numeric name operand-lists)))

(gives :of (eql not) (values (eql 1 1) (eql 1 2) (eql t false) (eql false false) (not t) (not (bvec2 t false))) t nil nil t nil #(nil t))
(gives :of (int uint) (values (int -2.7) (int 4294967295) (int (vec2 1e20 3.9)) (uint 3e9) (uint -1) (uint -1.0)) -2 -1 #(2147483647 3) 3000000000 4294967295 0)

;;; Vectors and matrices

(gives (vec4 1 (vec2 2.0 3) 4000000000) #(1.0 2.0 3.0 4e9))
(gives :of (mat4) (* (mat4 (mat2 1 2 3 4)) (vec4 1 10 5 6)) #(31.0 42.0 5.0 6.0))
(gives :of (norm distance) (values (norm (vec3 2 3 6)) (norm -2.0) (distance (vec2 1 1) (vec2 4 5))) 7.0 2.0 5.0)
(gives (normalize (vec2 3 -4)) #(0.6 -0.8))
(gives :of (dot) (values (dot (vec3 1 2 3) (vec3 4 5 6)) (dot (ivec2 1 2) (ivec2 3 -4))) 32.0 -5)
(gives (cross (vec3 1 2 3) (vec3 4 5 7)) #(-1.0 5.0 -3.0))
(gives (reflect (vec2 1 -2) (vec2 0 1)) #(1.0 2.0))
(gives :of (refract) (values (refract (vec2 0.8 -0.6) (vec2 0 1) 0.75) (refract (vec2 0.8 -0.6) (vec2 0 1) 1.5)) #(0.6 -0.8) #(0.0 0.0))
(gives (transpose (mat2x3 1 2 3 4 5 6)) #(#(1.0 4.0) #(2.0 5.0) #(3.0 6.0)))
(gives (determinant (mat3 2 0 1 1 3 0 0 1 4)) 25.0)
(gives (inverse (mat2 4 2 7 6)) #(#(0.6 -0.2) #(-0.7 0.4)))

(gives (mix (vec2 0 10) 20 (vec2 0.25 1.5)) #(5.0 25.0))
(gives :of (clamp) (values (clamp (vec3 -1 0.5 3) 0 2) (clamp -4 '-2 '2) (clamp 2.5 '0 '1) (clamp 4000000000 '1 '9)) #(0.0 0.5 2.0) -2 1.0 9)
(gives (saturate (vec3 -1 0.5 3)) #(0.0 0.5 1.0))
(gives (step 1 (vec3 0 1 2)) #(0.0 1.0 1.0))
(gives (smoothstep 1 5 (vec3 0 2 6)) #(0.0 0.15625 1.0))
(gives (fract (vec2 1.25 -1.25)) #(0.25 0.75))
(gives (inverse-sqrt 16) 0.25)
(gives :of (any all) (values (any (bvec2 t false)) (any (bvec2 false)) (all (bvec2 t false)) (all (bvec2 t))) t nil nil t)
(gives :of (select) (values (select t 1 2) (select false (vec2 1) (vec2 2)) (select (bvec2 false t) (ivec2 1 2) (ivec2 3 4))) 1 #(2.0 2.0) #(3 2))

(gives (float-bits (vec2 1 -2)) #(#x3F800000 #xC0000000))
(gives (bits-float #xC0200000) -2.5)
(gives (pack-unorm4x8 (vec4 0.2 -1 0.4 2)) #xFF660033)
(gives (pack-snorm4x8 (vec4 1 0 0.252 -1)) #x8120007F)
(gives (pack-unorm2x16 (vec2 0.2 1)) #xFFFF3333)
(gives (pack-snorm2x16 (vec2 1 -1)) #x80017FFF)
(gives (pack-half2x16 (vec2 1 -2)) #xC0003C00)
(gives (unpack-unorm4x8 #xFF660033) #(0.2 0.0 0.4 1.0))
(gives (unpack-snorm4x8 #x8120007F) #(1.0 0.0 0.252 -1.0))
(gives (unpack-unorm2x16 #xFFFF3333) #(0.2 1.0))
(gives (unpack-snorm2x16 #x80017FFF) #(1.0 -1.0))
(gives (unpack-half2x16 #xC0003C00) #(1.0 -2.0))

;;; Fragments. The form's value is read where X and Y are both 1.5. That quad is off the picture's
;;; diagonals, along which lavapipe has helper invocations that read zeros from storage buffers.

(defun grid (size &rest options)
  (apply #'make-texture size size (lambda (column row) (vector column row (+ column (* 4 row)) 1))
         (append options '(:format :rgba16f))))

(define-check shades (form uniforms &rest choices)
  (quietly `(define-shader shading :fragment
                (&uniform (grid :sampler2d) (depths :sampler2d-shadow) (image :image2d :format :rgba32f :access :read))
              (let ((x (- (x (fragment-coord)) 4)) (y (y (fragment-coord))))
                (vec4 ,form))))
  (let ((got (pixel (render 'shading :width 8 :height 8 :format :rgba32f :clear #(9 9 9 9)
                                     :uniforms (list* :grid (grid 4) :image (grid 3 :format :rgba32f)
                                                      :depths (make-texture 1 1 (constantly 0.5) :format :depth32f)
                                                      uniforms))
                    5 1)))
    ;; Levels of detail and filter weights may have as few as four bits after the point.
    (unless (some (lambda (choice) (clsl-test::same-p choice got 1/16)) choices)
      (format nil "gave ~s, not ~{~s~^ or ~}" got choices))))

;; Over the quad, F changes by 2 and 4 along its rows, and by 3 and 5 down its columns. Which of
;; them a coarse derivative takes is the device's choice.
(defmacro f () '(+ x (* 2 y) (* 2 x y)))
(shades :of (dfdx-fine dfdy-fine fwidth-fine) (vec4 (dfdx-fine (f)) (dfdy-fine (f)) (fwidth-fine (- (f))) 0) #(4 5 9 0))
(shades :of (dfdx dfdy fwidth) (let ((v (- (* 3 x) (* 5 y)))) (vec4 (dfdx v) (dfdy v) (fwidth v) 0)) #(3 -5 8 0))
(shades :of (dfdx-coarse dfdy-coarse fwidth-coarse) (vec4 (dfdx-coarse (f)) (dfdy-coarse (f)) (fwidth-coarse (- (f))) 0)
        #(2 3 5 0) #(4 3 7 0) #(2 5 7 0) #(4 5 9 0))
(shades (fragment-coord) #(5.5 1.5 0 1))
(shades :of (helper-invocation-p sample-index key-down-p)
        (vec4 (if (helper-invocation-p) 1 2) (sample-index) (if (key-down-p :w) 3 4) 0) #(2 0 4 0))
(shades :of (discard) (if (< x 2) (discard) 1) #(9 9 9 9))

(shades (sample grid (/ (vec2 x y) 4)) #(1 1 5 1))
(shades (sample grid (vec2 0.25) :level 1) #(0.5 0.5 2.5 1))
(shades (sample grid (* 0.125 (+ 0.5 (vec2 x y))) :bias 5) #(1.5 1.5 7.5 1))
(shades (sample grid (vec2 0.375) :ddx (vec2 4 0) :ddy (vec2 0 4)) #(1.5 1.5 7.5 1))
(shades (sample grid (vec2 0.375) :level 0 :offset '(ivec2 2 -1)) #(3 0 3 1))
(shades :of (sample) (vec4 (sample depths (vec2 0.5) :compare 0.25) (sample depths (vec2 0.5) :compare 0.75) 0 0) #(1 0 0 0))
(shades (fetch grid (ivec2 3 2)) #(3 2 11 1))
(shades (fetch grid (ivec2 1 0) :level 1) #(2.5 0.5 4.5 1))
(shades (gather grid (vec2 0.5 0.25) :component '2) #(5 6 2 1))
(shades :of (texture-size texture-levels) (vec4 (texture-size grid) (x (texture-size grid :level 1)) (texture-levels grid)) #(4 4 2 3))
(shades :of (texture-query-lod) (vec4 (texture-query-lod grid (* 0.5 (vec2 x y))) (texture-query-lod grid (* 4 (vec2 x y)))) #(1 1 2 4))
(shades (image-load image (ivec2 2 1)) #(2 1 6 1))
(shades :of (image-size) (vec4 (image-size image) 0 0) #(3 3 0 0))

(define-check stores (form uniforms expected)
  (let ((image (make-texture 2 2 nil :format :rgba32f)))
    (quietly `(define-shader storing (:compute :workgroup-size (1)) (&uniform (image :image2d :format :rgba32f :access :write))
                ,form))
    (dispatch 'storing 1 :uniforms (list* :image image uniforms))
    (disagreement expected (pixel (texture-image image) 1 0))))

(stores (image-store image (ivec2 1 0) (vec4 1 2 3 4)) #(1.0 2.0 3.0 4.0))

;;; The stages before the rasteriser. Two instances of two triangles each cover the picture, and the
;;; last one drawn is seen. SHADE is handed on from stage to stage.

(defmacro corner (i) `(vec4 (if (= ,i 1) 3 -1) (if (= ,i 2) 3 -1) 0 1))

(define-check draws (form uniforms expected)
  (let ((stages (loop for (stage parameters . body) in (rest form)
                      for key = (if (consp stage) (first stage) stage)
                      for name = (intern (format nil "~a-STAGE" key))
                      do (quietly `(define-shader ,name ,stage ,parameters ,@body))
                      collect key collect name)))
    (disagreement expected (pixel (render stages :width 2 :height 2 :format :rgba32f :vertices 6 :instances 2 :uniforms uniforms)
                                  0 1))))

(draws :of (vertex-index instance-index front-facing-p)
       (stages (:vertex () (values (corner (mod (vertex-index) 3)) :shade (ivec2 (vertex-index) (instance-index))))
               (:fragment ((shade :ivec2)) (vec4 shade (if (front-facing-p) 1 0) 0)))
       #(3.0 1.0 1.0 0.0))
(draws :of (draw-index)
       (stages (:vertex () (values (corner (mod (vertex-index) 3)) :shade (+ 3 (draw-index))))
               (:fragment ((shade :int)) (vec4 (float shade))))
       #(3.0 3.0 3.0 3.0))
(define-check draws-point (form uniforms expected)
  (quietly '(define-shader one-point :vertex () (values (vec4 0 0 0 1) :point-size 2.0)))
  (quietly `(define-shader on-point :fragment () (vec4 ,form 0 1)))
  (disagreement expected (pixel (render '(:vertex one-point :fragment on-point) :width 2 :height 2 :format :rgba32f
                                        :topology :points :vertices 1 :uniforms uniforms)
                                1 0)))
(draws-point (point-coord) #(0.75 0.25 0.0 1.0))
(draws :of (front-facing-p)
       (stages (:vertex () (corner (mod (- (vertex-index)) 3))) (:fragment () (vec4 (if (front-facing-p) 1 2))))
       #(2.0 2.0 2.0 2.0))

;; Of these levels, only an inner one of 2 puts a vertex in the middle of the patch.
(draws :of (invocation-id input-position set-tessellation-levels tessellation-coord primitive-id)
       (stages (:vertex () (corner (mod (vertex-index) 3)))
               ('(:tessellation-control :patch-size 3 :vertices 3) ()
                (set-tessellation-levels (vec4 1) (vec2 2))
                (values (input-position (invocation-id)) :id (+ (invocation-id) (* 10 (primitive-id)))))
               (:tessellation-evaluation ((id '(:array :int 3)))
                (let ((at (tessellation-coord)))
                  (values (+ (* (x at) (input-position 0)) (* (y at) (input-position 1)) (* (z at) (input-position 2)))
                          :shade (vec4 (swizzle at :yz) (if (all (> at 0.1)) 1 0) (aref id 2)))))
               (:fragment ((shade :vec4)) shade))
       #(0.125 0.125 0.375 12.0))

;; Were the first strip not ended, the second would cover the picture again with another shade.
(draws :of (emit-vertex end-primitive)
       (stages (:vertex () (corner (mod (vertex-index) 3)))
               ('(:geometry :input :triangles :output :triangle-strip :max-vertices 4) ()
                (dotimes (i 3) (emit-vertex (input-position i) :shade (vec4 (primitive-id) 2 3 4)))
                (end-primitive)
                (emit-vertex (input-position 0) :shade (vec4 0)))
               (:fragment ((shade :vec4)) shade))
       #(1.0 2.0 3.0 4.0))

;;; Workgroups

(defun invocation-values (form uniforms type groups size)
  "FORM's value in each invocation, in order of workgroup and then of local index."
  (let ((results (make-buffer `(:array ,type) (* (reduce #'* groups) (reduce #'* size)))))
    (quietly `(define-shader invoked (:compute :workgroup-size ,size)
                  (&uniform (results (:array ,type) :storage :read-write) &shared (tile (:array :int 64)))
                (let ((i (local-invocation-index)))
                  (setf (aref results (+ i (* ,(reduce #'* size) (dot (workgroup-id) (ivec3 1 ,(first groups) 0))))) ,form))))
    (dispatch 'invoked groups :uniforms (list* :results results uniforms))
    (coerce (buffer-contents results) 'list)))

(define-check last-invocation-gives (form uniforms type expected)
  (disagreement expected (first (last (invocation-values form uniforms type '(2 3) '(4 3 2))))))

(last-invocation-gives (global-invocation-id) :ivec3 #(7 8 1))
(last-invocation-gives (local-invocation-id) :ivec3 #(3 2 1))
(last-invocation-gives (local-invocation-index) :int 23)
(last-invocation-gives (workgroup-id) :ivec3 #(1 2 0))
(last-invocation-gives (workgroup-count) :ivec3 #(2 3 1))
(last-invocation-gives :of (workgroup-uniform-load) (progn (setf (aref tile i) (+ i 5)) (workgroup-uniform-load (aref tile 2))) :int 7)

(define-check every-invocation-gives (form uniforms expected)
  (disagreement (make-list 128 :initial-element expected) (invocation-values form uniforms :int '(2) '(64))))

(every-invocation-gives :of (barrier) (progn (setf (aref tile i) i) (barrier) (+ i (aref tile (- 63 i)))) 63)
(every-invocation-gives :of (atomic-incf) (progn (atomic-incf (aref tile 0) 3) (barrier) (aref tile 0)) 192)

;; The old value and the new, of a signed place and of an unsigned one.
(defmacro atomically ((operator &rest operands))
  `(flet ((run (&shared (signed :int) (unsigned :uint))
            (setf signed -6 unsigned (uint -6))
            (values (,operator signed ,@operands) signed (int (,operator unsigned ,@operands)) (int unsigned))))
     (run)))

(gives :of (atomic-incf) (atomically (atomic-incf 3)) -6 -3 -6 -3)
(gives :of (atomic-decf) (atomically (atomic-decf 3)) -6 -9 -6 -9)
(gives :of (atomic-min) (atomically (atomic-min 3)) -6 -6 -6 3)
(gives :of (atomic-max) (atomically (atomic-max 3)) -6 3 -6 -6)
(gives :of (atomic-logand) (atomically (atomic-logand 3)) -6 2 -6 2)
(gives :of (atomic-logior) (atomically (atomic-logior 3)) -6 -5 -6 -5)
(gives :of (atomic-logxor) (atomically (atomic-logxor 3)) -6 -7 -6 -7)
(gives :of (atomic-exchange) (atomically (atomic-exchange 3)) -6 3 -6 3)
(gives :of (atomic-compare-exchange) (atomically (atomic-compare-exchange -6 3)) -6 3 -6 3)
(gives :of (atomic-compare-exchange) (atomically (atomic-compare-exchange 5 3)) -6 -6 -6 -6)

;;; Subgroups. The device chooses their size and members, so each invocation says where it ran: a
;;; subgroup is known by its least local index. The expected value is a Lisp form of V, the values
;;; in the subgroup by lane, of MINE and of LANE; it is NIL where Vulkan promises nothing.

(defun subgroup-fault (rows expectation)
  (loop for row in rows
        for (got mine lane subgroup) = (coerce row 'list)
        for members = (sort (remove subgroup (copy-list rows) :key (lambda (row) (aref row 3)) :test #'/=)
                            #'< :key (lambda (row) (aref row 2)))
        for expected = (funcall expectation (mapcar (lambda (row) (aref row 1)) members) mine lane)
        unless (eq row (nth lane members))
          return (format nil "numbers the lanes of ~s wrongly" members)
        when (and expected (/= got (wrap expected)))
          return (format nil "gave ~d, not ~d, in lane ~d of ~s" got expected lane members)))

(define-check in-subgroups (form uniforms value expected)
  (subgroup-fault (invocation-values `(let ((mine ,value))
                                        (ivec4 (int ,form) (int mine) (subgroup-invocation-id) (subgroup-min i)))
                                     uniforms :ivec4 '(1) '(128))
                  (quietly `(lambda (v mine lane) ,expected))))

(defmacro scattered () '(- (* 2 (mod (* i 37) 41)) 39))

(in-subgroups (subgroup-size) i (length v))
(in-subgroups (subgroup-invocation-id) i (position mine v))
(in-subgroups (subgroup-elect) i (if (= lane 0) 1 0))
(in-subgroups (subgroup-all (/= mine 3)) i (if (member 3 v) 0 1))
(in-subgroups (subgroup-any (= mine 3)) i (if (member 3 v) 1 0))
(in-subgroups :of (subgroup-ballot) (x (subgroup-ballot (< mine 0))) (scattered) (loop for a in v for bit from 0 when (< a 0) sum (ash 1 bit)))
(in-subgroups (subgroup-broadcast-first mine) (scattered) (first v))
(in-subgroups (subgroup-add mine) (scattered) (reduce #'+ v))
(in-subgroups (subgroup-add mine) (float (scattered)) (reduce #'+ v))
(in-subgroups (subgroup-mul mine) (scattered) (reduce #'* v))
(in-subgroups (subgroup-mul mine) (if (< i 5) -2.0 1.0) (reduce #'* v))
(in-subgroups (subgroup-min mine) (scattered) (reduce #'min v))
(in-subgroups (subgroup-min mine) (float (scattered)) (reduce #'min v))
(in-subgroups (subgroup-min mine) (uint (scattered)) (reduce #'min v :key (lambda (a) (ldb (byte 32 0) a))))
(in-subgroups (subgroup-max mine) (scattered) (reduce #'max v))
(in-subgroups (subgroup-max mine) (float (scattered)) (reduce #'max v))
(in-subgroups (subgroup-max mine) (uint (scattered)) (reduce #'max v :key (lambda (a) (ldb (byte 32 0) a))))
(in-subgroups (subgroup-logand mine) (scattered) (reduce #'logand v))
(in-subgroups (subgroup-logior mine) (scattered) (reduce #'logior v))
(in-subgroups (subgroup-logxor mine) (scattered) (reduce #'logxor v))
(in-subgroups (subgroup-inclusive-add mine) (scattered) (reduce #'+ v :end (1+ lane)))
(in-subgroups (subgroup-inclusive-mul mine) (scattered) (reduce #'* v :end (1+ lane)))
(in-subgroups (subgroup-exclusive-add mine) (float (scattered)) (reduce #'+ v :end lane))
(in-subgroups (subgroup-exclusive-mul mine) (scattered) (reduce #'* v :end lane))
(in-subgroups (subgroup-shuffle mine (- (subgroup-size) 1 (subgroup-invocation-id))) (scattered) (nth lane (reverse v)))
(in-subgroups (subgroup-shuffle-xor mine 3) (scattered) (nth (logxor lane 3) v))
(in-subgroups (subgroup-shuffle-up mine 2) (scattered) (and (>= lane 2) (nth (- lane 2) v)))
(in-subgroups (subgroup-shuffle-down mine 2) (scattered) (nth (+ lane 2) v))

;;; No row of the table is left out.

(check-equal '() (set-difference (mapcar #'first (clsl::%builtins)) *tested* :test #'string=))
