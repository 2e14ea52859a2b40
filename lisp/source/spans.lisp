;;;; Where each form in a text begins and ends. The reader keeps no positions, so when one is wanted
;;;; the text is scanned again, by the standard syntax. Scanning evaluates and interns nothing.

(in-package #:clsl)

(defstruct (span (:constructor make-span (start end &optional parts)))
  (start 0 :type fixnum)
  (end 0 :type fixnum)
  ;; The spans of the elements of the list that the reader would give: 'X has two.
  (parts '() :type list))

(declaim (inline char-at blank-p))
(defun char-at (text index)
  (declare (string text) (fixnum index))
  (and (< index (length text)) (char text index)))

(defvar *wide-blanks*
  (map 'string #'code-char `(#xa0 ,@(loop for code from #x2000 to #x200b collect code)
                             #x2028 #x2029 #x202f #x205f #x3000))
  "The no-break space and its kin, which come with code that is copied from a page.")

(defun blank-p (char)
  (case char
    ((#\Space #\Newline #\Tab #\Page #\Return) t)
    ((nil) nil)
    (t (and (>= (char-code char) #xa0) (find char *wide-blanks*)))))

(defun admit-wide-blanks (readtable)
  (loop for char across *wide-blanks* do (set-syntax-from-char char #\Space readtable)))

(defun closing-position (text start closer)
  "Just past the first CLOSER from START that no backslash escapes."
  (loop for index from start below (length text)
        do (cond ((char= (char text index) #\\) (incf index))
                 ((char= (char text index) closer) (return (1+ index))))
        finally (return (length text))))

(defun token-end (text index)
  (loop for char = (char-at text index)
        until (or (null char) (blank-p char) (case char ((#\( #\) #\" #\' #\; #\` #\,) t)))
        do (setf index (case char
                         (#\\ (+ index 2))
                         (#\| (closing-position text (1+ index) #\|))
                         (t (1+ index))))
        finally (return (min index (length text)))))

(defun looking-at-p (prefix text index)
  (and (eql (char-at text index) (char prefix 0))
       (eql (char-at text (1+ index)) (char prefix 1))))

(defun block-comment-end (text index)
  "Just past the comment that opens at INDEX, or NIL if nothing closes it."
  (loop with depth = 0
        while (< index (length text))
        do (cond ((looking-at-p "#|" text index) (incf depth) (incf index 2))
                 ((looking-at-p "|#" text index) (decf depth) (incf index 2))
                 (t (incf index)))
        when (zerop depth) return index))

(defun skip-comments (text index)
  "The first position from INDEX that is in no blank or comment."
  (loop (setf index (%skip-plain-blanks text index))
        (let ((char (char-at text index)))
          (setf index (cond ((member char '(#\( nil)) (return index))
                            ((blank-p char) (1+ index))
                            ((or (eql char #\;) (and (zerop index) (looking-at-p "#!" text 0)))
                             (or (position #\Newline text :start index) (length text)))
                            ((and (looking-at-p "#|" text index) (block-comment-end text index)))
                            (t (return index)))))))

(defun feature-holds-p (text span)
  (let ((parts (span-parts span)))
    (flet ((holds-p (part) (feature-holds-p text part)))
      (cond ((null parts) (some (lambda (feature) (spells-p text span feature)) *features*))
            ((spells-p text (first parts) :and) (every #'holds-p (rest parts)))
            ((spells-p text (first parts) :or) (some #'holds-p (rest parts)))
            (t (notany #'holds-p (rest parts)))))))

(defun spells-p (text span symbol)
  "Whether the token at SPAN is SYMBOL's name, in any case and after any package."
  (let ((colon (position #\: text :start (span-start span) :end (span-end span) :from-end t)))
    (and (symbolp symbol)
         (string-equal symbol text :start2 (if colon (1+ colon) (span-start span))
                                   :end2 (span-end span)))))

(defun form-start (text index)
  "Where the next form begins: past comments, and whatever #+ and #- leave out."
  (loop (setf index (skip-comments text index))
        (unless (or (looking-at-p "#+" text index) (looking-at-p "#-" text index))
          (return index))
        (let ((feature (scan-form text (+ index 2))))
          (setf index (if (eq (looking-at-p "#+" text index) (and (feature-holds-p text feature) t))
                          (span-end feature)
                          (span-end (scan-form text (span-end feature))))))))

(defun scan-list (text start)
  (loop for index = (form-start text (1+ start)) then (form-start text (span-end part))
        for part = (and (not (member (char-at text index) '(nil #\)))) (scan-form text index))
        while part
        collect part into parts
        finally (return (make-span start (min (1+ index) (length text)) parts))))

(defun scan-prefixed (text start length)
  (let ((form (scan-form text (+ start length))))
    (make-span start (span-end form) (list (make-span start (+ start length)) form))))

(defun scan-sharp (text start)
  (let ((index (or (position-if-not #'digit-char-p text :start (1+ start)) (length text))))
    (flet ((ending-with (span &optional parts) (make-span start (span-end span) parts)))
      (case (char-at text index)
        (#\' (scan-prefixed text start 2))
        (#\( (ending-with (scan-list text index)))
        (#\= (let ((form (scan-form text (1+ index))))
               (ending-with form (span-parts form))))
        ((#\. #\a #\A #\c #\C #\p #\P #\s #\S) (ending-with (scan-form text (1+ index))))
        (t (make-span start (token-end text index)))))))

(defun scan-form (text index)
  "The span of the first form from INDEX. One that is never closed runs to the end of the text."
  (let ((start (form-start text index)))
    (one-level-deeper
      (case (char-at text start)
        (#\( (scan-list text start))
        (#\" (make-span start (closing-position text (1+ start) #\")))
        ((#\' #\`) (scan-prefixed text start 1))
        (#\, (scan-prefixed text start (if (find (char-at text (1+ start)) "@.") 2 1)))
        (#\# (scan-sharp text start))
        (t (make-span start (token-end text start)))))))
