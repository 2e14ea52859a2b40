;;;; Prints the reference page from the table of built-ins:
;;;;   build/clsl run docs/reference.lisp > docs/reference.md

(format t "# Reference

Every built-in shader form. [language.md](language.md) gives the rules that they share, and
`(describe-definition 'name)` shows one at the REPL. `[a]` may be left out, and `a...` repeated.

`docs/reference.lisp` writes this page from the table in `runtime/compiler/frontend/check/builtins.def`
and from the definitions in `lisp/prelude/`.
")

(defun rows-by-section ()
  (let* ((rows (clsl::builtin-rows))
         (sections (remove-duplicates (mapcar #'fourth rows) :test #'string= :from-end t)))
    (stable-sort rows #'< :key (lambda (row) (position (fourth row) sections :test #'string=)))))

(loop with heading = nil
      for (name usage documentation section stages rule) in (rows-by-section)
      unless (equal section (shiftf heading section))
        do (format t "~%## ~a~2%| Form | Meaning |~%| --- | --- |~%" section)
      do (format t "| `(~(~a~)~:[ ~a~;~*~])` | ~a~a |~%"
                 name (string= usage "") usage documentation (clsl::builtin-remarks stages rule)))
