;;;; Finds a repair. The core names each derivative in non-uniform control flow, and the last place
;;;; before it where control flow is uniform. A proposal is kept if the shader's fingerprint is
;;;; unchanged and it is nearer to being accepted. The search leaves no trace.
;;;;
;;;; To judge a proposal is to check the whole shader. The first for a derivative is usually right,
;;;; so those of many are judged together, and the rest are tried only where that fails.

(in-package #:clsl)

(defconstant +repair-microseconds+ 1000000
  "Of its own thread's processor time, after which no repair is offered.")

(defconstant +repair-forms+ 200000
  "The size of the largest definition that is rewritten.")

(defvar *repair-deadline* 0
  "The run time at which the search that is under way gives up.")

(defstruct (draft (:constructor make-draft (definition root)) (:copier nil) (:predicate nil))
  "A definition as it was, and its node as a repair has it."
  (definition nil :type definition)
  (root nil :type node))

(defun draft-form (draft)
  (node-form (draft-root draft)))

(defun draft-changed-p (draft)
  (not (untouched-p (draft-root draft))))

(defstruct (examination (:type list))
  "What runtime/host/compiler/repair.c gives."
  (accepted-p nil :type boolean)
  (fingerprint 0 :type integer)
  (refused 0 :type fixnum)
  (relaxed 0 :type fixnum)
  (uses '() :type list))

(defstruct (use (:type list))
  "A derivative that is refused, or a call that leads to one."
  (definition '() :type list)
  (scopes '() :type list)
  ;; Paths to the form and to the last uniform place, and then to the calls inlined round each.
  (targets '() :type list)
  (anchors '() :type list)
  (gradients nil :type (member nil :plain :layered))
  (value-count 1 :type fixnum)
  ;; Its share of EXAMINATION-REFUSED.
  (partings 0 :type fixnum))

(defun call-speculatively (function)
  (handler-case
      ;; Macros are expanded again and again, and have already had their say.
      (let ((*standard-output* (make-broadcast-stream))
            (*error-output* (make-broadcast-stream)))
        (with-compiler-lock
          (handler-bind ((warning #'muffle))
            (unwind-protect (progn (%begin-speculation) (funcall function))
              (%end-speculation)))))
    ;; Handlers are to find the streams open, and the true definitions in force.
    ((or error storage-condition) (condition) (error condition))))

(defun speculate (definition &optional (form (definition-form definition)))
  (%speculate (definition-kind definition) form))

(defun give-up ()
  (throw 'repair nil))

(defun give-up-if-late (&optional (cost 0))
  (when (> (+ (%thread-microseconds) cost) *repair-deadline*)
    (give-up)))

(defun larger-than-p (limit form)
  (labels ((visit (form)
             (loop for tail on form
                   thereis (or (minusp (decf limit))
                               (and (consp (first tail)) (visit (first tail)))))))
    (visit form)))

(defun start-draft (definition)
  "NIL if DEFINITION cannot be rewritten."
  (and definition
       (not (larger-than-p +repair-forms+ (definition-form definition)))
       (make-draft definition (written-node (definition-form definition)))))

(defun own-definition (form)
  "The definition in force whose text is FORM, unless it is the library's."
  (let ((definition (find form (gethash (second form) *definitions*) :key #'definition-form)))
    (and (not (library-place-p (list form form))) definition)))

(defun timed-examiner (name spent)
  "A function that examines the shader NAME, but gives up if that would take too long."
  ;; To examine is to check, to survey and to take a fingerprint.
  (let ((cost (* 2 spent)))
    (lambda ()
      (give-up-if-late cost)
      (let ((start (%thread-microseconds)))
        (prog1 (%examine name)
          (setf cost (- (%thread-microseconds) start)))))))

(defun improves-p (after before &optional (partings 1))
  (and after
       (= (examination-fingerprint after) (examination-fingerprint before))
       (<= (examination-refused after) (- (examination-refused before) partings))
       ;; To move a derivative under a declaration is not to repair it.
       (<= (examination-relaxed after) (examination-relaxed before))))

(defun speculate-draft (draft &optional (root (draft-root draft)))
  (speculate (draft-definition draft) (node-form root)))

(defmacro with-rewriting ((draft use) &body body)
  `(let ((*package* (definition-package (draft-definition ,draft)))
         (*names-written* (add-symbols (set-of '()) (draft-root ,draft) t))
         (*names-made* '()))
     (note-scopes (draft-root ,draft) (use-scopes ,use))
     ,@body))

(defun gradients-for (use node)
  (and (head-among-p node "SAMPLE") (use-gradients use)))

;;; One derivative, in every way

(defun improve-one (draft use before examine)
  "Change DRAFT by one hoist of USE, and give the shader's examination after it."
  (let ((root (draft-root draft)))
    (flet ((try (proposal)
             (let ((after (and (speculate-draft draft proposal) (funcall examine))))
               (when (improves-p after before)
                 (setf (draft-root draft) proposal)
                 (return-from improve-one after)))))
      (with-rewriting (draft use)
        (dolist (anchor (use-anchors use) (give-up))
          (loop for target in (use-targets use)
                for path = (path-within root target)
                for own-p = t then nil
                do (dolist (mapper (list #'map-hoists #'map-clause-hoists))
                     (funcall mapper #'try root path (path-within root anchor)
                              (and own-p (gradients-for use (node-at root path)))
                              (if own-p (use-value-count use) 1)))))))))

;;; Many derivatives, each in the first way

(defun first-hoist (root use target anchor)
  "ROOT after the first proposal for USE, and the names that have then been made."
  (map-hoists (lambda (proposal) (return-from first-hoist (values proposal *names-made*)))
              root target anchor (gradients-for use (node-at root target)) 1)
  (values root *names-made*))

(defun hoist-each (draft uses)
  "DRAFT's root after a hoist of each of USES."
  (let ((root (draft-root draft)))
    (flet ((followed (paths) (follow-path (first paths) (draft-root draft) root)))
      (with-rewriting (draft (first uses))
        ;; A function has the same forms in each of its instances.
        (loop with hoisted = (make-hash-table :test #'equal)
              for use in uses
              unless (shiftf (gethash (first (use-targets use)) hoisted) t)
                do (give-up-if-late)
                   (setf (values root *names-made*)
                         (first-hoist root use (followed (use-targets use)) (followed (use-anchors use))))
              finally (return root))))))

(defun improve-all (drafts uses before examine)
  "Change DRAFTS, which are those of USES, and give the examination after, if that repairs all USES.
Otherwise change nothing, and give NIL."
  (let* ((drafts (remove-duplicates drafts :test #'eq))
         (roots (loop for draft in drafts
                      collect (hoist-each draft (remove (draft-form draft) uses
                                                        :key #'use-definition :test-not #'eq))))
         (after (and (every #'speculate-draft drafts roots) (funcall examine))))
    (cond ((improves-p after before (reduce #'+ uses :key #'use-partings))
           (loop for draft in drafts for root in roots do (setf (draft-root draft) root))
           after)
          (t (mapc #'speculate-draft drafts)
             nil))))

;;; The search

(defun improve-until-accepted (draft-of examine)
  "The stride is how many uses are tried together. It starts again from 1 after a failure."
  (loop with state = (or (funcall examine) (give-up))
        with stride = (length (examination-uses state))
        until (examination-accepted-p state)
        do (let* ((drafts (or (loop repeat stride
                                    for use in (examination-uses state)
                                    for draft = (funcall draft-of use)
                                    while draft
                                    collect draft)
                              (give-up)))
                  (uses (subseq (examination-uses state) 0 (length drafts)))
                  (after (if (rest uses)
                             (improve-all drafts uses state examine)
                             (improve-one (first drafts) (first uses) state examine))))
             (setf state (or after state)
                   stride (if after (* 2 (length uses)) 1)))))

(defun find-repair (name refused spent)
  "The drafts that get the shader NAME accepted, in the order in which to define them, or NIL.
REFUSED is its definition, unless that is in force. SPENT is the time that refusing it took."
  (catch 'repair
    (let ((*repair-deadline* (+ (%thread-microseconds) (- spent) +repair-microseconds+))
          (drafts (and refused (list (or (start-draft refused) (give-up))))))
      (flet ((draft-of (use)
               (or (find (use-definition use) drafts :key #'draft-form :test #'eq)
                   (let ((draft (start-draft (own-definition (use-definition use)))))
                     (and draft (first (push draft drafts)))))))
        (call-speculatively (lambda ()
                              (when refused
                                (speculate refused))
                              (improve-until-accepted #'draft-of (timed-examiner name spent)))))
      (and (some #'draft-changed-p drafts) drafts))))
