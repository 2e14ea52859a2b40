;;;; Prints nodes as they would be typed: on one line where they fit, and else indented as Emacs
;;;; would. A node may have notes, which become comments at the end of its line.

(in-package #:clsl)

(defstruct (sheet (:constructor make-sheet (width notes limit)) (:copier nil) (:predicate nil))
  (width 0 :type fixnum)
  ;; From a node to its notes.
  (notes nil :type hash-table)
  ;; On the number of lines.
  (limit nil :type (or null fixnum))
  ;; The latest first, each as (text . notes).
  (lines (list (list "")) :type list))

(defun sheet-column (sheet)
  (let ((text (car (first (sheet-lines sheet)))))
    (- (length text) (1+ (or (position #\Newline text :from-end t) -1)))))

(defun put-text (sheet text)
  (let ((line (first (sheet-lines sheet))))
    (setf (car line) (concatenate 'string (car line) text))))

(defun put-newline (sheet column)
  (push (list (make-string column :initial-element #\Space)) (sheet-lines sheet))
  (when (and (sheet-limit sheet) (nthcdr (sheet-limit sheet) (sheet-lines sheet)))
    (put-text sheet "...")
    (throw sheet nil)))

(defun atom-text (node)
  (if (eq (node-form node) '|...|)
      "..."
      (let ((*print-pretty* nil) (*print-readably* nil) (*print-length* nil) (*print-level* nil))
        (prin1-to-string (node-form node)))))

(defun reader-prefix (node)
  (and (= (length (node-parts node)) 2)
       (cdr (assoc (head-name node) '(("QUOTE" . "'") ("FUNCTION" . "#'") ("QUASIQUOTE" . "`")
                                      ("UNQUOTE" . ",") ("UNQUOTE-SPLICE" . ",@"))
                   :test #'equal))))

(defun room-after (node room notes)
  "What is left of ROOM once NODE is put on one line. NIL if it does not fit, or has notes inside."
  (if (node-parts node)
      (dolist (part (node-parts node) (and (plusp room) (1- room)))
        (unless (and (not (and notes (or (gethash part notes) (head-among-p part "LET" "LET*"))))
                     (plusp room)
                     (setf room (room-after part (1- room) notes)))
          (return nil)))
      (let ((left (- room (length (atom-text node)))))
        (and (>= left 0) left))))

(defun starts-line-p (node previous part)
  "Whether PART, which is not among NODE's first operands, goes under them and not after PREVIOUS."
  (if (and (head-among-p node "LOOP") (notevery #'node-parts (rest (node-parts node))))
      (if (node-parts part)
          (node-parts previous)
          (and (symbolp (node-form part))
               (member (node-form part) '("FOR" "REPEAT" "WHILE" "UNTIL" "WITH" "DO" "WHEN" "UNLESS"
                                          "IF" "SUM" "COUNT" "MAXIMIZE" "MINIMIZE" "FINALLY")
                       :test #'string=)))
      (not (and (symbolp (node-form previous))
                (or (keywordp (node-form previous))
                    (eql 0 (position #\& (symbol-name (node-form previous)))))))))

(defun put-parts (sheet node header)
  "HEADER is the number of operands before NODE's body, if it has one."
  (let* ((parts (node-parts node))
         (flat-p (and (not (head-among-p node "LET" "LET*" "DEFINE-SHADER" "DEFINE-FUNCTION"))
                      (room-after node (- (sheet-width sheet) (sheet-column sheet))
                                  (sheet-notes sheet))))
         (on-first-line (or header (if (head-name node) 1 0)))
         (indent (+ (sheet-column sheet) (if header 2 1))))
    (put-text sheet "(")
    (loop for previous = nil then part
          for part in parts
          for index from 0
          do (cond ((zerop index))
                   ((and (not flat-p) (> index on-first-line) (starts-line-p node previous part))
                    (put-newline sheet indent))
                   (t (put-text sheet " ")))
             (when (and (not header) (= index on-first-line))
               (setf indent (sheet-column sheet)))
             (if (and (null (node-form part)) (eql index header) (not (head-among-p node "BLOCK")))
                 (put-text sheet "()")
                 (put-node sheet part (defines-functions-p node))))
    (put-text sheet ")")))

(defun defines-functions-p (node)
  "Whether NODE is the list of definitions in a FLET or its kin."
  (let* ((origin (node-origin node))
         (parent (and origin (node-parent origin))))
    (and parent
         (head-among-p parent "FLET" "LABELS" "MACROLET")
         (eq origin (second (node-parts parent))))))

(defun put-node (sheet node &optional function-p)
  (let ((line (first (sheet-lines sheet))))
    (setf (cdr line) (append (cdr line) (gethash node (sheet-notes sheet)))))
  (cond ((null (node-parts node)) (put-text sheet (atom-text node)))
        ((reader-prefix node)
         (put-text sheet (reader-prefix node))
         (put-node sheet (second (node-parts node))))
        (t (put-parts sheet node (if function-p 1 (header-length node))))))

(defun lay-out (node &key (width 80) (notes (make-hash-table :test #'eq)) limit)
  "The lines of NODE, each as (text . notes)."
  (let ((sheet (make-sheet width notes limit)))
    (catch sheet (put-node sheet node))
    (reverse (sheet-lines sheet))))
