;;;; Runs the ```lisp blocks of one page, in order. Every form must evaluate, except that:
;;;;   - one that follows a comment beginning "Refused" must signal a CLSL-ERROR, and a ```text block
;;;;     that comes next and begins "In " must be its report, or parts of it between "[...]";
;;;;   - one that is followed by "; => VALUE..." must give those values, floats to within 0.005.

(defpackage #:clsl-examples
  (:use #:cl #:clsl #:clsl-test))
(in-package #:clsl-examples)

(defvar *page-package* (find-package '#:clsl-user))
(defvar *report* nil)

(defun starts-with-p (prefix text)
  (eql 0 (search prefix (string-left-trim "; " text))))

(defun blocks (page)
  "A list of (language . text)."
  (loop with lines = (clsl::split-string #\Newline (file-text page))
        for line = (pop lines)
        while line
        when (starts-with-p "```" line)
          collect (cons (string-trim "` " line)
                        (format nil "~{~a~%~}" (loop for line = (pop lines)
                                                     until (or (null line) (starts-with-p "```" line))
                                                     collect line)))))

(defun comment-after (marker text start)
  "What follows MARKER in a comment between START and the next form."
  (loop for line in (clsl::split-string #\Newline (subseq text start (clsl::skip-comments text start)))
        when (starts-with-p marker line)
          return (subseq line (+ (search marker line) (length marker)))))

(defun read-all (text)
  (let ((forms '()))
    (clsl::map-typed-forms (lambda (form) (push form forms)) text)
    (nreverse forms)))

(defun run-form (form refused-p promised)
  (clsl-test::record
   form
   (lambda ()
     (cond (refused-p (handler-case (progn (eval form) "was not refused")
                        (clsl-error (refusal) (setf *report* (princ-to-string refusal)) nil)))
           (promised (let ((values (multiple-value-list (eval form))))
                       (clsl-test::difference (read-all promised) values 0.005)))
           (t (eval form) nil)))))

(defun run-block (text)
  (loop with document = (clsl::make-document "" text)
        for index = 0 then end
        for (form start end) = (multiple-value-list (clsl::read-form document index))
        while start
        do (run-form form (comment-after "Refused" text index) (comment-after "=>" text end))))

(defun excerpts (text)
  (let ((gap (search "[...]" text)))
    (if gap (cons (subseq text 0 gap) (excerpts (subseq text (+ gap 5)))) (list text))))

(defun run-page (page)
  (let ((*package* *page-package*))
    ;; A page may use for itself the names that tests are given.
    (unuse-package '#:clsl-test)
    (loop for (language . text) in (blocks page)
          for report = (shiftf *report* nil)
          do (cond ((string= language "lisp") (run-block text))
                   ((and report (string= language "text") (starts-with-p "In " text))
                    (clsl-test::record "the report"
                                       (lambda () (clsl-test::missing-mentions report (excerpts text)))))))))

(run-page (first *arguments*))
