;;;; The text of a repaired definition, made from the text that it had. Whatever was written is
;;;; copied, with the blanks and comments between, and its lines move sideways as far as its start
;;;; does. A binding that moves takes its comments; one left with no place goes above the new LET.
;;;; Texts here have a character for each byte of the file, so that nothing is decoded or lost.

(in-package #:clsl)

(defstruct (scribe (:constructor make-scribe (text newline tabs-p case))
                   (:copier nil) (:predicate nil))
  (text "" :type string)
  ;; The file's habits.
  (newline "" :type string)
  (tabs-p nil :type boolean)
  (case :downcase :type keyword)
  (output "" :type string)
  ;; A bit for each character of the text, set once it has been copied.
  (copied #* :type simple-bit-vector)
  ;; The spans of the comments that copying does not reach.
  (strays '() :type list))

(defun byte-text (octets)
  (declare (type octets octets))
  (let ((text (make-string (length octets))))
    (dotimes (index (length octets) text)
      (setf (char text index) (code-char (aref octets index))))))

(defun text-octets (text)
  (map 'octets #'char-code text))

(defun line-break-p (char)
  (member char '(#\Newline #\Return)))

(defun line-start (text end)
  "Where the line that holds END begins. With :FROM-END, ECL's POSITION would read all before it."
  (loop for index of-type fixnum downfrom end above 0
        when (line-break-p (char text (1- index))) return index
        finally (return 0)))

(defun past-indentation (text start)
  (position-if-not (lambda (char) (member char '(#\Space #\Tab))) text :start start))

(defun scannable (text)
  (substitute #\Newline #\Return text))

(defun column-at (text end)
  (loop with column = 0
        for index from (line-start text end) below end
        for char = (char text index)
        do (cond ((char= char #\Tab) (setf column (* 8 (1+ (floor column 8)))))
                 ;; A byte-order mark takes no room, and nor does the rest of a UTF-8 character.
                 ((or (<= #x80 (char-code char) #xbf)
                      (and (zerop index) (= (char-code char) #xef))))
                 (t (incf column)))
        finally (return column)))

(defun attach-spans (node span)
  "A reader macro may leave a list with no text for its parts, which is then copied whole."
  (setf (node-span node) span)
  (when (= (length (node-parts node)) (length (span-parts span)))
    (mapc #'attach-spans (node-parts node) (span-parts span))))

(defun written-span (node)
  (or (node-span node) (throw 'respell nil)))

(defun start-of (node) (span-start (written-span node)))
(defun end-of (node) (span-end (written-span node)))

;;; Writing

(defun scribe-column (scribe)
  (column-at (scribe-output scribe) (length (scribe-output scribe))))

(defun emit (scribe text)
  (loop for char across text do (vector-push-extend char (scribe-output scribe))))

(defun emit-written (scribe start end)
  (fill (scribe-copied scribe) 1 :start start :end end)
  (emit scribe (subseq (scribe-text scribe) start end)))

(defun emit-indentation (scribe column)
  (multiple-value-bind (tabs spaces) (if (scribe-tabs-p scribe) (floor column 8) (values 0 column))
    (emit scribe (make-string tabs :initial-element #\Tab))
    (emit scribe (make-string spaces :initial-element #\Space))))

(defun emit-newline (scribe column)
  (emit scribe (scribe-newline scribe))
  (emit-indentation scribe column))

(defun emit-gap (scribe start end shift)
  "Copy what lies between two forms, with each line that begins there moved by SHIFT columns."
  (loop with text = (scribe-text scribe)
        for break = (and (/= shift 0) (position-if #'line-break-p text :start start :end end))
        while break
        do (emit-written scribe start (setf start (1+ break)))
           (let ((first (past-indentation text start)))
             (unless (or (line-break-p (char text first))
                         (and (= first start) (looking-at-p ";;" text first)))
               (emit-indentation scribe (max 0 (+ (column-at text first) shift)))
               (setf start first)))
        finally (emit-written scribe start end)))

(defun neighbours-p (before after)
  (and before after (eq before (node-previous after))))

(defun emit-trailing-comment (scribe node)
  "The comment after NODE on its line, if it has one."
  (let* ((text (scribe-text scribe))
         (next (past-indentation text (end-of node))))
    (when (and next (char= (char text next) #\;))
      (emit-written scribe (end-of node) (position-if #'line-break-p text :start next)))))

(defun emit-leading-comments (scribe node)
  "The comments on lines of their own above NODE, for when it has lost its neighbour."
  (let* ((text (scribe-text scribe))
         (previous (node-previous node))
         (start (if previous
                    (position-if #'line-break-p text :start (end-of previous) :end (start-of node))
                    (1+ (start-of (node-parent node)))))
         (column (scribe-column scribe)))
    (dolist (comment (and start (comments-between text (if previous (end-of previous) start)
                                                  (start-of node))))
      (when (>= (span-start comment) start)
        (emit-written scribe (span-start comment) (span-end comment))
        (emit-newline scribe column)))))

(defun emit-between (scribe previous next column &optional own-line-p)
  "What goes between two parts, of which the second starts at COLUMN if it starts a line."
  (let ((before (node-last previous))
        (after (node-first next))
        (text (scribe-text scribe)))
    (cond ((and (neighbours-p before after)
                (or (not own-line-p)
                    (find-if #'line-break-p text :start (end-of before) :end (start-of after))))
           (emit-gap scribe (end-of before) (start-of after)
                     (- column (column-at text (start-of after)))))
          ((or after own-line-p)
           (when before
             (emit-trailing-comment scribe before))
           (emit-newline scribe column)
           (when (and after (not (neighbours-p before after)))
             (emit-leading-comments scribe after)))
          (t (emit scribe " ")))))

(defun emit-written-list (scribe node)
  (let* ((origin (node-origin node))
         (text (scribe-text scribe))
         (shift (- (scribe-column scribe) (column-at text (start-of origin))))
         (first (first (node-parts origin)))
         (last (first (last (node-parts origin))))
         (column 0))
    (let ((opener (node-first (first (node-parts node)))))
      (cond ((eq opener first) (emit-gap scribe (start-of origin) (start-of first) shift))
            (t (emit scribe "(")
               (when opener
                 (emit-leading-comments scribe opener)))))
    (loop for previous = nil then part
          for part in (node-parts node)
          for place = (node-first part)
          do (when previous
               (emit-between scribe previous part
                             (if (and place (eq (node-parent place) origin)
                                      (neighbours-p (node-last previous) place))
                                 (+ (column-at text (start-of place)) shift)
                                 column)))
             (setf column (scribe-column scribe))
             (emit-node scribe part))
    (if (find last (node-parts node) :key #'node-last)
        (emit-gap scribe (end-of last) (end-of origin) shift)
        (emit scribe ")"))))

(defun emit-strays (scribe node)
  (let ((column (scribe-column scribe)))
    (dolist (stray (scribe-strays scribe))
      (when (and (node-first node) (node-last node)
                 (< (start-of (node-first node)) (span-start stray) (end-of (node-last node))))
        (setf (scribe-strays scribe) (remove stray (scribe-strays scribe)))
        ;; Emacs keeps a comment with one semicolon for the right margin.
        (when (and (eql (char (scribe-text scribe) (span-start stray)) #\;)
                   (not (looking-at-p ";;" (scribe-text scribe) (span-start stray))))
          (emit scribe ";"))
        (emit-written scribe (span-start stray) (span-end stray))
        (emit-newline scribe column)))))

(defun emit-row (scribe nodes)
  (loop for (node . rest) on nodes
        do (emit-node scribe node)
           (when rest
             (emit scribe " "))))

(defun emit-entries (scribe entries moved-p)
  "One under another. If they have MOVED-P, and are not copies, their comments come with them."
  (loop with column = (scribe-column scribe)
        for (entry . rest) on entries
        for origin = (and moved-p (node-origin entry))
        do (when origin
             (emit-leading-comments scribe origin))
           (emit-node scribe entry)
           (when rest
             (when origin
               (emit-trailing-comment scribe origin))
             (emit-newline scribe column))))

(defun emit-new-scope (scribe node)
  (when (node-hoist-p node)
    (emit-strays scribe node))
  (let* ((column (+ (scribe-column scribe) 2))
         (body (nthcdr (1+ (header-length node)) (node-parts node)))
         (header (ldiff (node-parts node) body)))
    (emit scribe "(")
    (cond ((head-among-p node "LET" "LET*" "FLET" "LABELS" "MACROLET" "SYMBOL-MACROLET")
           (emit-node scribe (first header))
           (emit scribe " (")
           (emit-entries scribe (node-parts (second header)) (node-hoist-p node))
           (emit scribe ")"))
          (t (emit-row scribe header)))
    (emit-newline scribe column)
    (loop for (part next) on body
          do (emit-node scribe part)
             (when next
               (emit-between scribe part next column t)))
    (emit scribe ")")))

(defun emit-node (scribe node)
  (let ((origin (node-origin node))
        (parts (node-parts node)))
    ;; The body of a LET that is gone.
    (when (and origin (node-parent origin) (eq (node-first node) (node-parent origin)))
      (emit-leading-comments scribe origin))
    (cond ((and (untouched-p node) (or (null parts) (null (node-span (first parts)))))
           (emit-written scribe (start-of origin) (end-of origin)))
          (origin (emit-written-list scribe node))
          ((null parts)
           (let ((*print-case* (scribe-case scribe)))
             (emit scribe (byte-text (encode-utf-8 (atom-text node))))))
          ((header-length node) (emit-new-scope scribe node))
          (t (emit scribe "(")
             (emit-row scribe parts)
             (emit scribe ")")))))

;;; Comments

(defun comment-end (text start limit)
  (cond ((char= (char text start) #\;) (position-if #'line-break-p text :start start))
        ((looking-at-p "#|" text start) (block-comment-end text start))
        (t (1+ (position-if-not #'blank-p text :start start :end limit :from-end t)))))

(defun comments-between (text start end)
  "The spans of the comments from START to END. What #+ or #- leaves out counts as one."
  (loop while (setf start (position-if-not #'blank-p text :start start :end end))
        collect (make-span start (setf start (comment-end text start end)))))

(defun comments-among (text span)
  "Those between the parts of the list at SPAN."
  (when (and (span-parts span) (char= (char text (span-start span)) #\())
    (loop for start = (1+ (span-start span)) then (span-end part)
          for (part) on (append (span-parts span) '(nil))
          append (comments-between text start (if part (span-start part) (1- (span-end span))))
          while part)))

(defun comments-in (text span)
  (when (char= (char text (span-start span)) #\()
    (sort (append (comments-among text span)
                  (loop for part in (span-parts span) append (comments-in text part)))
          #'< :key #'span-start)))

;;; A whole definition

(defun file-newline (text start)
  "The line ending in use at START."
  (let ((break (or (position-if #'line-break-p text :start start)
                   (position-if #'line-break-p text))))
    (cond ((null break) (string #\Newline))
          ((looking-at-p (coerce '(#\Return #\Newline) 'string) text break)
           (subseq text break (+ break 2)))
          (t (string (char text break))))))

(defun scribe-for (text scannable span)
  (let ((head (first (span-parts span))))
    (make-scribe text (file-newline text (span-start span))
                 (and (search (coerce '(#\Newline #\Tab) 'string) scannable
                              :start2 (span-start span) :end2 (span-end span))
                      t)
                 (if (find-if #'lower-case-p text :start (span-start head) :end (span-end head))
                     :downcase
                     :upcase))))

(defun transcribe (scribe root start)
  "ROOT's text, when it starts where START is in its line."
  (let* ((text (scribe-text scribe))
         (line (line-start text start)))
    (setf (scribe-output scribe) (make-array 0 :element-type 'character :adjustable t
                                             :fill-pointer 0)
          (scribe-copied scribe) (make-array (length text) :element-type 'bit :initial-element 0))
    (emit-written scribe line start)
    (emit-node scribe root)
    (subseq (scribe-output scribe) (- start line))))

(defun respell-definition (root text start)
  "The text of ROOT, whose origin was written at START in TEXT. NIL if a part that changed has no
text of its own, or, with a second value of true, if it passed a #+ or #-."
  (let* ((scannable (scannable text))
         (span (scan-form scannable start))
         (scribe (scribe-for text scannable span)))
    (attach-spans (node-origin root) span)
    (catch 'respell
      (when (disturbs-conditionals-p root text)
        (throw 'respell (values nil t)))
      (let ((new (transcribe scribe root start)))
        ;; Only now is it known which comments have no place.
        (when (setf (scribe-strays scribe)
                    (remove 1 (comments-in text span)
                            :key (lambda (comment) (bit (scribe-copied scribe) (span-start comment)))))
          (setf new (transcribe scribe root start)))
        (and (null (scribe-strays scribe)) new)))))
