;;;; Optimised loops that hand on a boolean give the right values, and lack the phi on which NVIDIA's
;;;; driver crashes.

(load (project-file "tests/support/language.lisp"))
(load (project-file "tests/support/spirv.lisp"))

(defun boolean-phi-sources (code)
  "For each value that a phi of :BOOL takes from a later block, whether it is :ABOVE or :BELOW."
  (loop with boolean = (caar (instructions code :type-bool))
        for (opcode first . rest) in (all-instructions code)
        when (and (= opcode (getf *opcodes* :phi)) (eql first boolean))
          append (loop for (value block) on (rest rest) by #'cddr
                       unless (member block seen) collect (if (member value seen) :above :below))
        when (eql first boolean) collect (first rest) into seen
        when (= opcode (getf *opcodes* :label)) collect first into seen))

(defun check-loop (form &rest values)
  (check-equal values (values-over form '(:int :int :int) '((0 0) (1 5) (2 1) (3 7)) :optimize t))
  (check-equal '(:below)
               (remove-duplicates (boolean-phi-sources (program-code (compile-program 'over :optimize t) :compute)))))

;; What another phi held in the last round.
(check-loop '(let ((now (< a b)) (before (> b 6)))
              (dotimes (i a) (shiftf before now (< b (* 4 i))))
              (+ (if before 2 0) (if now 1 0)))
            0 2 1 1)

;; A value from before the loop.
(check-loop '(let ((large (> b 2)) (found (= b 5)) (count 0))
              (dotimes (i a) (when found (incf count b)) (setf found large))
              count)
            0 5 0 14)

;; A field, once the optimiser has taken the struct apart.
(define-struct crossing (inside :bool) (count :int))

(check-loop '(let ((marks (vector (make-crossing :inside (< a b) :count 1) (make-crossing :count 2)))
                   (now (make-crossing :inside (> b 2) :count 3))
                   (before (make-crossing :inside (> b 6) :count 4)))
              (dotimes (i a) (shiftf before now (aref marks (logand i 1))))
              (+ (crossing-count before) (if (crossing-inside before) 10 0)))
            4 13 1 2)
