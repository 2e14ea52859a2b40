;;;; The runner of the docs' examples fails when a page says something untrue.

(defun page-status (&rest lines)
  (apply #'write-lines "page.md" "Prose." "```lisp" (append lines '("```")))
  (values (run-clsl "run" (project-file "tests/support/run.lisp") (project-file "tests/docs/examples.lisp")
                    (namestring (truename "page.md")))))

(check-equal 0 (page-status "(defun run () 1)" "(floor 7 2) ; => 3 1" "(list (run) 0.3333)" ";; => (1 0.333)"))
(check-equal 1 (page-status "1" "(error \"x\")"))
(check-equal 1 (page-status "(+ 1 1) ; => 3"))
(check-equal 1 (page-status "(+ 1 1)" ";; => 3" "1"))
(check-equal 1 (page-status ";; Refused: why." "(+ 1 1)"))
(check-equal 1 (page-status ";; Refused: why." "(error \"not clsl's\")"))
(check-equal 0 (page-status ";; Refused." "(clsl::fail \"In A: b c d\")" "```" "```text" "In A: [...] d"))
(check-equal 1 (page-status ";; Refused." "(clsl::fail \"In A: b c d\")" "```" "```text" "In A: e"))
