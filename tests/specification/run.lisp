;;;; Runs one of the specification's own runners, which judges its cases itself.

(check-run 0 (apply #'run-clsl "run" *arguments*) "passed, 0 failed")
