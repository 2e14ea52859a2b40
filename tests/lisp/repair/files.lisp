;;;; `clsl check --fix` and `--format json`.

(defun lines (&rest lines) (format nil "~{~a~%~}" lines))
(defun octets (&rest parts)
  (apply #'concatenate 'clsl::octets (mapcar (lambda (part) (if (stringp part) (clsl::encode-utf-8 part) part)) parts)))
(defun ending-with (ending text)
  (format nil (format nil "~~{~~a~~^~a~~}" ending) (clsl::split-string #\Newline text)))

(defun fixed (contents &optional (status 0))
  (clsl::write-file "a file é.lisp" contents)
  (check-equal status (values (run-clsl "check" "--fix" "a file é.lisp")))
  (if (stringp contents) (file-text "a file é.lisp") (clsl::read-file "a file é.lisp")))

(defparameter *before*
  (lines ";;; Café"
         "(defvar   *untouched*  #xFF) #| (fwidth uv) |#"
         "(define-shader fade :fragment ((uv :vec2) &uniform (picture :sampler2d))"
         "  \"Two"
         "lines.\""
         "  (if (> (x uv) 1/2) ; the right half"
         "      ;; naïve"
         "      (let* (;; four tiles"
         "             (größe (* uv"
         "                       4.00)) ; each way"
         "             (gain 2))        ; stays"
         ""
         "        (* gain (sample picture größe)))"
         "      #+sbcl (vec4 1) (vec4 0)))"))
(defparameter *after*
  (lines ";;; Café"
         "(defvar   *untouched*  #xFF) #| (fwidth uv) |#"
         "(define-shader fade :fragment ((uv :vec2) &uniform (picture :sampler2d))"
         "  \"Two"
         "lines.\""
         "  (let* (;; four tiles"
         "         (größe (* uv"
         "                   4.00)) ; each way"
         "         (dx (dfdx größe))"
         "         (dy (dfdy größe)))"
         "    (if (> (x uv) 1/2) ; the right half"
         "        ;; naïve"
         "        (let* ((gain 2))        ; stays"
         ""
         "          (* gain (sample picture größe :ddx dx :ddy dy)))"
         "        #+sbcl (vec4 1) (vec4 0))))"))

(check-equal *after* (fixed *before*))
(check-equal *after* (fixed *after*))
(check-equal (string-upcase *after*) (fixed (string-upcase *before*)))
(dolist (ending (list (format nil "~c~c" #\Return #\Newline) (string #\Return)))
  (flet ((saved (text) (octets #(#xef #xbb #xbf 59 #xe9 #xe2 #x82 10) (ending-with ending text))))
    (check (equalp (saved *after*) (fixed (saved *before*))))))

(flet ((tabbed (&rest lines) (substitute #\Tab #\> (apply #'lines lines))))
  (check-equal (tabbed "(define-shader s :fragment ((p :float))"
                       ">(let ((dx (dfdx p)))"
                       ">  (if (< p 0)"
                       ">>  (vec4 dx)>; tab"
                       ">>  (vec4 0))))")
               (fixed (tabbed "(define-shader s :fragment ((p :float))"
                              ">(if (< p 0)"
                              ">>(vec4 (dfdx p))>; tab"
                              ">>(vec4 0)))"))))

(check-equal (lines "(define-shader s :fragment ((p :float))"
                    "  (loop for i below 3"
                    "        do (let ((dx (dfdx (* i p))))"
                    "             (when (< p i)"
                    "               (print dx))) ; near"
                    "        finally (return (vec4 p))))")
             (fixed (lines "(define-shader s :fragment ((p :float))"
                           "  (loop for i below 3"
                           "        when (< p i)"
                           "          do (print (dfdx (* i p))) ; near"
                           "        finally (return (vec4 p))))")))

;; An early exit, a LET that disappears, and a comment that is left with no place.
(check-equal (lines "(progn (define-shader s :fragment ((p :float))"
                    "         ;; last"
                    "         (let ((w (fwidth p)))"
                    "           (when (< p 0)"
                    "             (return-from s (vec4 0)))"
                    "           ;; grey"
                    "           (discard)"
                    "           (vec4 w))))")
             (fixed (lines "(progn (define-shader s :fragment ((p :float))"
                           "         (when (< p 0)"
                           "           (return-from s (vec4 0)))"
                           "         (let ((w (fwidth p))) ; last"
                           "           ;; grey"
                           "           (discard)"
                           "           (vec4 w))))")))

;; Two shaders need two repairs of one function, and what is left is reported at its new line.
(let ((rest '("(define-shader a :fragment ((p :float)) (vec4 (f (< p 0) t p)))"
              "(define-shader b :fragment ((p :float)) (vec4 (f t (< p 0) p)))"
              "(define-shader c :fragment () absent)")))
  (check-equal (apply #'lines "(define-function f (one other p)"
                      "  (+ (let ((dx (dfdx p)))" "       (if one dx 0))"
                      "     (let ((dy (dfdy p)))" "       (if other dy 0))))" rest)
               (fixed (apply #'lines "(define-function f (one other p)"
                             "  (+ (if one (dfdx p) 0)" "     (if other (dfdy p) 0)))" rest)
                      1))
  (check-mentions (file-text ".errors") "repaired F." "a file é.lisp:8:31:"))

;; What has no text of its own is left alone, and reported.
(dolist (text (list (lines "(defmacro make (name) `(define-shader ,name :fragment ((p :float)) (vec4 (if (< p 0) (dfdx p) 0))))"
                           "(make s)")
                    (lines "(define-shader s :fragment ((p :float)) #.(list 'vec4 '(if (< p 0) (dfdx p) 0)))")))
  (check-equal text (fixed text 1)))

(write-lines "library.lisp" "(define-function f ((p :float)) (if (< p 0) (dfdx p) 0))")
(let ((library (file-text "library.lisp"))
      (user (lines "(load \"library.lisp\")" "(define-shader s :fragment ((p :float)) (vec4 (f p)))")))
  (check-equal user (fixed user 1))
  (check-equal library (file-text "library.lisp"))
  (check-run 0 (run-clsl "check" "--fix" "library.lisp" "a file é.lisp"))
  (check-mentions (file-text "library.lisp") "(let ((dx (dfdx p)))"))

(clsl::write-file "target.lisp" *before*)
(run "sh" "-c" "chmod 750 target.lisp && ln -s target.lisp link.lisp")
(check-run 1 (run-clsl "check" "--fix" "absent.lisp" "link.lisp") "absent.lisp" "link.lisp: repaired FADE.")
(check-equal *after* (file-text "target.lisp"))
(check-run 0 (run "stat" "-c" "%a %F" "link.lisp" "target.lisp") "symbolic link" "750 regular file")

(clsl::write-file "why? [a*].lisp" *before*)
(check-run 0 (run "ln" "why? [a*].lisp" "other name"))
(check-run 0 (run-clsl "check" "--fix" "why? [a*].lisp"))
(check-equal *after* (file-text "other name"))

;; Only root can give a file away, but anyone's keeps its owner and group.
(clsl::write-file "owned.lisp" *before*)
(run "chown" "1234:5678" "owned.lisp")
(flet ((owner () (nth-value 1 (run "stat" "-c" "%u:%g" "owned.lisp"))))
  (let ((before (owner)))
    (check-run 0 (run-clsl "check" "--fix" "owned.lisp"))
    (check-equal (list before *after*) (list (owner) (file-text "owned.lisp")))))

;; Another build would see the derivative pass an assignment, lose a variable, or capture one.
(dolist (body '("(if (< p 0) (progn #+big (setf k (* k 10)) (vec4 (fwidth k))) (vec4 0))"
                "(if (< p 0) (let* ((m 2.0) (j #+big (* k m) #-big k)) (vec4 (* m (fwidth j)))) (vec4 0))"
                "(if (< p 0) (vec4 (fwidth #-big k #+big (setf k 1))) (vec4 0))"
                "(if (< p 0) (let ((sum 0.0)) (dotimes (i 2 (vec4 sum)) (incf sum (dfdx k)) #+big (incf k))) (vec4 0))"
                "(let (#+big (dx 1)) (if (< p 0) (vec4 (dfdx k)) (progn #+big (vec4 dx) #-big (vec4 0))))"))
  (let ((text (lines (format nil "(define-shader s :fragment ((p :float)) (let ((k p)) ~a))" body))))
    (check-equal text (fixed text 1))
    (check-mentions (file-text ".errors") "left S as it is" "#+ or #-")))
(check-mentions (fixed (lines "(define-shader s :fragment ((p :float))"
                              "  (let ((k #+big (* 10 p) #-big p)) (if (< p 0) (vec4 (dfdx k)) (vec4 0))))"))
                "#+big (* 10 p) #-big p" "(let ((dx (dfdx k)))")

;;; JSON

(defun json (&rest arguments)
  (multiple-value-bind (status output) (apply #'run-clsl "check" "--format" "json" arguments)
    (list status output)))

(check-equal (list 0 (lines "{\"diagnostics\": []}")) (json "target.lisp"))
(clsl::write-file "target.lisp" *before*)
(check-equal (list 0 (lines "{\"diagnostics\": []}")) (json "--fix" "target.lisp"))
(check-run 2 (run-clsl "check" "--format" "xml" "target.lisp") "json")

(write-lines "all.lisp"
             "(print 'noise)"
             "(define-shader s :fragment ((p :float))"
             "  (let ((level (* p 2)))"
             "    (vec4 (if (< level 0) (dfdx p) 0))))"
             "(define-shader relaxed :fragment ((p :float))"
             "  (declare (derivative-uniformity :info))"
             "  (vec4 (if (< p 0) (dfdx p) 0)))"
             "(error \"a \\\"b\\\\ ~c é\" #\\Tab)"
             "(define-shader typo :fragment () absent)")
(destructuring-bind (status output) (json "all.lisp")
  (check-equal 1 status)
  (check-equal 0 (search "{\"diagnostics\": [{" output))
  (check-equal 1 (count #\Newline output))
  (check-mentions output
                  "{\"severity\": \"error\", \"kind\": \"uniformity\", \"file\": \"all.lisp\", \"line\": 4, \"column\": 27,
                    \"endLine\": 4, \"endColumn\": 35, \"definition\": \"S\", \"message\": \"In S: (DFDX P)"
                  "\"related\": [{\"file\": \"all.lisp\", \"line\": 4, \"column\": 11,"
                  "\"line\": 3, \"column\": 10, \"endLine\": 3, \"endColumn\": 15, \"message\": \"LEVEL may differ"
                  "\"line\": 3, \"column\": 19,"
                  "\"repair\": \"(define-shader s :fragment ((p :float))\\n"
                  "\"severity\": \"note\", \"kind\": \"uniformity\""
                  "\"kind\": \"lisp\"" "\"message\": \"a \\\"b\\\\ \\u0009 é\", \"reason\": null, \"related\": [], \"repair\": null}"
                  "\"kind\": \"shader\""))

;; Definitions that share a line, at the end of a file with no last line ending.
(flet ((shaders (body)
         (ending-with (format nil "~c~c" #\Return #\Newline)
                      (format nil ";; é~%~@?~@?" body 'a body 'b))))
  (check (equalp (octets (shaders "(define-shader ~(~a~) :fragment ((p :float))
  (let ((dx (dfdx p)))
    (if (< p 0) (vec4 dx) (vec4 0))))"))
                 (fixed (octets (shaders "(define-shader ~(~a~) :fragment ((p :float))
  (if (< p 0) (vec4 (dfdx p)) (vec4 0)))"))))))
