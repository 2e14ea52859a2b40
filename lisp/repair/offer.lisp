;;;; A repair as the user meets it: a form, a part of the report, and a restart.

(in-package #:clsl)

(declaim (ftype (function (t) list) uniformity-error-repair)
         (ftype (function (&optional (or null condition)) list) use-repair))

(defun seek-repairs (diagnostics &optional refused (spent 0))
  "Give each UNIFORMITY-ERROR its shader's repair. REFUSED and SPENT are as for FIND-REPAIR."
  (let ((found '()))
    (dolist (refusal diagnostics)
      (when (and (typep refusal 'uniformity-error) (eq (refusal-drafts refusal) :unsought))
        (let ((name (refusal-shader refusal)))
          (unless (assoc name found)
            (push (cons name (find-repair name refused spent)) found))
          (setf (refusal-drafts refusal) (cdr (assoc name found))))))))

(defun uniformity-error-repair (refusal)
  "The refused definition, rewritten so that it is accepted and means the same, or NIL. If functions
that it calls must change, this is a PROGN of their definitions and then its own."
  (unless (typep refusal 'uniformity-error)
    (fail "UNIFORMITY-ERROR-REPAIR takes a UNIFORMITY-ERROR, and not ~a." (briefly refusal)))
  (seek-repairs (list refusal))
  (let ((forms (copy-tree (mapcar #'draft-form (refusal-drafts refusal)))))
    (if (rest forms) (cons 'progn forms) (first forms))))

(defun use-repair (&optional condition)
  "Define the repair of CONDITION, or of the refusal just reported. In a handler this invokes the
restart USE-REPAIR. Elsewhere it gives the names that were repaired. NIL if there is no repair."
  (let ((restart (find-restart 'use-repair condition))
        (refusal (or condition *latest-refusal*)))
    (cond (restart (invoke-restart restart))
          ((and (typep refusal 'uniformity-error) (uniformity-error-repair refusal))
           (define-drafts (refusal-drafts refusal))
           (repaired-names (refusal-drafts refusal))))))

(defun define-drafts (drafts)
  (with-definition-batch
    (dolist (draft drafts)
      (let* ((definition (draft-definition draft))
             (*package* (definition-package definition)))
        (define (definition-kind definition) (draft-form draft) (definition-source definition))))))

(defun repaired-names (drafts)
  (mapcar (lambda (draft) (definition-name (draft-definition draft)))
          (remove-if-not #'draft-changed-p drafts)))

;;; The changed part

(defconstant +shown-changes+ 3)
(defconstant +shown-lines+ 24)

(defun hoists-in (node)
  "The outermost forms that a repair has put in."
  (cond ((node-hoist-p node) (list node))
        ((not (untouched-p node)) (mapcan #'hoists-in (node-parts node)))))

(defun elided-parts (node kept-p)
  "NODE's parts. If they are many, each run of lists that are not KEPT-P becomes three dots."
  (let ((parts (node-parts node))
        (header (or (header-length node) (if (head-name node) 1 -1))))
    (loop for previous-dull-p = nil then dull-p
          for part in parts
          for index from 0
          for dull-p = (and (> index header) (nthcdr (+ header 4) parts)
                            (node-parts part) (not (funcall kept-p part)))
          unless (and dull-p previous-dull-p)
            collect (if dull-p (new-node '|...|) (elided part kept-p)))))

(defun elided (node kept-p)
  (cond ((or (null (node-parts node)) (room-after node 45 nil)) node)
        ((and (head-name node) (not (funcall kept-p node)))
         (new-node (list (first (node-parts node)) '|...|)))
        (t (with-parts node (elided-parts node kept-p)))))

(defun refusal-mention-p (refusal)
  "A predicate for the nodes that stand for a form which REFUSAL names."
  (let ((forms (loop for place in (cons (diagnostic-place refusal)
                                        (mapcar #'car (diagnostic-others refusal)))
                     for form = (and (consp place) (first place))
                     when (consp form) collect form)))
    (lambda (node)
      (and (node-origin node) (member (node-form (node-origin node)) forms)))))

(defun names-about (hoist named-p)
  "HOIST's variables for the forms that are NAMED-P, or for their gradients; or else all."
  (let ((entries (node-parts (second (node-parts hoist)))))
    (labels ((added-operands (node)
               (if (and (funcall named-p node) (head-among-p node "SAMPLE"))
                   (mapcar #'node-form (remove-if #'node-origin (node-parts node)))
                   (mapcan #'added-operands (node-parts node)))))
      (or (append (mapcar #'entry-name
                          (remove-if-not (lambda (entry) (some-node named-p entry)) entries))
                  (added-operands hoist))
          (mapcar #'entry-name entries)))))

(defun change-about (hoist named-p)
  "HOIST with little but those variables, the bindings that they need, and the ways to their uses."
  (let* ((names (names-about hoist named-p))
         (header (subseq (node-parts hoist) 1 (1+ (header-length hoist))))
         (kept (make-hash-table :test #'eq)))
    (labels ((keep (node whole-p)
               (let ((below (loop for part in (node-parts node) count (keep part whole-p))))
                 (setf (gethash node kept)
                       (or whole-p (plusp below) (member (node-form node) names))))))
      (dolist (form (nthcdr (1+ (length header)) (node-parts hoist)))
        (keep form nil))
      (dolist (node (if (hoisting-let-p hoist)
                        (needed-let-entries hoist '(2) (set-of names) nil)
                        header))
        (keep node t)))
    (elided hoist (lambda (node) (or (eq node hoist) (gethash node kept))))))

(defun changes-for (refusal)
  "(draft . node) for the changes that concern REFUSAL, cut down to what does."
  (let ((named-p (refusal-mention-p refusal))
        (changes (loop for draft in (refusal-drafts refusal)
                       append (mapcar (lambda (node) (cons draft node))
                                      (hoists-in (draft-root draft))))))
    (loop for (draft . hoist) in (or (remove-if-not (lambda (hoist) (some-node named-p hoist))
                                                    changes :key #'cdr)
                                     changes)
          repeat +shown-changes+
          collect (cons draft (change-about hoist named-p)))))

(defun draft-lines (draft node case &optional limit)
  (let ((*package* (definition-package (draft-definition draft)))
        (*print-case* case))
    (mapcar #'car (lay-out node :width 75 :limit limit))))

(defun write-changes (refusal stream)
  (format stream "Compute it where every fragment does, by (USE-REPAIR) or `clsl check --fix`:")
  (loop for (draft . node) in (changes-for refusal)
        for name = (definition-name (draft-definition draft))
        do (unless (eq name (diagnostic-definition refusal))
             (format stream "~%    ;; In ~a:" name))
           (format stream "~{~%    ~a~}" (draft-lines draft node :upcase +shown-lines+))))

(defun repair-text (refusal)
  "The repaired definitions in full, or NIL."
  (and (uniformity-error-repair refusal)
       (format nil "~{~{~a~^~%~}~^~2%~}"
               (loop for draft in (refusal-drafts refusal)
                     collect (draft-lines draft (draft-root draft) :downcase)))))
