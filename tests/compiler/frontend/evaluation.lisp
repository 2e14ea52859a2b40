;;;; GPU-EVAL runs on the device, and brings back any data.

(load (project-file "tests/support/language.lisp"))

;; Only a device knows these, and without one there is no answer at all.
(check (member (gpu-eval '(subgroup-size)) '(1 2 4 8 16 32 64 128)))
(check-gives (workgroup-count) #(1 1 1))
(ext:setenv "CLSL_DEVICE" "no such device")
(check-run 1 (run-clsl "-e" "(gpu-eval '(+ 1 2))") "no such device")

(define-struct hit (place :vec3) (seen :bool))
(check-gives (values 1 2.0 t 4000000000 (bvec2 t nil) (mat2 1) (vector (make-hit :seen t)))
             1 2.0 t 4000000000 #(t nil) #(#(1.0 0.0) #(0.0 1.0)) #((:place #(0.0 0.0 0.0) :seen t)))
(let ((numbers (loop for i below 60 collect (if (oddp i) i (float i)))))
  (check-equal numbers (multiple-value-list (gpu-eval `(values ,@numbers)))))

(check-signals shader-error (gpu-eval '(dfdx 1.0)) "(DFDX 1.0)" "fragment")
(check-signals shader-error (gpu-eval '(+ 1 nowhere)) "NOWHERE")
(check-signals shader-error (gpu-eval '(nowhere 1)) "(NOWHERE 1)")
(check-signals shader-error (gpu-eval '(let ((a 2)) (if (> a 1) 1))) "NIL")
(check-signals clsl-error (gpu-eval `(values ,@(make-list 100))) "100 values")
(check-signals clsl-error (gpu-eval '#'sin) "function")
