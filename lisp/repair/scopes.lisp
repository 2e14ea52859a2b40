;;;; The bindings that a form needs, if it is to be computed somewhere further out. The core says which
;;;; forms bind which names, whatever they are called. Only LET is known here, as what a repair writes.

(in-package #:clsl)

(defun note-scopes (root scopes)
  "Give the nodes of ROOT their scopes, from the core's list of (form body name...)."
  (let ((table (make-hash-table :test #'eq)))
    (loop for (form . scope) in scopes do (setf (gethash form table) scope))
    (labels ((visit (node)
               (when (node-parts node)
                 (setf (node-scope node) (gethash (node-form node) table))
                 (mapc #'visit (node-parts node)))))
      (visit root))))

(defun set-of (items)
  (let ((set (make-hash-table :test #'eq :size 16)))
    (dolist (item items set)
      (setf (gethash item set) t))))

(defun some-symbol (predicate form heads-p)
  "Whether FORM has such a symbol. Unless HEADS-P, those that begin a list do not count."
  (flet ((within (part) (some-symbol predicate part heads-p)))
    (typecase form
      (symbol (funcall predicate form))
      (simple-vector (some #'within form))
      (cons (loop for tail = (if (or heads-p (consp (first form))) form (rest form))
                    then (rest tail)
                  while (consp tail)
                  thereis (within (first tail)))))))

(defun add-symbols (set node heads-p)
  (some-symbol (lambda (symbol) (setf (gethash symbol set) t) nil) (node-form node) heads-p)
  set)

(defun let-p (node)
  (head-among-p node "LET" "LET*"))

(defun entry-name (entry)
  (if (node-parts entry) (first (node-form entry)) (node-form entry)))

(defun operands-before-body (node)
  (let ((body (first (node-scope node))))
    (or (header-length node) (and body (1- body)))))

(defun wanted-p (name wanted)
  "WANTED is a set, or T for all."
  (or (eq wanted t) (gethash name wanted)))

(defun want (node wanted heads-p)
  (unless (eq wanted t)
    (add-symbols wanted node heads-p)))

(defun needed-let-entries (scope path wanted heads-p)
  (let* ((all (node-parts (second (node-parts scope))))
         (in-turn-p (head-among-p scope "LET*"))
         (entries (cond ((> (first path) 1) all)
                        ((and (rest path) in-turn-p) (subseq all 0 (second path)))))
         (needed (loop for entry in (reverse entries)
                       when (wanted-p (entry-name entry) wanted)
                         collect entry
                         and when in-turn-p do (want entry wanted heads-p))))
    (dolist (entry needed (nreverse needed))
      (want entry wanted heads-p))))

(defun definitions-p (node names)
  "Whether NODE lists one definition for each of NAMES, so that any of them may be left out."
  (let ((entries (node-parts node)))
    (and (= (length entries) (length names))
         (every (lambda (entry) (and (node-parts entry) (member (entry-name entry) names))) entries))))

(defun needed-definitions (entries wanted heads-p)
  "Those of ENTRIES that are WANTED, or that those use."
  (loop for count = -1 then (length needed)
        for needed = (remove-if-not (lambda (entry) (wanted-p (entry-name entry) wanted)) entries)
        until (= count (length needed))
        do (dolist (entry needed) (want entry wanted heads-p))
        finally (return needed)))

(defun needed-header (scope path wanted heads-p)
  "The operands before SCOPE's body, if PATH leads there and they bind something WANTED."
  (destructuring-bind (&optional body &rest names) (node-scope scope)
    (when (and body (>= (first path) body) (some (lambda (name) (wanted-p name wanted)) names))
      (let ((header (remove-if (lambda (part) (head-among-p part "DECLARE"))
                               (subseq (node-parts scope) 1 body))))
        (when (and header (definitions-p (first header) names))
          (setf (first header)
                (with-parts (first header)
                  (needed-definitions (node-parts (first header)) wanted heads-p))))
        (dolist (part header (or header :none))
          (want part wanted heads-p))))))

(defun needed-scopes (node path wanted heads-p)
  "(scope . parts), outermost first, for each form along PATH that binds something WANTED. The parts
are a LET's entries, or any other form's operands before its body. What they use joins WANTED."
  (when path
    (let* ((scopes (needed-scopes (nth (first path) (node-parts node)) (rest path) wanted heads-p))
           (parts (if (let-p node)
                      (needed-let-entries node path wanted heads-p)
                      (needed-header node path wanted heads-p))))
      (if parts (acons node (and (listp parts) parts) scopes) scopes))))

(defun enclose (scopes value)
  "VALUE inside copies of SCOPES."
  (reduce (lambda (scope inner)
            (destructuring-bind (node . parts) scope
              (new-node `(,(first (node-parts node)) ,@(if (let-p node) (list parts) parts) ,inner))))
          scopes :from-end t :initial-value value))
