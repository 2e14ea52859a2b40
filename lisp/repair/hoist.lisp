;;;; The ways in which a form might be computed earlier. These are only proposals, made from how the
;;;; code looks: the core says whether one means the same, so none of this knows what a macro does,
;;;; which name hides which, or what has an effect.

(in-package #:clsl)

;;; Names

(defvar *names-written* nil
  "The set of symbols in the definition that is being rewritten.")

(defvar *names-made* '()
  "(stem . count) for each variable that has been added since, the latest first.")

(defun home-package ()
  "Where a repair's new names go."
  (if (ext:package-locked-p *package*) (find-package '#:clsl-user) *package*))

(defun name-symbol (name)
  (values (intern name (home-package))))

(defun fresh-variable (stem)
  (loop for count from (1+ (or (cdr (assoc stem *names-made* :test #'string=)) 0))
        for name = (if (= count 1) stem (format nil "~a-~d" stem count))
        for known = (find-symbol name (home-package))
        unless (and known (or (gethash known *names-written*) (boundp known)
                              (gethash known *definitions*)))
          do (push (cons stem count) *names-made*)
             (return (name-symbol name))))

(defun result-stem (node)
  (let ((head (or (head-name node) "FUNCALL")))
    (flet ((begins-p (prefix) (eql 0 (search prefix head))))
      (cond ((begins-p "FWIDTH") "WIDTH")
            ((begins-p "DFDX") "DX")
            ((begins-p "DFDY") "DY")
            ((string= head "SAMPLE") "TEXEL")
            ((string= head "TEXTURE-QUERY-LOD") "LOD")
            ((string= head "FUNCALL") "RESULT")
            (t (format nil "~a-RESULT" head))))))

(defun unbound-body (scope in-body-p)
  "The nodes that take the place of SCOPE, a LET that has lost all its bindings."
  (destructuring-bind (head entries &rest body) (node-parts scope)
    (flet ((headed (operator)
             (let ((bare (with-parts scope (cons (in-place-of head entries operator) body))))
               (setf (node-hoist-p bare) nil (node-scope bare) '())
               (list bare))))
      (cond ((null body) (headed 'progn))
            ((head-among-p (first body) "DECLARE") (headed 'locally))
            ((null (rest body)) (list (in-place-of scope scope (first body))))
            ((not in-body-p) (headed 'progn))
            (t (let ((final (first (last body))))
                 `(,(in-place-of scope (first body) (first body))
                   ,@(butlast (rest body))
                   ,(in-place-of final scope final))))))))

(defun without-entries (node path entries in-body-p)
  "The nodes that take NODE's place once the set ENTRIES is taken from the LETs along PATH."
  (let* ((index (first path))
         (rest (if index
                   (splice-parts node index (1+ index)
                                 (without-entries (nth index (node-parts node)) (rest path) entries
                                                  (> index (or (operands-before-body node) index))))
                   node))
         (own (and (let-p node) (second (node-parts rest))))
         (kept (and own (remove-if (lambda (entry) (gethash entry entries)) (node-parts own)))))
    (cond ((or (null own) (equal kept (node-parts own))) (list rest))
          (kept (list (splice-parts rest 1 2 (list (with-parts own kept)))))
          (t (unbound-body rest in-body-p)))))

;;; Where the bindings go

(defstruct (site (:constructor make-site (path start end)) (:copier nil) (:predicate nil))
  "Some neighbouring parts of the list at PATH, from START to below END."
  (path '() :type list)
  (start 0 :type fixnum)
  (end 0 :type fixnum))

(defun sites-for (target anchor)
  "The runs of forms that hold both paths, from the smallest on, and only a few of them."
  (let* ((fork (mismatch target anchor))
         (common (subseq anchor 0 fork)))
    (when (and fork (< fork (length target)))
      (append (when (< fork (length anchor))
                (let ((ends (list (nth fork target) (nth fork anchor))))
                  (list (make-site common (reduce #'min ends) (1+ (reduce #'max ends))))))
              (loop for path = common then (butlast path)
                    repeat 3
                    while path
                    collect (let ((index (first (last path))))
                              (make-site (butlast path) index (1+ index))))))))

(defun hoisting-let-p (node)
  (and (node-hoist-p node) (let-p node)))

(defun host-let (parent site)
  "A LET that an earlier step put where SITE's bindings go, or NIL."
  (let ((first (nth (site-start site) (node-parts parent))))
    (cond ((and (hoisting-let-p parent) (= (site-start site) 2)) parent)
          ((hoisting-let-p first) first))))

(defun hoist-node (first last template)
  (let ((node (in-place-of first last template)))
    (setf (node-hoist-p node) t)
    node))

(defun let-round (entries body first last)
  (let ((in-turn-p (loop with bound = (set-of '())
                         for entry in entries
                         thereis (some-symbol (lambda (symbol) (gethash symbol bound))
                                              (node-form entry) nil)
                         do (setf (gethash (entry-name entry) bound) t))))
    (hoist-node first last `(,(if in-turn-p 'let* 'let) ,entries ,@body))))

(defun bind-round (parent site entries join-p)
  "PARENT with ENTRIES bound round SITE. If JOIN-P, they may join those of an earlier step."
  (let* ((body (subseq (node-parts parent) (site-start site) (site-end site)))
         (host (and join-p (host-let parent site)))
         (earlier (and host (node-parts (second (node-parts host))))))
    (if (eq host parent)
        (let-round (append earlier entries) (cddr (node-parts parent)) parent parent)
        (splice-parts parent (site-start site) (site-end site)
                      (list (let-round (append earlier entries)
                                       (if host (append (cddr (node-parts host)) (rest body)) body)
                                       (first body) (first (last body))))))))

;;; One hoist

(defstruct (hoist (:constructor make-hoist (parent site path mode))
                  (:copier nil) (:predicate nil))
  ;; The list in which the site lies, and the path from there to the form.
  (parent nil :type node)
  (site nil :type site)
  (path '() :type list)
  ;; :MOVE takes the bindings that it needs along. :COPY repeats them in a scope of its own, where
  ;; they hide nothing, and :COPY-ALL repeats even those that only a macro could be using.
  (mode :move :type (member :move :copy :copy-all))
  ;; What is to be bound, and which of those leave the LETs that they were in. Both are in order.
  (entries '() :type list)
  (moved '() :type list))

(defun moving-p (hoist)
  (eq (hoist-mode hoist) :move))

(defun hoist-target (hoist)
  (node-at (hoist-parent hoist) (hoist-path hoist)))

(defun carry (hoist value)
  "VALUE, a part of the target, as it must be written at the site."
  (let ((scopes (needed-scopes (nth (first (hoist-path hoist)) (node-parts (hoist-parent hoist)))
                               (rest (hoist-path hoist))
                               (or (eq (hoist-mode hoist) :copy-all)
                                   (add-symbols (set-of '()) value (not (moving-p hoist))))
                               (not (moving-p hoist)))))
    (cond ((not (moving-p hoist)) (enclose scopes value))
          (t (setf (hoist-moved hoist)
                   (loop for (scope . entries) in scopes
                         when (let-p scope) append entries)
                   (hoist-entries hoist) (hoist-moved hoist))
             value))))

(defun variable-for (hoist stem value)
  "A variable that is bound to VALUE at the site."
  (let* ((value (new-node value))
         (host (and (moving-p hoist) (null (hoist-moved hoist))
                    (host-let (hoist-parent hoist) (hoist-site hoist))))
         (same (and host (find (list (node-form value)) (node-parts (second (node-parts host)))
                               :key (lambda (entry)
                                      (and (node-parts entry) (rest (node-form entry))))
                               :test #'equal))))
    (if same
        (entry-name same)
        (let ((name (fresh-variable (if (moving-p hoist) stem (format nil "HOISTED-~a" stem)))))
          (setf (hoist-entries hoist)
                (append (hoist-entries hoist) (list (new-node (list name value)))))
          name))))

(defun take-moved (hoist parent path)
  "PARENT without the bindings that move, and the site as it then is."
  (let* ((index (first path))
         (site (hoist-site hoist))
         (nodes (without-entries (nth index (node-parts parent)) (rest path)
                                 (set-of (hoist-moved hoist)) t)))
    (values (splice-parts parent index (1+ index) nodes)
            (make-site (site-path site) (site-start site) (+ (site-end site) (length nodes) -1)))))

(defun finish-hoist (hoist parent path)
  (multiple-value-bind (parent site) (take-moved hoist parent path)
    (bind-round parent site (hoist-entries hoist) (moving-p hoist))))

(defun leave-behind (hoist template)
  (let ((target (hoist-target hoist)))
    (replace-at (hoist-parent hoist) (hoist-path hoist) (in-place-of target target template))))

(defun own-entry (hoist)
  "The binding whose whole value is the target, if there is one inside the site."
  (let ((path (hoist-path hoist)))
    (and (> (length path) 3)
         (let-p (node-at (hoist-parent hoist) (butlast path 3)))
         (eql (first (last path 3)) 1)
         (node-at (hoist-parent hoist) (butlast path)))))

(defun hoist-whole (hoist)
  (let* ((target (hoist-target hoist))
         (value (carry hoist target))
         (entry (and (moving-p hoist) (own-entry hoist))))
    (cond (entry (setf (hoist-moved hoist) (append (hoist-moved hoist) (list entry))
                       (hoist-entries hoist) (hoist-moved hoist))
                 (finish-hoist hoist (hoist-parent hoist) (butlast (hoist-path hoist) 3)))
          (t (finish-hoist hoist
                           (leave-behind hoist (variable-for hoist (result-stem target) value))
                           (hoist-path hoist))))))

(defun hoist-values (hoist count)
  "For a call whose COUNT values are all used."
  (let* ((target (hoist-target hoist))
         (value (carry hoist target))
         (names (loop repeat count collect (fresh-variable (result-stem target))))
         (site (hoist-site hoist))
         (parent (leave-behind hoist (cons 'values names)))
         (body (subseq (node-parts parent) (site-start site) (site-end site))))
    (splice-parts parent (site-start site) (site-end site)
                  (list (hoist-node (first body) (first (last body))
                                    `(multiple-value-bind ,names ,value ,@body))))))

(defun hoist-gradients (hoist layered-p)
  (let* ((read (hoist-target hoist))
         (given (third (node-parts read)))
         (flat-p (and layered-p (head-among-p given "VEC3") (= (length (node-parts given)) 3)))
         (path (if flat-p '(2 1) '(2)))
         (written (node-at read path))
         (value (carry hoist written))
         (place (if (node-parts value) (variable-for hoist "COORDINATES" value) value))
         (operand (if (and layered-p (not flat-p)) (list (name-symbol "SWIZZLE") place :xy) place))
         (dx (variable-for hoist "DX" (list (name-symbol "DFDX") operand)))
         (dy (variable-for hoist "DY" (list (name-symbol "DFDY") operand)))
         (parts (node-parts (replace-at read path (in-place-of written written place))))
         (explicit (with-parts read (append parts (mapcar #'new-node (list :ddx dx :ddy dy))))))
    (finish-hoist hoist (leave-behind hoist explicit) (hoist-path hoist))))

(defun hoisting-methods (gradients value-count)
  "(function . mode) for each way to hoist a form, the best first."
  (flet ((each-mode (function)
           (loop for mode in '(:move :copy :copy-all) collect (cons function mode))))
    (append (and gradients
                 (each-mode (lambda (hoist) (hoist-gradients hoist (eq gradients :layered)))))
            (each-mode #'hoist-whole)
            (and (> value-count 1)
                 (rest (each-mode (lambda (hoist) (hoist-values hoist value-count))))))))

(defun map-hoists (function root target anchor gradients value-count)
  "Call FUNCTION on each rewriting of ROOT that computes the form at TARGET before that at ANCHOR."
  (dolist (site (sites-for target anchor))
    (let* ((above (site-path site))
           (parent (node-at root above)))
      (unless (head-among-p parent "COND")
        (loop for (method . mode) in (hoisting-methods gradients value-count)
              for hoist = (make-hoist parent site (nthcdr (length above) target) mode)
              do (let ((*names-made* *names-made*))
                   (funcall function (replace-at root above (funcall method hoist)))))))))

;;; A conditional clause of LOOP has no room for a binding, until it is written as a form.

(defun loop-word-p (node &rest names)
  (and (symbolp (node-form node)) (member (node-form node) names :test #'string=)))

(defun clause-as-form (node index)
  "NODE, a LOOP, with the `when test do form...` that holds part INDEX as `do (when test form...)`,
and the path to that part. NIL if it is in no such clause."
  (let* ((parts (node-parts node))
         (start (- (position-if-not #'node-parts parts :end index :from-end t) 2))
         (end (or (position-if-not #'node-parts parts :start index) (length parts))))
    (when (and (plusp start) (< index end))
      (destructuring-bind (word test do &rest body) (subseq parts start end)
        (when (and (loop-word-p word "WHEN" "UNLESS" "IF") (loop-word-p do "DO"))
          (let ((form `(,(if (loop-word-p word "UNLESS") 'unless 'when) ,test ,@body)))
            (values (splice-parts node start end
                                  (list (in-place-of word word do)
                                        (in-place-of test (first (last body)) form)))
                    (list (1+ start) (- index start 1)))))))))

(defun map-clause-hoists (function root target anchor gradients value-count)
  "As MAP-HOISTS, to just before the clause that holds TARGET, if ANCHOR is a LOOP."
  (let ((node (node-at root anchor))
        (within (and (eql (mismatch target anchor) (length anchor))
                     (nthcdr (length anchor) target))))
    (multiple-value-bind (opened path)
        (and within (head-among-p node "LOOP") (clause-as-form node (first within)))
      (when opened
        (map-hoists function (replace-at root anchor opened) (append anchor path (rest within))
                    (append anchor (butlast path)) gradients value-count)))))
