;;;; Shaders that use every built-in and every stage. They are compiled, and never run.

(define-struct lamp (place :vec3) (power :float) (lit :bool) (steps (:array :float 2)))
(define-struct tally (total :uint) (plain :int) (bins (:array :int)))

(define-function split ((a :float))
  (values (floor a) (* a 2)))

(define-function halve ((a :float))
  (setf a (/ a 2))
  (* a (x (fragment-coord))))

(define-shader control-forms :fragment ((uv :vec2) (n :int))
  (let* ((a (x uv)) (b (y uv)) (v (vector a b 1.0)))
    (unless (and (> a 0) (or (< b 1) (not (eql (eql n 2) (> b 0))))) (decf a))
    (when (zerop n) (psetf a b b a) (rotatef a (aref v n)))
    (setq b (case n ((1 2) 1.0) (3 (halve a)) (otherwise (prog1 b (incf b)))))
    (block outer
      (dotimes (i n)
        (do ((j 0 (1+ j))) ((> j i))
          (do* ((k j (1- k))) ((minusp k))
            (cond ((= k 7) (return-from outer)) ((= k 5) (return)) (t (incf a)))))))
    (loop (if (> (incf a) 9) (return) (progn (incf b))))
    (flet ((twice (f) (funcall f (funcall f a))))
      (labels ((next (c) (+ c 1)))
        (macrolet ((both (c) `(vec2 ,c ,c)))
          (symbol-macrolet ((third (aref v 2)))
            (multiple-value-bind (whole double) (split third)
              (locally (vec4 (both (twice #'next)) (twice (lambda (c) (* c whole double)))
                             (+ (the :float (nth-value 1 (floor a))) (length v)))))))))))

(defmacro every-number-operation ()
  '(progn
    (setf out (+ (- a) (* a b) (/ a b) (min a b) (max a b) (abs a) (signum a) (sqrt a)
                 (exp a) (log a) (log a b) (expt a b) (expt a i) (expt a 3) (sin a) (cos a)
                 (tan a) (asin a) (acos a) (atan a) (atan a b) (sinh a) (cosh a) (tanh a)
                 (ffloor a) (fceiling a b) (ftruncate a) (fround a) (mod a b) (rem a b)
                 (float i) (float u) (norm a) (normalize a) (distance a b) (dot a b)
                 (mix a b 0.5) (mix a b a) (clamp a 0 b)
                 (saturate (print a)) (step a b) (smoothstep 0 a b) (fract a) (inverse-sqrt a)
                 (bits-float u) (select (< a b) a b) (select (not (>= i u)) a b)
                 (select (any (/= i j)) a b) (select (all (<= a b)) a b)))
    (setf whole (+ (floor a) (ceiling i j) (truncate i j) (round i j) (mod i j) (rem i j)
                   (int a) (int u) (abs i) (signum i) (clamp i 0 j) (logand i j (logior i j))
                   (logxor i (lognot j)) (logcount i) (ash i j) (ash i -2) (- u)
                   (select (evenp i) i j) (select (oddp u) i j) (select (plusp a) i j)
                   (select (< i j 5) i j)))
    (setf bits (+ (floor u w) (mod u w) (uint a) (uint i) (abs u) (signum u) (logcount u)
                  (ash u 3) (ash u i) (float-bits a) (min u w) (select (/= u w 3) u w)))))

(define-shader scalars (:compute :workgroup-size (1))
    (&uniform (a :float) (b :float) (i :int) (j :int) (u :uint) (w :uint)
              (out :float :storage :read-write) (whole :int :storage :read-write)
              (bits :uint :storage :read-write))
  (every-number-operation))

(define-shader vectors (:compute :workgroup-size (1))
    (&uniform (a :vec3) (b :vec3) (i :ivec3) (j :ivec3) (u :uvec3) (w :uvec3)
              (out :vec3 :storage :read-write) (whole :ivec3 :storage :read-write)
              (bits :uvec3 :storage :read-write))
  (every-number-operation))

(define-shader matrices-and-packing :fragment
    ((v :vec4) &uniform (m2 :mat2) (m3 :mat3) (m4 :mat4) (m23 :mat2x3) (bits :uint))
  (let ((p (swizzle v :xyz)) (q (swizzle v :wx)))
    (setf (swizzle p :zx) (* (inverse m2) q))
    (vec4 (+ (reflect p p) (refract p p 0.5)
             (cross p (* p (transpose (inverse m3)))) (* m23 q) (aref (+ m3 (* (mat3 m4) 2.0) (- m3)) 1))
          (+ (determinant (inverse m4)) (z v) (w (* (mat4 1.0) v))
             (pack-unorm4x8 (unpack-snorm4x8 bits)) (pack-snorm4x8 (unpack-unorm4x8 bits))
             (pack-unorm2x16 (unpack-snorm2x16 bits)) (pack-snorm2x16 (unpack-half2x16 bits))
             (pack-half2x16 (unpack-unorm2x16 bits))))))

(define-shader odd-shapes :fragment ((v :vec4))
  (let ((wide (* (mat4x2 (x v)) (mat3x4 (y v)) (mat3x3 (z v))))
        (tall (* (mat4x3 (x v)) (mat4x4 v v v v) (mat2x4 v v) (mat2x2 (w v)) (mat3x2 1.0))))
    (select (bvec4 (> (aref wide 0) (uvec2 1)) t nil) (vec4 (aref tall 1) 1) (vec4 (ivec4 2)))))

(define-shader comparisons-as-arguments :fragment ((v :vec4) (n :int))
  (vec4 (select (bvec2 (< (x v) (y v)) (> (z v) (w v))) (vec2 1) (vec2 0))
        (select (select (> n 2) (> n (ash n -1)) (< n 9)) 1.0 0.0)
        (select (any (bvec2 (and (> n 0) (< n 4)) (> n 7))) 1.0 0.0)))

(define-shader constants-out-of-range :fragment (&uniform (gain :float :constant 1e30))
  (+ (vec4 (* 1e30 1e30) (/ 1.0 0.0) (sqrt -1.0) (log 0.0))
     (vec4 (acos 2.0) (exp 1000.0) (+ 2147483647 1) (* gain gain))
     (vec4 (normalize (vec2 0.0)) (bits-float #x7f800000) (* (* 1e15 1e15) (* 1e15 1e15)))
     (vec4 (uint -1) (int 1e20) (pack-half2x16 (vec2 1e10)) (ash 1 31))
     (* (inverse (mat4 0.0)) (vec4 (inverse-sqrt 0.0) (expt 0.0 -1.5) (/ (sin 0.0)) (dfdx 1.0)))))

(define-shader derivatives :fragment ((uv :vec2))
  (when (front-facing-p) (discard))
  (values (vec4 (+ (dfdx uv) (dfdy uv) (fwidth uv) (dfdx-fine uv) (dfdy-fine uv) (fwidth-fine uv))
                (+ (dfdx-coarse uv) (dfdy-coarse uv) (fwidth-coarse uv)))
          (ivec2 (primitive-id))
          :depth (x uv)))

(define-shader relaxed :fragment ((uv :vec2))
  (if (> (x uv) 0.5)
      (locally (declare (derivative-uniformity :off) (subgroup-uniformity :info))
        (vec4 (dfdx uv) (subgroup-add uv)))
      (vec4 0)))

(define-shader textures :fragment
    ((p :vec3) (n :int)
     &uniform (flat :sampler2d) (layers :sampler2d-array) (volume :sampler3d) (sky :sampler-cube)
     (shadow :sampler2d-shadow))
  (let ((uv (swizzle p :xy)))
    (+ (sample flat uv) (sample flat uv :bias 1.0 :offset (ivec2 1 -1)) (sample flat uv :level 2)
       (sample flat uv :ddx uv :ddy uv :offset (ivec2 2)) (sample flat uv :level 1 :offset (ivec2 1))
       (sample layers (* p 2)) (sample layers p :ddx uv :ddy uv) (sample layers (vec3 0.5) :level 0)
       (sample volume p :offset (ivec3 1)) (sample sky p :bias 0.5) (sample sky p :ddx p :ddy p)
       (sample shadow uv :compare (z p)) (sample shadow uv :compare 0.5 :level 0 :offset (ivec2 1))
       (fetch flat (ivec2 n)) (fetch layers (ivec3 n) :level n) (fetch volume (ivec3 1))
       (gather flat uv) (gather layers p :component 2 :offset (ivec2 1)) (gather sky p :component 1)
       (gather shadow uv :compare 0.5) (gather shadow uv :compare 0.5 :offset (ivec2 1))
       (vec4 (+ (texture-size flat) (texture-size sky :level n) (texture-size shadow)) 0 0)
       (vec4 (+ (texture-size layers) (texture-size volume)) (texture-levels flat)))))

(define-shader images (:compute :workgroup-size (8 8))
    (&uniform (in :image2d :format :rgba8 :access :read) (out :image2d :format :rgba16f :access :write)
              (stack :image2d-array :format :r32f :access :read-write)
              (cells :image3d :format :rgba32ui :access :write) (picture :sampler2d))
  (let ((id (global-invocation-id)))
    (image-store out (image-size in) (+ (image-load in (swizzle id :xy)) (sample picture (vec2 0.5))))
    (image-store stack (+ id 1) (image-load stack (image-size stack)))
    (barrier)
    (image-store cells (image-size cells) (uvec4 1))))

(define-function group-sum (&shared (sum :int))
  (when (< (x (workgroup-id)) (x (workgroup-count)))
    (barrier))
  (atomic-incf sum (local-invocation-index)))

(define-shader memory (:compute :workgroup-size (4 2 2))
    (&uniform (tally tally :storage :read-write) (lamps (:array lamp) :storage :read-write)
              (sun lamp) (flags :bvec3) (scale :float :push t) (rounds :int :constant 3)
              (fast :bool :constant t)
     &shared (sum :int) (best lamp) (corner :vec3) (tile (:array (:array :uint 4) 2)))
  (let ((i (x (local-invocation-id))))
    (setf (aref lamps i) sun (lamp-lit (aref lamps 0)) (and fast (aref flags i)) best sun)
    (incf (tally-plain tally) (+ (group-sum) (length lamps) (length (tally-bins tally))))
    (incf (tally-total tally))
    (atomic-decf (tally-total tally) rounds)
    (setf sum (+ (atomic-min (aref (tally-bins tally) i) 1) (atomic-max sum 2) (atomic-logand sum 3)
                 (atomic-logior sum 4) (atomic-logxor sum 5) (atomic-exchange sum 6)))
    (atomic-compare-exchange (aref (aref tile 1) i) (* i 2) 7)
    (when (and (lamp-lit (workgroup-uniform-load best)) (> (workgroup-uniform-load (y corner)) scale))
      (dotimes (k (workgroup-uniform-load sum))
        (barrier)))))

(define-shader subgroups (:compute :workgroup-size (32))
    (&uniform (out (:array :int) :storage :read-write))
  (let ((i (subgroup-invocation-id)))
    (subgroup-add i)
    (setf (aref out i)
          (+ (subgroup-size) (select (subgroup-elect) 1 0) (select (subgroup-all (> i 0)) 1 0)
             (select (subgroup-any (> i 0)) 1 0) (int (x (subgroup-ballot (> i 2))))
             (subgroup-broadcast-first i) (subgroup-mul i) (subgroup-min i) (subgroup-max i)
             (subgroup-logand i) (subgroup-logior i) (subgroup-logxor i) (subgroup-inclusive-add i)
             (subgroup-inclusive-mul i) (subgroup-exclusive-add i) (subgroup-exclusive-mul i)
             (subgroup-shuffle i (1+ i)) (subgroup-shuffle i 200) (subgroup-shuffle-xor i 1)
             (subgroup-shuffle-up i 1) (subgroup-shuffle-down i 2)))))

(define-shader vulkan-only :fragment
    ((uv :vec2) &uniform (picture :sampler2d) (shadow :sampler2d-shadow)
     (counts :image2d :format :r32i :access :read-write))
  (atomic-compare-exchange (image-load counts (ivec2 1)) 0 (atomic-incf (image-load counts (ivec2 0))))
  (vec4 (texture-query-lod picture uv) (sample shadow uv :compare 0.5 :ddx uv :ddy uv)
        (+ (sample shadow uv :compare 0.5 :bias 1.0) (sample shadow uv :compare 0.5 :level 1.0))))

;;; Stages

(define-shader clipped :vertex ((place :vec4))
  (values place :clip-distances (vector (x place) (y place))))

(define-shader per-sample :fragment ()
  (vec4 (sample-index)))

(define-shader sprite :vertex ((place :vec4))
  (values place :point-size 8.0 :target-layer (uint (draw-index))))

(define-shader sprite-face (:fragment :early-tests t) ()
  (vec4 (point-coord) (if (helper-invocation-p) 0 1) 1))

(define-shader corner :vertex ((place :vec3) (model :mat4) &uniform (picture :sampler2d) (early :bool))
  (when early
    (return-from corner (values (vec4 0) :frame (mat3 1.0) :weights (vector 0.0 1.0) :layer 0)))
  (values (* model (vec4 place 1))
          :frame (mat3 model)
          :weights (vector (x (sample picture (vec2 0.5))) (float (vertex-index)))
          :layer (instance-index)))

(define-shader paint :fragment
    ((frame :mat3) (weights (:array :float 2) :interpolation :no-perspective) (layer :int)
     &uniform (tint :vec4))
  (* tint (vec4 (aref frame layer) (aref weights layer))))

(define-program two-stages :vertex corner :fragment paint)

(define-shader control (:tessellation-control :patch-size 3 :vertices 3)
    ((weights (:array (:array :float 2) 3)) (frame (:array :mat3 3)))
  (set-tessellation-levels (vec4 (+ 2.0 (primitive-id))) (vec2 2))
  (values (input-position (invocation-id))
          :weights (aref weights (invocation-id)) :frame (aref frame 0)))

(define-shader evaluate (:tessellation-evaluation :domain :triangles :spacing :fractional-odd :winding :cw)
    ((weights (:array (:array :float 2) 3)) (frame (:array :mat3 3)))
  (values (* (input-position 1) (x (tessellation-coord)))
          :weights (aref weights 2) :frame (aref frame 1)))

(define-shader strip (:geometry :input :triangles :output :triangle-strip :max-vertices 3)
    ((weights (:array (:array :float 2) 3)) (frame (:array :mat3 3)))
  (dotimes (i 3)
    (emit-vertex (input-position i) :frame (aref frame i) :weights (aref weights i)
                                    :layer (+ (primitive-id) (invocation-id))))
  (end-primitive))

(define-program every-stage
  :vertex corner :tessellation-control control :tessellation-evaluation evaluate :geometry strip
  :fragment paint)

;;; Names and comments that the targets would trip over

(define-struct emit-vertex (length :float) (self :float) (a-b :float) (a_b :float) (|2| :float))
(define-struct uniforms (outputs :float))

(define-function texture ((main :float) (gl-position :float) &uniform (uniforms uniforms))
  "Ends */ a comment, /* opens one, and ends in a backslash \\
#error on a line of its own, and another backslash \\"
  (let ((gl (* main main)) (__ 1.0) (λ 2.0) (input 3.0) (vec3 4.0) (f32 5.0) (tmp 6.0) (* 7.0))
    (let ((gl (+ gl __)) (min (min λ input)) (max (make-emit-vertex :length vec3 :self f32)))
      (+ gl min tmp * gl-position (max (emit-vertex-length max) (uniforms-outputs uniforms))))))

(define-shader names :fragment ((fragment-coord :float) (out-color :float) &uniform (texture :sampler2d))
  (* (sample texture (vec2 out-color)) (texture fragment-coord (x (fragment-coord)))))

(define-shader more-textures :fragment
    ((uv :vec2) (ray :vec3)
     &uniform (ids :usampler2d) (offsets :isampler2d-array) (samples :sampler2d-ms)
     (probes :sampler-cube-array) (cascades :sampler2d-array-shadow) (lamp :sampler-cube-shadow))
  (let ((texel (ivec2 (* uv (texture-size samples)))))
    (+ (vec4 (fetch ids texel)) (vec4 (gather offsets ray :component 1))
       (fetch samples texel :sample 3)
       (sample probes (vec4 ray 1)) (sample probes (vec4 ray 1) :ddx ray :ddy ray)
       (vec4 (texture-size probes) (texture-levels probes))
       (sample cascades ray :compare 0.5) (sample cascades ray :compare 0.5 :level 0 :offset (ivec2 1))
       (gather cascades ray :compare 0.5)
       (sample lamp ray :compare 0.5) (sample lamp ray :compare 0.5 :level 0))))

(define-function read-through ((picture :texture2d) (how :sampler) (uv :vec2))
  (sample picture uv :sampler how))

(define-shader separate-samplers :fragment
    ((uv :vec2) (ray :vec3)
     &uniform (picture :texture2d) (sky :texture-cube) (depths :texture2d-shadow) (ids :utexture2d)
     (smooth :sampler) (blocky :sampler :set 1 :binding 3) (nearer :sampler-shadow))
  (+ (read-through picture smooth uv) (read-through picture blocky uv)
     (gather picture uv :sampler smooth) (sample sky ray :sampler smooth :level 1)
     (fetch picture (texture-size picture :level 1)) (vec4 (fetch ids (ivec2 uv)))
     (sample depths uv :sampler nearer :compare 0.5)))

;;; Lambda lists, enums, shader variables and the prelude

(define-enum finish :matte :metal :glass)
(define-struct surface (depth :float :default 100) (finish finish))
(define-shader-variable *visits* 0)

(define-function keep-nearer ((best surface :in-out t) (depth :float) &key (finish :metal))
  (incf *visits*)
  (with-slots ((nearest depth)) best
    (when (< depth nearest)
      (setf nearest depth (slot-value best 'finish) finish))))

(define-function shine-of (value)
  (etypecase value
    (surface (with-accessors ((finish surface-finish)) value
               (ecase finish (:matte 0.0) ((:metal :glass) 1.0))))
    (float (typecase value (integer 0) (t value)))))

(define-shader lisp-forms :fragment ((v :vec4) (n :int) &uniform (taps (:array :float 6)))
  (let ((best (make-surface)) (weights (make-array 6 :initial-element 0.5)) whole part)
    (dolist (depth (list (x v) (y v)))
      (keep-nearer best depth))
    (multiple-value-setq (whole part) (multiple-value-prog1 (floor (z v)) (psetq n (1+ n))))
    (fill weights part :start 4)
    (map-into weights #'* weights (reverse (copy-seq taps)))
    (loop for weight across weights and before = 0.0 then weight
          do (when (eq (surface-finish best) :glass) (loop-finish))
             (shiftf (elt weights 0) (svref weights 1) before))
    (destructuring-bind (r g b) (xyz v)
      (vec4 (prog2 r (reduce #'+ (map 'vector #'identity (subseq weights 1 3))) g)
            (+ (count 1.0 taps) (count-if #'plusp (xy v)) (count-if-not #'zerop (xy v)) whole *visits*)
            (if (or (every #'plusp taps) (some #'nan-p (xy v)) (notany #'infinite-p (xy v))
                    (notevery #'< (xy v) (zw v)) (null (typep b 'float)))
                (shine-of best)
                (apply #'shine-of (list (coerce n 'float))))
            (multiple-value-call #'+ (floor b)
              (if (and (numberp n) (integerp n) (floatp b) (vectorp v) (functionp #'+)) 1 0))))))

(define-shader lisp-numbers :fragment ((v :vec4) (n :int) (m :int))
  (let ((bits (byte 3 n)))
    (setf (ldb (byte 4 8) m) (gcd n (lcm m 6)))
    (vec4 (* (outer-product (xy v) (zw v)) (face-forward (xy v) (zw v)))
          (+ (asinh (x v)) (acosh (y v)) (atanh (z v)) (radians (degrees (w v))) (exp2 (log2 (x v))))
          (+ (isqrt n) (integer-length n) (dpb n bits m) (deposit-field n bits (mask-field bits m))
             (byte-size bits) (byte-position bits)
             (lognand n (lognor m (logandc1 n (logandc2 m (logorc1 n (logorc2 m (logeqv n m)))))))
             (if (or (logtest n m) (logbitp 3 n) (ldb-test bits m)) 1 0)))))

(define-shader late-operations :fragment ((v :vec4) (n :int))
  (flet ((f (p) (fma p p v)))
    (+ (derivative #'f v v) (aref (jacobian #'f v) 0) (gradient #'norm v) (bit-reverse n)
       (if (key-down-p :w) 1 0))))
