;;;; Programs to run by two routes, with the same made-up uniforms, and the comparison of what comes out.

(load (project-file "tests/support/corpus.lisp"))

(defconstant +side+ 48)
(defconstant +elements+ 600 "In a buffer of any length.")

;;; Values. A layout is a property list from PROGRAM-INTERFACE.

(defun scalar-of (type)
  (let ((name (string (if (consp type) (second type) type))))
    (cond ((find (char name 0) "FVM") :float) ((char= (char name 0) #\B) :bool) (t :int))))

(defun parts (layout)
  "(offset . layout) for each part of a composite."
  (destructuring-bind (&key type size stride fields element &allow-other-keys) layout
    (let* ((name (if (consp type) "" (string type)))
           (digits (map 'list #'digit-char-p (remove-if-not #'digit-char-p name))))
      (cond (fields (mapcar (lambda (field) (cons (getf field :offset) field)) fields))
            ((consp type) (loop for i below (or (third type) +elements+)
                                collect (cons (* i stride) (or element (list :type (second type))))))
            (stride (loop for i below (/ size stride)
                          collect (list (* i stride) :type (intern (format nil "VEC~d" (car (last digits))) :keyword))))
            (digits (loop for i below (first digits) collect (list (* 4 i) :type (scalar-of type))))))))

(defun made-up (layout &optional (count (list 0)))
  "A value of LAYOUT, of scalars that all differ."
  (cond ((getf layout :fields) (loop for field in (getf layout :fields)
                                     collect (getf field :name) collect (made-up field count)))
        ((parts layout) (map 'vector (lambda (part) (made-up (cdr part) count)) (parts layout)))
        (t (let ((n (incf (car count))))
             (ecase (scalar-of (getf layout :type))
               (:float (* 0.9 (sin (* n 1.7))))
               (:int (mod (* n 7) 50))
               (:bool (oddp n)))))))

(defun scalars (value)
  (typecase value
    (vector (loop for part across value append (scalars part)))
    (cons (loop for (nil part) on value by #'cddr append (scalars part)))
    (symbol (list (if value 1 0)))
    (t (list value))))

(defun texel (column row)
  (vector (/ column 31.0) (/ row 31.0) (float (mod (+ (floor column 4) (floor row 8)) 2)) 1.0))

(defun uniform-values (program given)
  "A value for each of PROGRAM's uniforms but the textures, which are all made of TEXELs."
  (loop for uniform in (getf (program-interface program) :uniforms)
        for name = (getf uniform :name)
        unless (member (getf uniform :kind) '(:texture :specialisation-constant))
          collect name
          and collect (getf (append given (list :time 1.3 :frame 140 :resolution (vector +side+ +side+)))
                            name (made-up uniform))))

(defun written-buffers (program)
  (remove :read-write (getf (program-interface program) :uniforms)
          :key (lambda (uniform) (getf uniform :access)) :test-not #'eq))

;;; The direct route

(defun spelled-type (type)
  "A struct is a keyword in the interface."
  (cond ((consp type) (list* :array (spelled-type (second type)) (cddr type)))
        ((clsl::find-definition (find-symbol (string type)) :struct) (find-symbol (string type)))
        (t type)))

(defun run-directly (program values &rest options &key groups &allow-other-keys)
  "The scalars of the picture, top row first, and then those of each buffer that may be written."
  (let* ((texture (make-texture 32 32 #'texel :format :rgba32f :mipmaps nil))
         (uniforms (loop for uniform in (getf (program-interface program) :uniforms)
                         for name = (getf uniform :name)
                         append (case (getf uniform :kind)
                                  (:texture (list name texture))
                                  (:storage-buffer
                                   (list name (make-buffer (spelled-type (getf uniform :type)) (getf values name))))
                                  (:specialisation-constant '())
                                  (t (list name (getf values name))))))
         (image (if groups
                    (dispatch program groups :uniforms uniforms)
                    (apply #'render program :width +side+ :height +side+ :format :rgba32f
                                            :clear #(0 0 0 0) :uniforms uniforms
                                            (append options '(:vertices 3))))))
    (append (loop for y below (if image +side+ 0)
                  nconc (loop for x below +side+ nconc (coerce (pixel image x y) 'list)))
            (loop for buffer in (written-buffers program)
                  append (scalars (buffer-contents (getf uniforms (getf buffer :name))))))))

(defun disagreement (expected got share)
  "NIL if no more than SHARE of the scalars differ by more than a step of an 8-bit colour."
  (let ((differing (count-if (lambda (gap) (not (<= gap 1/255)))
                             (mapcar (lambda (a b) (/ (abs (- a b)) (max 1 (abs a)))) expected got))))
    (cond ((/= (length expected) (length got)) "gives another number of scalars")
          ((every #'= expected (or (nthcdr 4 expected) '(0))) "shows too little to compare")
          ((> differing (* share (length expected)))
           (format nil "differs in ~d of ~d scalars" differing (length expected))))))

;;; What to run

(defparameter *demo-passes*
  '(("circle" (circle)) ("masked" (masked))
    ;; At a grazed shape, a neighbour's last round or a texel's edge, the last bit decides.
    ("marched" (marched :share 0.01)) ("seams" (halves :share 0.01))
    ("reaction" (sow) (react :share 0.01) (coral))
    ("mesh" (glazed-knot :vertices (list :place (sheet-points 60 8)) :indices (sheet-triangles 60 8)
                         :depth t :cull :back :share 0.005))
    ("particles" (drift :groups 2) (fade) (develop) (sparks :vertices 30 :share 0.005))
    ("reduction" (hills) (meter :groups 2) (sum-terms :groups 2) (sum-partials :groups 1) (expose))
    ("terrain" (heavens) (mountains :vertices 4 :instances 200 :depth t :cull :back :share 0.005)))
  "The passes of each demo, with options for RENDER, and the share of scalars that may differ.")

(defparameter *own-passes*
  '((rows) (ordered) (cut-out :uniforms '(:limit 0.5)) (nested-data) (flat-and-smooth :vertices 3 :depth t)
    (cleared :groups 2) (unstored) (sprites :vertices 2 :topology :points) (clipped :vertices 3)
    (fanned :vertices 1 :topology :points) (counted-groups :groups 3)))

(defun whole-program (name)
  (let ((stages (clsl::designated-stages name)))
    (if (clsl::lone-fragment-p stages) (clsl::with-fullscreen stages) stages)))

(defun map-passes (function)
  "Calls FUNCTION on a name, its stages, its uniforms' values, the share, and its other options."
  (loop for (file . passes) in (cons (cons nil *own-passes*) *demo-passes*)
        do (let ((*package* (make-package (gensym) :use '(#:cl #:clsl))))
             (handler-bind ((warning #'muffle-warning))
               (load (project-file (if file (format nil "demos/~a.lisp" file) "tests/cases/portable.lisp"))))
             (dolist (pass (read-from-string (let ((*package* (find-package '#:clsl-user)))
                                               (prin1-to-string passes))))
               (let* ((options (mapcar #'eval (rest pass)))
                      (stages (whole-program (first pass)))
                      (values (uniform-values stages (getf options :uniforms)))
                      (share (getf options :share 0)))
                 (remf options :uniforms)
                 (remf options :share)
                 (funcall function (intern (string (first pass)) :keyword) stages values share options))))))

(defun check-agreement (routes)
  "Each route is (options function lacked): how to compile, how to run the result, and the passes
that are refused."
  (let ((refused (mapcar #'list routes)))
    (map-passes
     (lambda (name stages values share options)
       (let ((expected (apply #'run-directly (compile-quietly stages) values options)))
         (loop for route in routes
               for compiled = (handler-case (apply #'compile-quietly stages (first route))
                                (shader-error () (push name (cdr (assoc route refused))) nil))
               when compiled
                 do (clsl-test::record
                     (list name (first route))
                     (lambda ()
                       (disagreement expected (apply (second route) compiled values options) share)))))))
    (loop for (route . names) in refused
          do (check-equal (sort (copy-list (third route)) #'string<) (sort names #'string<)))))
