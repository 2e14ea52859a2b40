;;;; What Tab does at the REPL.

(in-package #:clsl)

(defun visible-names (prefix)
  "The names that could follow PREFIX, which is empty or ends in one or two colons."
  (let ((names '())
        (package (cond ((string= prefix "") *package*)
                       ((string= prefix ":") (find-package '#:keyword))
                       (t (find-package (string-upcase (string-right-trim ":" prefix)))))))
    (cond ((null package))
          ((= (count #\: prefix) 1) (do-external-symbols (symbol package) (push symbol names)))
          (t (do-symbols (symbol package) (push symbol names))))
    (append names (and (string= prefix "") (builtin-names)))))

(defun completions (word)
  (let* ((split (1+ (or (position #\: word :from-end t) -1)))
         (stem (subseq word split)))
    (sort (delete-duplicates
           (loop for name in (visible-names (subseq word 0 split))
                 when (member (mismatch stem (string name) :test #'char-equal)
                              (list nil (length stem)))
                   collect (concatenate 'string (subseq word 0 split) (string-downcase name)))
           :test #'string=)
          #'string<)))

(defun list-completions (names)
  (let* ((shown (subseq names 0 (min 90 (length names))))
         (width (+ 2 (reduce #'max shown :key #'length)))
         (columns (max 1 (floor 80 width))))
    (loop for name in shown
          for index from 0
          do (format t "~:[~;~%~]~va" (zerop (mod index columns)) width name))
    (format t "~%~[~:;and ~:*~d more~%~]" (- (length names) (length shown)))
    (finish-output)))

(defun complete-line (line)
  "The text to insert after LINE, or NIL after listing the ways in which it could go on."
  (let ((word (subseq line (1+ (or (position-if (lambda (char) (find char " ()'`,@#\"")) line
                                                :from-end t)
                                   -1)))))
    (if (string= word "")
        ;; Pasted code may be indented with tabs.
        "  "
        (let* ((names (completions word))
               (common (and names (or (mismatch (first names) (first (last names)))
                                      (length (first names))))))
          (cond ((null names) "")
                ((> common (length word)) (subseq (first names) (length word) common))
                ((rest names) (list-completions names))
                (t " "))))))
