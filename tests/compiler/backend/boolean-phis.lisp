;;;; Optimised loops that hand on a boolean give the right values, and lack the phi on which NVIDIA's
;;;; driver crashes.

(load (project-file "tests/support/language.lisp"))
(load (project-file "tests/support/spirv.lisp"))

(defun boolean-phi-sources (code)
  "For each value that a phi of booleans takes from a later block, whether it is :ABOVE or :BELOW."
  (let ((types '()) (seen '()))
    (loop for (opcode first . rest) in (all-instructions code)
          for name = (loop for (name number) on *opcodes* by #'cddr when (= number opcode) return name)
          when (and (eq name :phi) (member first types))
            append (loop for (value block) on (rest rest) by #'cddr
                         unless (member block seen) collect (if (member value seen) :above :below))
          do (case name
               (:type-bool (push first types))
               ((:type-vector :type-array) (when (member (first rest) types) (push first types)))
               (:type-struct (when (intersection rest types) (push first types)))
               (:label (push first seen))
               (t (when (member first types) (push (first rest) seen)))))))

(defun check-loop (form &rest values)
  (check-equal values (values-over form '(:int :int :int) '((0 0) (1 5) (2 1) (3 7)) :optimize t))
  (check-equal '(:below)
               (remove-duplicates (boolean-phi-sources (program-code (compile-program 'over :optimize t) :compute)))))

;; What another phi held in the last round.
(check-loop '(let ((now (< a b)) (before nil))
              (dotimes (i a) (shiftf before now (< b (* 4 i))))
              (+ (if before 2 0) (if now 1 0)))
            0 2 1 1)

;; A value from before the loop.
(check-loop '(let ((large (> b 2)) (found nil) (count 0))
              (dotimes (i a) (when found (incf count b)) (setf found large))
              count)
            0 0 0 14)

(check-loop '(let ((one (bvec2 (< a b) nil)) (other (bvec2 t (= a 2))))
              (dotimes (i a) (rotatef one other))
              (+ (if (any one) 2 0) (if (all other) 1 0)))
            0 2 1 2)

(define-struct crossing (inside :bool) (count :int))

(check-loop '(let ((marks (vector (make-crossing :inside (< a b) :count 1) (make-crossing :count 2)))
                   (now (make-crossing :inside t :count 3))
                   (before (make-crossing :count 4)))
              (dotimes (i a) (shiftf before now (aref marks (logand i 1))))
              (+ (crossing-count before) (if (crossing-inside before) 10 0)))
            4 13 1 2)
