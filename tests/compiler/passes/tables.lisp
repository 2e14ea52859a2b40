;;;; A large constant that is indexed at run time reads the same from a uniform as Lisp reads it.

(load (project-file "tests/support/language.lisp"))

(defun table (size function)
  (coerce (loop for i below size collect (funcall function i)) 'vector))

(defun table-blocks (program)
  (loop for uniform in (getf (program-interface (clsl::program-variant (compile-program program) '(:cpu t)))
                             :uniforms)
        when (search "clsl tables" (string (getf uniform :name))) collect (getf uniform :size)))

(defun check-table (form type expected blocks)
  "FORM gives the EXPECTED values for A from 0 up, with uniforms of so many bytes as BLOCKS."
  (let ((results (make-buffer `(:array ,type) (length expected))))
    (eval `(define-shader reader (:compute :workgroup-size (1))
               (&uniform (results (:array ,type) :storage :read-write))
             (let ((a (x (workgroup-id))))
               (setf (aref results a) ,form))))
    (check-equal (list form blocks) (list form (table-blocks 'reader)))
    (check-both-routes form (lambda ()
                              (dispatch 'reader (length expected) :uniforms (list :results results))
                              (disagreement expected (buffer-contents results) 0)))))

(defparameter *integers* (table 1025 (lambda (i) (- (mod (* i 37) 256) 100))))
(defparameter *floats* (table 50 (lambda (i) (* i -0.25))))
(defparameter *points* (table 20 (lambda (i) (vector (* 1.0 i) -0.5 (* 2.0 i)))))
(defparameter *rows* (table 7 (lambda (row) (table 9 (lambda (column) (+ (* 100 row) column))))))
(define-shader-constant integers #.*integers*)
(define-shader-constant floats #.*floats*)
(define-shader-constant points (vector . #.(map 'list (lambda (point) `(vec3 ,@(coerce point 'list))) *points*)))
(define-shader-constant rows #.*rows*)

(check-table '(aref integers a) :int *integers* '(4112))
(check-table '(aref floats a) :float *floats* '(208))
(check-table '(aref points a) :vec3 *points* '(240))
(check-table '(z (aref points a)) :float (table 20 (lambda (i) (* 2.0 i))) '(240))
(check-table '(aref (aref rows (floor a 9)) (mod a 9)) :int (apply #'concatenate 'vector (coerce *rows* 'list)) '(256))
(check-table '(let ((row (aref rows a))) (aref row (1+ a))) :int (table 7 (lambda (i) (1+ (* 101 i)))) '(256))
(check-table '(aref #.(table 40 #'evenp) a) :bool (table 40 #'evenp) '(160))

;; An index past the end reads the last entry, and never the next table.
(check-table '(+ (aref floats (+ a 48)) (aref integers a)) :float
             (table 4 (lambda (i) (+ (aref *floats* (min 49 (+ i 48))) (aref *integers* i))))
             '(4304))

;; Uses of one table share it, through variables and parameters.
(define-function entry (table (i :int)) (aref table i))
(check-table '(let ((same integers)) (+ (aref same a) (entry integers a) (entry same a))) :int
             (table 9 (lambda (i) (* 3 (aref *integers* i)))) '(4112))

(define-enum side :left :middle :right)
(define-struct wall (side side) (turn :mat2) (height :uint))
(check-table `(let ((wall (aref (vector ,@(loop for i below 9
                                                collect `(make-wall :side ,(nth (mod i 3) '(:left :middle :right))
                                                                    :turn (mat2 1 2 ,i 4) :height ,(* 10 i))))
                                a)))
                (+ (if (eq (wall-side wall) :right) 1000 0) (x (aref (wall-turn wall) 1)) (wall-height wall)))
             :float (table 9 (lambda (i) (+ (if (= 2 (mod i 3)) 1000 0) (* 11.0 i)))) '(224))

;; Two that would overflow the largest uniform have one each.
(check-table '(+ (aref #.(table 9000 #'isqrt) (* a a 100)) (aref #.(table 9000 #'logcount) (- 8191 a))) :int
             (table 10 (lambda (i) (+ (* 10 i) (logcount (- 8191 i))))) '(36000 36000))

;;; These stay in the code: a small one, one that is assigned, and a parameter that is given two.

(check-table '(aref #(5 6 7) a) :int #(5 6 7) '())
(check-table '(let ((copy floats)) (setf (aref copy 1) 9.0) (aref copy a)) :float #(-0.0 9.0 -0.5) '())
(check-table '(+ (entry floats a) (entry #.(table 50 #'float) a)) :float #(0.0 0.75 1.5) '())

;;; An edit of a table's entries is an edit of numbers.

(defun live-code (entries)
  (eval `(define-shader ramp :fragment ((uv :vec2)) (vec4 (aref ,entries (floor (* 50 (x uv)))))))
  (program-code (clsl::live-variant (compile-program 'ramp)) :fragment))

(check (equalp (live-code *floats*) (live-code (reverse *floats*))))
(check-near (aref *floats* 46) (aref (pixel (render 'ramp :width 50 :height 1 :format :rgba32f) 3 0) 0))
