;;;; Looks at exported pages, all in one Chromium. browser.mjs says what a step may be.

(load (project-file "tests/support/pictures.lisp"))

(defun visit (page steps &key frames (webgpu t))
  (list "page" page "frames" frames "webgpu" webgpu
        "steps" (map 'vector (lambda (step) (coerce step 'vector)) steps)))

(defun browse (&rest visits)
  "For each visit, the page's state, title and text."
  (write-lines "jobs.json" (with-output-to-string (*standard-output*)
                             (clsl::write-json (coerce visits 'vector))))
  (multiple-value-bind (status output errors)
      (run "node" (format nil "~a/browser.mjs" (first *arguments*)) "jobs.json")
    (unless (and (eql status 0) (string= errors ""))
      (error "The browser failed: ~a" errors))
    (read-from-string (format nil "(~a)" output))))

(defun check-agrees (name shot image &key (mean 1) (from 0))
  "The mean difference of a channel, in steps of 1/255, is within MEAN. FROM is as for PICTURE-DIFFERENCE."
  (multiple-value-bind (its-largest its-mean) (picture-difference (read-picture shot) image from)
    (format t "~a against render: largest ~d, mean ~,2f~%" name its-largest its-mean)
    (check (<= its-mean mean))))
