;;;; The quick reader of plain forms gives what Lisp's reader gives, or gives up.

(defun quickly (text)
  (multiple-value-bind (form end) (clsl::read-plain-form (coerce text 'clsl::text) 0)
    (if end (list form end) :gave-up)))

(defun slowly (text)
  (handler-case (multiple-value-list (read-from-string text t nil :preserve-whitespace t))
    (error () :error)))

(defun same-p (one other)
  "As EQUAL, but it looks inside vectors, and at their types."
  (typecase one
    (cons (and (consp other) (same-p (car one) (car other)) (same-p (cdr one) (cdr other))))
    (vector (and (equal (type-of one) (type-of other)) (every #'same-p one other)))
    (t (eql one other))))

(defun agrees-p (text)
  (same-p (quickly text) (slowly text)))

(dolist (text '("(a (b :c) () \"d λ\" 1 -2 0.5 -.25 -0.0 1+ + - -x <= &uniform a.b ; (
                 Ab 12345678 0.512345)x" "(nil t)"
                "('a #'b '(c 'd) #(1 (e) #()) \"f\\\"\\\\\" cl:car clsl::fail)"
                "(3.14159265358979323846 43758.5453 1e-3 -2.5e10 1E5 1.5d0 1/3 +7 8. 2pi 1e38 -0e5)"
                ;; Each pair has one hash.
                "(a12345678b c12345678c a12345678b *bcdefghia bcdefghit *bcdefghia)"
                "(16777217.0 16777217.000001 1.00000005960464478 123456789012345678901234567890)"))
  (check-equal t (agrees-p text)))

(dolist (text '("(1/0)" "(a . b)" "(no-such-package:a)" "(1e99999999)" "(#.1)" "(#+clsl a)" "(a:)" "(`a)"))
  (check-equal :gave-up (quickly text)))

(defun random-text (alphabet length)
  (map-into (make-string length) (lambda () (char alphabet (random (length alphabet))))))

(defun disagreements (alphabet)
  "Of many random lists, those read differently. Enough must be read for that to mean something."
  (loop for text = (format nil "(~a)" (random-text alphabet (1+ (random 10))))
        for quick = (quickly text)
        repeat 20000
        count (listp quick) into read
        when (and (listp quick) (not (same-p quick (slowly text)))) collect text into wrong
        finally (return (if (> read 1000) wrong :too-few))))

(check-equal '() (disagreements "0123456789.-"))
(check-equal '() (disagreements "019.+-/edf :a"))
(check-equal '() (disagreements (format nil "aZ1  ()\"\\|#';:,`.~%é")))

(check-equal '() (disagreements "0123456789.e-"))
(check-equal '() (disagreements "a ''##(())"))
(check-equal '() (disagreements "a\"\"\\ "))

(defun misread (generate)
  (loop for text = (funcall generate) repeat 10000 unless (agrees-p text) collect text))

(check-equal '() (misread (lambda ()
                            (format nil "(~a.~a~@[e~d~])" (random-text "0123456789" (random 8))
                                    (random-text "0123456789" (1+ (random 10)))
                                    (and (zerop (random 2)) (- (random 50) 25))))))
;; Decimals just beside the point halfway between two floats, where rounding twice goes wrong.
(check-equal '() (misread (lambda ()
                            (let ((halfway (/ (1+ (* 2 (+ (ash 1 23) (random (ash 1 23))))) (ash 1 21))))
                              (format nil "(~de-14)" (round (* halfway (expt 10 14) 1/2)))))))

;;; A name that has been read before follows whatever is then done to its package.

(let* ((library (make-package "READER-LIBRARY" :use '()))
       (other (make-package "READER-OTHER" :use '(#:cl)))
       (own (make-package "READER-OWN" :use '(#:cl)))
       (provider (lambda (name) (cond ((string= name "A") library) ((string= name "VEC3") '#:clsl) (t '#:cl))))
       (changes (list (lambda (name) (unintern (find-symbol name own) own))
                      (lambda (name) (shadow name own))
                      (lambda (name) (shadowing-import (intern name other) own))
                      (lambda (name) (shadowing-import (make-symbol name) own))
                      (lambda (name) (import (intern name library) own))
                      (lambda (name) (export (intern name library) library))
                      (lambda (name) (unexport (intern name library) library))
                      (lambda (name) (unintern (find-symbol name library) library))
                      (lambda (name) (use-package (funcall provider name) own))
                      (lambda (name) (unuse-package (funcall provider name) own)))))
  (check-equal 0 (loop repeat 5000
                       do (ignore-errors
                           (funcall (elt changes (random (length changes))) (elt '("A" "SIN" "COS" "VEC3") (random 4))))
                       count (let ((*package* (if (zerop (random 4)) other own)))
                               (not (agrees-p "(a sin cos vec3 nil :a)"))))))

;;; Any other syntax is left to Lisp.

(check-equal :gave-up (let ((*read-suppress* t)) (quickly "(a)")))
(dolist (text '("(#'a)" "(#(a))"))
  (let ((standard (get-dispatch-macro-character #\# (char text 2))))
    (set-dispatch-macro-character #\# (char text 2) (constantly 7))
    (let ((read (quickly text)))
      (set-dispatch-macro-character #\# (char text 2) standard)
      (check-equal :gave-up read))))
(check-equal :gave-up (let ((*read-base* 16)) (quickly "(10)")))
(check-equal :gave-up (let ((*read-default-float-format* 'double-float)) (quickly "(1.5)")))
(check-equal :gave-up (let ((*readtable* (copy-readtable))) (quickly "(a)")))
(set-macro-character #\! (lambda (stream char) (declare (ignore stream char)) 7))
(check-equal '(7) (quote (!)))

;;; The survey finds a form's end where Lisp's reader does.

(dolist (text '("(a \")\\\"\" #\\) #\\( |)| b\\) ; )
                 #| ) #| ) |# |# `(,c ,@d) #'e #(f)) g" "'(a) b" "\"a(\" b" "#'(a (b)) c" "1e5 2"))
  (check-equal (second (slowly text)) (values (clsl::%survey-form text 0))))
(dolist (text '("(a (b)" "(a \")" "(a #| )" "(a |)" "(a \\)" "(a \\" "'"))
  (check-equal nil (values (clsl::%survey-form text 0))))
(check-equal '(nil nil nil 3) (mapcar (lambda (text) (nth-value 1 (clsl::%survey-form text 0)))
                                      '("(1e9999 a1e99999 1e5e99999)" "(\"1e99999\" ; 1e99999" "(123456789)" "(a -1.5d+99999)")))
