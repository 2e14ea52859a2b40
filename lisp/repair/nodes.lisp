;;;; A definition as a tree that remembers, through any rewriting, where each part was written.
;;;; Rewriting makes new nodes along one path and shares the rest, so a failed try costs nothing.

(in-package #:clsl)

(defstruct (node (:constructor make-node (form &optional parts)) (:predicate nil))
  (form nil :type t)
  (parts '() :type list)
  ;; The written node that this is, or is a changed copy of. NIL if a repair made it.
  (origin nil :type (or null node))
  ;; The run of written nodes whose place it takes in a list.
  (first nil :type (or null node))
  (last nil :type (or null node))
  ;; True of a LET or its kin that a repair put in.
  (hoist-p nil :type boolean)
  ;; Of a form that binds names, (body name...): they are in scope from its part BODY on.
  (scope '() :type list)
  ;; Of a written node. The span is known only while its file is being rewritten.
  (parent nil :type (or null node))
  (previous nil :type (or null node))
  (span nil :type (or null span)))

(defun written-node (form &optional parent previous)
  (let ((node (make-node form)))
    (setf (node-origin node) node (node-first node) node (node-last node) node
          (node-parent node) parent (node-previous node) previous)
    (when (and (consp form) (null (cdr (last form))))
      (setf (node-parts node) (loop for part in form
                                    for written = (written-node part node written)
                                    collect written)))
    node))

(defun new-node (template)
  "A node for TEMPLATE, a form that may have nodes in it."
  (typecase template
    (node template)
    (cons (let ((parts (mapcar #'new-node template)))
            (make-node (mapcar #'node-form parts) parts)))
    (t (make-node template))))

(defun with-parts (node parts)
  (let ((copy (copy-node node)))
    (setf (node-parts copy) parts (node-form copy) (mapcar #'node-form parts))
    copy))

(defun in-place-of (first last template)
  "TEMPLATE as a node that stands where the nodes from FIRST to LAST stood."
  (let ((copy (copy-node (new-node template))))
    (setf (node-first copy) (node-first first) (node-last copy) (node-last last))
    copy))

(defun untouched-p (node)
  (and (node-origin node) (eq (node-parts node) (node-parts (node-origin node)))))

(defun head-name (node)
  "The name of the symbol that NODE starts with, or NIL."
  (let ((form (node-form node)))
    (and (node-parts node) (symbolp (first form)) (symbol-name (first form)))))

(defun head-among-p (node &rest names)
  (member (head-name node) names :test #'equal))

(defun node-at (node path)
  (dolist (index path node)
    (setf node (nth index (node-parts node)))))

(defun path-within (node path)
  "As much of PATH as leads through lists. The core's paths go into vectors too."
  (loop for index in path
        while (setf node (nth index (node-parts node)))
        collect index))

(defun find-written (written root)
  "The path in ROOT to the last node whose origin is WRITTEN, or NIL."
  (let ((ancestors (loop for node = written then (node-parent node) while node collect node)))
    (labels ((visit (node path)
               (loop for part in (reverse (node-parts node))
                     for index of-type fixnum downfrom (1- (length (node-parts node)))
                     for origin = (node-origin part)
                     do (cond ((eq origin written)
                               (return-from find-written (reverse (cons index path))))
                              ((or (not (eq part origin)) (member origin ancestors :test #'eq))
                               (visit part (cons index path)))))))
      (and written (visit root '())))))

(defun follow-path (path old new)
  "The path in NEW, a rewriting of OLD, to what PATH leads to in OLD. NIL if that cannot be told."
  (let* ((path (path-within old path))
         (written (node-origin (node-at old path)))
         (there (path-within new path)))
    (if (and written (eq written (node-origin (node-at new there))))
        there
        (find-written written new))))

(defun splice-parts (node start end replacements)
  (flet ((spliced (list middle)
           (nconc (ldiff list (nthcdr start list)) (append middle (nthcdr end list)))))
    (let ((copy (copy-node node)))
      (setf (node-parts copy) (spliced (node-parts node) replacements)
            (node-form copy) (spliced (node-form node) (mapcar #'node-form replacements)))
      copy)))

(defun replace-at (node path new)
  (if path
      (splice-parts node (first path) (1+ (first path))
                    (list (replace-at (nth (first path) (node-parts node)) (rest path) new)))
      new))

(defun some-node (predicate node)
  (or (funcall predicate node)
      (some (lambda (part) (some-node predicate part)) (node-parts node))))

(defun header-length (node)
  "How many operands come before NODE's body, or NIL if it is not known to have one."
  (cond ((head-among-p node "PROGN" "LOCALLY") 0)
        ((head-among-p node "LET" "LET*" "WHEN" "UNLESS" "DOTIMES" "BLOCK" "CASE" "PROG1" "LAMBDA"
                       "FLET" "LABELS" "MACROLET" "SYMBOL-MACROLET" "DOLIST" "ECASE" "TYPECASE"
                       "ETYPECASE")
         1)
        ((head-among-p node "DEFINE-FUNCTION" "MULTIPLE-VALUE-BIND" "DO" "DO*" "WITH-SLOTS"
                       "WITH-ACCESSORS" "DESTRUCTURING-BIND")
         2)
        ((head-among-p node "DEFINE-SHADER") 3)))
