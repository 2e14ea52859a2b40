;;;; Runs the files of cases that the arguments name, or else all of them. A case is a property list,
;;;; read in a package of its own. Its :FORMS are evaluated first, and may call OPAQUE. Then:
;;;;   :verdict               defining the shader S is :made, :refused or gives a :warning
;;;;   :mentions              they are refused, by a report that holds each text
;;;;   :form and :values      what GPU-EVAL gives, with floats :within a distance if one is given
;;;;   :warns                 a warning or refusal holds each text, unless there are :values and they are right
;;;;   :holds                 this Lisp form is true
;;;;   :function and :calls   (a b result) for the function F
;;;;   :points                (a b value da db) for the function F, by both ways of differentiating
;;;; Whatever runs on the device does so by both routes to SPIR-V.

(load (project-file "tests/support/language.lisp"))

(defun verdict-on (forms)
  (handler-case (let ((stage (third (first (last forms)))))
                  (mapc #'quietly forms)
                  (compile-program (list (if (consp stage) (first stage) stage) (intern "S")))
                  :made)
    (uniformity-error () :refused)
    (uniformity-warning () :warning)))

(defun results-of (function calls)
  (quietly function)
  (values-over `(,(intern "F") a b) '(:int :int :int) (mapcar #'butlast calls)))

(defun slope-shaders (f)
  "In a picture of one pixel, a step to the next pixel is a step of 1 in UV."
  `((define-shader by-gradient :fragment (&uniform (at :vec2))
      (multiple-value-bind (slope value) (gradient (lambda (p) (,f (x p) (y p))) at)
        (vec4 value slope 1)))
    (define-shader by-screen :fragment ((uv :vec2) &uniform (at :vec2))
      (declare (derivatives :analytic))
      (if (< 0.25 (x uv) 0.75)
          (let ((value (,f (+ (x at) (- (x uv) 0.5)) (+ (y at) (- (y uv) 0.5)))))
            (vec4 value (dfdx value) (dfdy value) 1))
          (vec4 0)))))

(defun slope-fault (points)
  (loop for shader in (mapcar #'eval (slope-shaders (intern "F")))
        thereis (loop for (a b . expected) in points
                      for image = (render shader :width 1 :height 1 :format :rgba32f :uniforms `(:at (,a ,b)))
                      thereis (disagreement expected (coerce (subseq (pixel image 0 0) 0 3) 'list)
                                            (* 5e-3 (reduce #'max expected :key #'abs :initial-value 1))))))

(defun outcome-fault (&key forms form (values nil values-p) within holds points &allow-other-keys)
  (define-opaque)
  (mapc #'eval forms)
  (cond (points (slope-fault points))
        (holds (unless (eval holds) "does not hold"))
        (t (let ((got (and form (multiple-value-list (gpu-eval form)))))
             (if values-p (disagreement values got within) "nothing was said")))))

(defun excused-fault (find-fault warns)
  "What FIND-FAULT finds, unless it warns or is refused with each of the texts WARNS."
  (let* ((said (make-string-output-stream))
         (fault (handler-case (handler-bind ((warning (lambda (warning)
                                                        (princ warning said)
                                                        (muffle-warning warning))))
                                (funcall find-fault))
                  (clsl-error (refusal) (princ-to-string (princ refusal said))))))
    (and fault
         (or (null warns) (clsl-test::missing-mentions (get-output-stream-string said) warns))
         fault)))

(defun case-fault (&rest case &key forms verdict mentions warns function calls &allow-other-keys)
  (cond (verdict (disagreement verdict (verdict-on forms)))
        (mentions (refusal-fault `(progn ,@forms) mentions))
        (function (disagreement (mapcar #'third calls) (results-of function calls)))
        (t (excused-fault (lambda () (apply #'outcome-fault case)) warns))))

(defun run-case (case)
  (flet ((find-fault () (apply #'case-fault case)))
    (if (get-properties case '(:form :function :points))
        (check-both-routes (getf case :id) #'find-fault)
        (clsl-test::record (getf case :id) #'find-fault))))

(dolist (name (or *arguments* (mapcar #'pathname-name (directory (project-file "tests/cases/*.sexp")))))
  (with-open-file (in (project-file (format nil "tests/cases/~a.sexp" name)) :external-format :utf-8)
    (loop (let ((*package* (make-package (gensym "CASE") :use '(#:cl #:clsl))))
            (run-case (or (read in nil) (return)))))))
