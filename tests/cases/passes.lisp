;;;; (name options definition...) for each pass: the least shader S that shows what it does.

(far-exits ()
  (define-shader s :fragment ((p :float))
    (vec4 (block found
            (dotimes (i 4)
              (dotimes (k 4)
                (when (> (* i k) p) (return-from found 1.0))))
            0.0))))

(live-literals (:live t)
  (define-function halved ((v :float)) (* v 0.5))
  (define-shader s :fragment ((p :float))
    (dotimes (i 3) (setf p (halved p)))
    (* p (vec4 0.25))))

(prints (:prints t)
  (define-shader s (:compute :workgroup-size (1)) ()
    (print (workgroup-count))))

(nans (:prints t :nans t)
  (define-shader s :fragment ((p :float))
    (when (< p 0) (discard))
    (vec4 1)))

(watch (:watched p)
  (define-shader s :fragment ((p :float) (q :float))
    (vec4 (if (and (> q 0) (> p 0)) 1 0))))

(divergence (:divergence t :tints t)
  (define-shader s :fragment ((p :float))
    (declare (derivative-uniformity :off))
    (when (< p 0) (return-from s (vec4 0)))
    (vec4 (fwidth p))))

(gradient ()
  (define-function falloff ((p :vec2) (size :float)) (/ (norm p) size))
  (define-shader s :fragment ((uv :vec2))
    (vec4 (gradient (lambda (p) (falloff p 2)) uv) 0 1)))

(analytic ()
  (define-shader s :fragment ((at :vec2) &uniform (height :sampler2d))
    (declare (derivatives :analytic))
    (loop while (< (x (sample height at)) 0.5) do (setf at (sin at)))
    (vec4 at 0 1)))

(discards (:version 10)
 (define-shader s :fragment ((uv :vec2) &uniform (count :uint :storage :read-write))
   (when (< (x uv) 0.5) (discard))
   (vec4 (atomic-incf count 1) (dfdx uv) 1)))

(shared-and-lengths (:target :msl)
 (define-shader s (:compute :workgroup-size (4))
     (&uniform (out (:array :int) :storage :read-write) &shared (tile (:array :int 6)) (total :int))
   (setf (aref out 0) (+ total (aref tile 5)))))

(opengl (:target :glsl-es)
 (define-shader s :fragment ()
   (dfdy (fragment-coord))))

(pins (:target :hlsl)
 (define-shader s :fragment ((n :int))
   (let ((rounds n))
     (dotimes (i rounds (vec4 rounds))
       (incf rounds)))))

(helper-loops ()
  (define-shader s :fragment (&uniform (lock :int :storage :read-write))
    (loop until (zerop (atomic-exchange lock 1)))
    (vec4 1)))

(cut-loops (:cut-loops t)
  (define-shader s :fragment ()
    (vec4 1)))

(reciprocals (:cpu t)
  (define-function scaled ((a :float) (by :float)) (/ a by))
  (define-function shared ((a :float) (by :float)) (/ a by))
  (define-shader s :fragment ((uv :vec2))
    (let ((sum (/ uv 0.7)))
      (dotimes (i 4 (vec4 sum 0 1))
        (incf sum (+ (/ sum 0.3) (/ sum 49) (scaled (x sum) 0.1) (shared (y sum) 0.1) (shared 1 (x uv))))
        (locally (declare (precise))
          (setf sum (/ sum 0.9)))))))

(tables (:cpu t)
  (define-shader-constant primes
    #(2 3 5 7 11 13 17 19 23 29 31 37 41 43 47 53 59 61 67 71 73 79 83 89 97 101 103 107 109 113 127 131 137))
  (define-function prime (table (n :int)) (aref table n))
  (define-shader s :fragment ((n :int))
    (vec4 (prime primes n) (aref primes (1+ n)) (aref primes 3) 1)))

(results-and-fences (:target :wgsl)
  (define-function both ((p :float) (level :float))
    (declare (precise))
    (values (+ p 1) level))
  (define-shader s :fragment ((p :float) &uniform (level :float))
    (multiple-value-bind (varying same) (both p level)
      (vec4 (if (> same 0) (dfdx varying) 0)))))
