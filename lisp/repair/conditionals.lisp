;;;; A repair is proved on the forms that were read. A build with other features reads other forms
;;;; at #+ and #-, and a repair that is written into the file must not change what those mean.

(in-package #:clsl)

(defun conditional-at-p (text index)
  (or (looking-at-p "#+" text index) (looking-at-p "#-" text index)))

(defun own-conditionals (node text)
  "The spans of the reader conditionals among the parts of NODE, a written node."
  (let ((span (node-span node)))
    (remove-if-not (lambda (comment) (conditional-at-p text (span-start comment)))
                   (and span (comments-among text span)))))

(defun moved-end (hoist)
  "Where the last of the written forms that HOIST computes ends, or NIL."
  (let ((ends '()))
    (labels ((visit (node)
               (let ((span (and (node-origin node) (node-span (node-origin node)))))
                 (when span
                   (push (span-end span) ends)))
               (mapc #'visit (node-parts node))))
      (mapc #'visit (subseq (node-parts hoist) 1 (1+ (header-length hoist)))))
    (and ends (reduce #'max ends))))

(defun mentions-variable-p (hoist text span)
  (let ((words (decode-utf-8 (text-octets (subseq text (span-start span) (span-end span))))))
    (or (not (hoisting-let-p hoist))
        (some (lambda (entry) (search (string (entry-name entry)) words :test #'char-equal))
              (node-parts (second (node-parts hoist)))))))

(defun crosses-conditional-p (hoist root text)
  "Whether, within HOIST, conditional code might run before a moved form or see a new variable."
  (let ((start (start-of (or (node-first hoist) root)))
        (end (end-of (or (node-last hoist) root)))
        (moved-end (moved-end hoist)))
    (labels ((harmful-p (conditional may-repeat-p)
               (and (< start (span-start conditional) end)
                    (or may-repeat-p (null moved-end) (< (span-start conditional) moved-end)
                        (mentions-variable-p hoist text conditional))))
             (visit (node may-repeat-p)
               (when (node-span node)
                 (let ((may-repeat-p
                         (or may-repeat-p
                             (and (<= start (start-of node) (or moved-end end))
                                  (not (head-among-p node "IF" "WHEN" "UNLESS" "COND" "CASE" "PROGN"
                                                     "LET" "LET*"))))))
                   (or (some (lambda (conditional) (harmful-p conditional may-repeat-p))
                             (own-conditionals node text))
                       (some (lambda (part) (visit part may-repeat-p)) (node-parts node)))))))
      (and (loop for index from start below end thereis (conditional-at-p text index))
           (visit root nil)))))

(defun disturbs-conditionals-p (root text)
  "Whether ROOT, a repaired definition whose origin has its spans in TEXT, may change another build."
  (some-node (lambda (node)
               (and (node-hoist-p node) (crosses-conditional-p node (node-origin root) text)))
             root))
