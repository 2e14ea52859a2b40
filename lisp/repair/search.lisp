;;;; Finds a repair, one hoist at a time. The core names a derivative in non-uniform control flow,
;;;; and the last place before it where control flow is uniform. A proposal is kept if the shader's
;;;; fingerprint is unchanged and it is nearer to being accepted. The search leaves no trace.

(in-package #:clsl)

(defconstant +repair-seconds+ 1
  "The processor time after which no repair is offered.")

(defconstant +repair-forms+ 200000
  "The size of the largest definition that is rewritten.")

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
  (non-uniform '() :type list))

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

(defun larger-than-p (limit form)
  (labels ((visit (form)
             (loop for tail on form
                   thereis (or (minusp (decf limit))
                               (and (consp (first tail)) (visit (first tail)))))))
    (visit form)))

(defun start-draft (definition)
  (when (or (null definition) (larger-than-p +repair-forms+ (definition-form definition)))
    (give-up))
  (make-draft definition (written-node (definition-form definition))))

(defun own-definition (form)
  "The definition in force whose text is FORM, unless it is the library's."
  (let ((definition (find form (gethash (second form) *definitions*) :key #'definition-form)))
    (and (not (library-place-p (list form form))) definition)))

(defun timed-examiner (name spent)
  "A function that examines the shader NAME, but gives up if that would take too long."
  (let ((deadline (+ (get-internal-run-time) (* +repair-seconds+ internal-time-units-per-second)
                     (- spent)))
        ;; To examine is to check, to survey and to take a fingerprint.
        (cost (* 2 spent)))
    (lambda ()
      (let ((start (get-internal-run-time)))
        (when (> (+ start cost) deadline)
          (give-up))
        (prog1 (%examine name)
          (setf cost (- (get-internal-run-time) start)))))))

(defun improves-p (after before)
  (and after
       (= (examination-fingerprint after) (examination-fingerprint before))
       (< (examination-refused after) (examination-refused before))
       ;; To move a derivative under a declaration is not to repair it.
       (<= (examination-relaxed after) (examination-relaxed before))))

(defun improve (draft before examine)
  "Change DRAFT by one hoist, and give the shader's examination after it."
  (destructuring-bind (targets anchors gradients value-count scopes)
      (rest (examination-non-uniform before))
    (let ((root (draft-root draft))
          (*scopes* (scope-table scopes))
          (*package* (definition-package (draft-definition draft))))
      (flet ((try (proposal)
               (let ((after (and (speculate (draft-definition draft) (node-form proposal))
                                 (funcall examine))))
                 (when (improves-p after before)
                   (setf (draft-root draft) proposal)
                   (return-from improve after)))))
        (dolist (anchor anchors (give-up))
          (loop for target in targets
                for path = (path-within root target)
                for own-p = t then nil
                for read-p = (and own-p (head-among-p (node-at root path) "SAMPLE"))
                do (dolist (mapper (list #'map-hoists #'map-clause-hoists))
                     (funcall mapper #'try root path (path-within root anchor)
                              (and read-p gradients) (if own-p value-count 1)))))))))

(defun find-repair (name refused spent)
  "The drafts that get the shader NAME accepted, in the order in which to define them, or NIL.
REFUSED is its definition, unless that is in force. SPENT is the time that refusing it took."
  (catch 'repair
    (let ((drafts (and refused (list (start-draft refused))))
          (examine (timed-examiner name spent)))
      (flet ((draft-of (form)
               (or (find form drafts :key #'draft-form)
                   (first (push (start-draft (own-definition form)) drafts)))))
        (call-speculatively
         (lambda ()
           (when refused
             (speculate refused))
           (loop for state = (funcall examine)
                   then (improve (draft-of (first (examination-non-uniform state))) state examine)
                 until (and state (examination-accepted-p state))
                 unless (and state (examination-non-uniform state)) do (give-up)))))
      (and (some #'draft-changed-p drafts) drafts))))
