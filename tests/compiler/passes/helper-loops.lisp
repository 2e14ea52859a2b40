;;;; A loop that waits on an atomic ends in a helper invocation, whose atomics do nothing.

(load (project-file "tests/support/language.lisp"))

(defmacro swapped (expected value)
  `(atomic-compare-exchange (aref out 0) ,expected ,value))

(define-function try-to-add (&uniform (out (:array :int) :storage :read-write))
  (let ((old (aref out 0)))
    (= (swapped old (1+ old)) old)))

(define-function list-length-from ((link :int) &uniform (data (:array :int) :storage :read))
  (loop until (< link 0) count t do (setf link (aref data link))))

(defun sends-helpers-p (form)
  (quietly (in-fragment-shader form))
  (search "helperInvocationEXT" (program-code (compile-program 's :target :glsl) :fragment)))

(defparameter *waiting*
  '((loop for old = (aref out 0) until (= (swapped old (1+ old)) old))
    (loop (let ((old (aref out 0))) (if (/= (swapped old (1+ old)) old) (setf p 0.0) (return))))
    (do ((done nil)) (done) (let ((old (aref out 0))) (when (= (swapped old (1+ old)) old) (setf done t))))
    (block out (loop (dotimes (i 3) (when (try-to-add) (return-from out)))))
    (loop until (try-to-add))))

(dolist (form `(,@*waiting*
                (dotimes (i (atomic-incf (aref out 0))) (incf (aref out 1)))
                (setf (aref out 1) (list-length-from (atomic-exchange (aref out 0) k)))))
  (check (sends-helpers-p form))
  (check-signals shader-warning (compile-program 's :target :wgsl) "atomic" "helper" "REPEAT"))

(dolist (form '((dotimes (i k) (atomic-incf (aref out i)))
                (loop repeat 100 until (try-to-add))
                (when (try-to-add) (setf (aref out 1) (list-length-from k)))
                (loop while (< (aref out 1) k) do (setf k (- k 1)) (when (try-to-add) (setf p 0.0)))))
  (check (not (sends-helpers-p form)))
  (check (handler-case (compile-program 's :target :wgsl) (warning () nil))))

;; Nor does WGSL's compare and exchange, which has to be retried, wait for ever.
(quietly (in-fragment-shader '(try-to-add)))
(check (not (search "loop {" (program-code (compile-program 's :target :wgsl) :fragment))))

;; Each fragment adds one. An odd size leaves helpers along two edges, and the discarded are more.
(dolist (form *waiting*)
  (quietly `(define-shader count-fragments :fragment ((uv :vec2) &uniform (out (:array :int) :storage :read-write))
              (let ((p (x uv)))
                (when (< p 0.2) (discard))
                ,form
                (vec4 (dfdx (x uv))))))
  (check-both-routes form
                     (lambda ()
                       (let* ((out (make-buffer '(:array :int) '(7)))
                              (image (handler-case (render 'count-fragments :width 5 :height 5 :format :rgba32f
                                                                            :uniforms (list :out out))
                                       (warning (warning) (error "~a" warning)))))
                         (disagreement '(27 0.2) (list (aref (buffer-contents out) 0) (aref (pixel image 4 4) 0)))))))
