;;;; A value is as uniform as what it really comes from, and a report names that.

(load (project-file "tests/support/language.lisp"))

(define-function both-ids () (values (workgroup-id) (local-invocation-id)))
(define-function swapped (a b) (values b a))
(define-function relayed () (multiple-value-bind (group mine) (both-ids) (swapped group mine)))
(define-function two-sources () (values (x (global-invocation-id)) (local-invocation-index)))
(define-function early (a) (if (> (local-invocation-index) 0) (return-from early (values a 1))) (values a 2))

(defun with-barrier-under (test)
  `(define-shader s (:compute :workgroup-size (8)) (&uniform (k :ivec3))
     (when (= ,test 0) (barrier))))

(dolist (test '((x (both-ids)) (x (nth-value 1 (relayed)))
                (swapped (local-invocation-index) (x k))
                (let ((v (local-invocation-id))) (setf (swizzle v :zxy) k) (x v))
                (let ((v (local-invocation-id))) (setf (swizzle (swizzle v :yzx) :yxz) k) (x v))))
  (check (eval (with-barrier-under test))))

(loop for (test source)
        on '((x (nth-value 1 (both-ids))) (local-invocation-id)
             (x (relayed)) (local-invocation-id)
             (two-sources) (global-invocation-id)
             (nth-value 1 (two-sources)) (local-invocation-index)
             (swapped (local-invocation-index) (subgroup-invocation-id)) (subgroup-invocation-id)
             (nth-value 1 (swapped (local-invocation-index) (subgroup-invocation-id))) (local-invocation-index)
             (early 1) (local-invocation-index)
             (let ((v (local-invocation-id))) (setf (swizzle v :zx) (swizzle k :xy)) (y v)) (local-invocation-id)
             (let ((v (local-invocation-id))) (setf (swizzle v :zxy) (global-invocation-id)) (x v))
             (global-invocation-id))
      by #'cddr
      do (check-equal source (handler-case (eval (with-barrier-under test))
                               (uniformity-error (refusal)
                                 (first (car (first (last (clsl::diagnostic-others refusal)))))))))

(check-gives (let ((v (vec3 0)) (u (ivec4 0))) (setf (swizzle v :zxy) (vec3 1 2 3) (swizzle u :wzxy) (ivec4 1 2 3 4)) (values v u))
             #(2.0 3.0 1.0) #(3 4 2 1))

;; WGSL returns a struct wherever that will do.
(flet ((wgsl-under (test)
         (eval (with-barrier-under test))
         (program-code (compile-program 's :target :wgsl) :compute)))
  (check (search "ptr<function" (wgsl-under '(x (both-ids)))))
  (check (not (search "ptr<function" (wgsl-under '(swapped (x k) (y k)))))))
