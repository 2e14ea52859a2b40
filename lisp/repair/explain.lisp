;;;; Prints a definition with what the analysis makes of each binding and test.

(in-package #:clsl)

(defstruct (mark (:type list))
  "What runtime/host/compiler/repair.c gives."
  (place '() :type list)
  ;; The name or the test, if a macro made it. The place is then the macro call's.
  (generated nil :type t)
  (test-p nil :type boolean)
  (verdict nil :type (or null string)))

(defun marked-node (root mark)
  "The node beside which MARK is printed: a test itself, or the binding of a name."
  (let* ((node (node-at root (path-within root (cdddr (mark-place mark)))))
         (parent (node-parent node))
         (parts (node-parts node)))
    (cond ((mark-generated mark) node)
          ((not (mark-test-p mark))
           (if (and (eq node (first (node-parts parent)))
                    (typep (second (node-form parent)) '(or keyword (not symbol))))
               parent
               node))
          ((and parent (head-among-p parent "COND")) (first parts))
          ((head-among-p node "DO" "DO*") (third parts))
          ((head-among-p node "IF" "WHEN" "UNLESS" "CASE" "DOTIMES") (second parts))
          (t node))))

(defun conditional-loop-p (form)
  "Whether FORM is a LOOP with tests that do not end it, whose marks look like those that do."
  (and (consp form) (eq (first form) 'loop)
       (intersection '("WHEN" "UNLESS" "IF") (remove-if-not #'symbolp form) :test #'string=)))

(defun mark-subject (mark)
  (let ((form (or (mark-generated mark) (first (mark-place mark)))))
    (cond ((not (mark-test-p mark)) (if (symbolp form) (symbol-name form) "value"))
          ((conditional-loop-p form) (if (mark-verdict mark) "a clause's test" "loop's test"))
          ((and (consp form) (member (first form) '(dotimes do do* loop))) "loop's test")
          ((and (consp form) (member (first form) '(and or))) "short circuit")
          (t "test"))))

(defun hidden-mark-p (mark form)
  "Whether MARK is of another definition, which was inlined, or of a macro's own variable."
  (or (not (eq (second (mark-place mark)) form))
      (let ((generated (mark-generated mark)))
        (and generated (symbolp generated) (null (symbol-package generated))))))

(defun mark-notes (root marks)
  "A table of each node's notes. A local function is marked once a call, and the worst counts."
  (let ((worst (make-hash-table :test #'eq))
        (notes (make-hash-table :test #'eq)))
    (dolist (mark marks)
      (unless (hidden-mark-p mark (node-form root))
        (let* ((node (marked-node root mark))
               (known (assoc (mark-subject mark) (gethash node worst) :test #'string=)))
          (cond ((null known) (push (cons (mark-subject mark) mark) (gethash node worst)))
                ((null (mark-verdict (cdr known))) (setf (cdr known) mark))))))
    (loop for node being the hash-keys of worst using (hash-value entries)
          do (loop for (subject . mark) in entries
                   do (push (format nil "~a ~a" subject (or (mark-verdict mark) "is uniform"))
                            (gethash node notes))))
    notes))

(defun print-with-notes (lines)
  (let ((column (loop for (text . notes) in lines
                      maximize (if (and notes (<= (length text) 60)) (+ (length text) 2) 0))))
    (loop for (text . notes) in lines
          do (format t "~&~a" text)
             (loop for note in notes
                   for used = (length text) then 0
                   do (format t "~:[~;~%~]~va; ~a" (zerop used) (max 1 (- column used)) "" note)))
    (terpri)))

(defun definition-marks (definition refused-p)
  (let ((kind (definition-kind definition))
        (name (definition-name definition)))
    (multiple-value-bind (found diagnostics)
        (try-core (call-speculatively
                   (lambda ()
                     (when refused-p
                       (speculate definition))
                     (multiple-value-bind (found data) (%explain kind name)
                       (if (or found (eq (definition-kind definition) :shader))
                           (values found data)
                           (explain-as-called kind name))))))
      (unless found
        (signal-diagnostics diagnostics)
        (fail "~a has parameters with no type, and no shader calls it, so there is nothing to ~
               analyse yet."
              name))
      (first found))))

(defun explain-as-called (kind name)
  "A generic function is typed only by its calls."
  (loop for refused being the hash-values of *refused-shaders*
        when refused do (speculate refused) (%examine (definition-name refused)))
  (dolist (definition (drawables))
    (when (eq (definition-kind definition) :shader)
      (%examine (definition-name definition))))
  (%explain kind name))

(declaim (ftype (function (t) (values)) explain-uniformity))

(defun explain-uniformity (name)
  "Print the shader or function NAME with each binding and test marked as uniform, or with the
reason that it may differ. If NAME's latest definition was refused by the analysis, it is that one."
  (let* ((refused (gethash name *refused-shaders*))
         (definition (or refused (find-definition name :shader) (find-definition name :function)
                         (fail "No shader or function is named ~a." (briefly name))))
         (root (written-node (definition-form definition)))
         (notes (mark-notes root (definition-marks definition refused)))
         (*package* (definition-package definition))
         (*print-case* :downcase))
    (when refused
      (format t "~&;; This definition was refused, and is not in force.~%"))
    (print-with-notes (lay-out root :width 72 :notes notes))
    (values)))
