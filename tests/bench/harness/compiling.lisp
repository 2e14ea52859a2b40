;;;; The rows that need no device.

(in-package #:clsl)

(defun user-name (name)
  (intern (string name) '#:clsl-user))

(defun time-forms (forms name)
  (let ((name (user-name name)))
    (seconds (mapc #'eval forms) (compile-program name))))

(defun shaderc-on (name)
  (lambda () (%time-shaderc (fresh-text name "frag"))))

(defun time-text (text name)
  (let ((octets (encode-utf-8 text))
        (name (user-name name)))
    (seconds (load-document (octets-document "bench" octets)) (compile-program name))))

(defvar *renamings* 0)

(defun renamer (text)
  "A function that gives TEXT with a new name for each thing that it defines, and the last of those."
  (let* ((names (mapcar (lambda (form) (string (second form))) (read-forms text)))
         (defined (make-hash-table :test #'equalp))
         (pieces (loop with from = 0
                       initially (dolist (name names) (setf (gethash name defined) t))
                       for start = 0 then (1+ end)
                       for end = (position-if (lambda (char) (or (blank-p char) (find char "()"))) text
                                              :start start)
                       when (or (null end) (gethash (subseq text start end) defined))
                         collect (subseq text (shiftf from end) end)
                       while end)))
    (lambda ()
      (let ((suffix (format nil "-~d" (incf *renamings*))))
        (values (with-output-to-string (out)
                  (loop for (piece . more) on pieces
                        do (write-string piece out)
                        when more do (write-string suffix out)))
                (concatenate 'string (first (last names)) suffix))))))

(define-group "compile"
  (dolist (name '(:tiny :medium :large))
    (race (format nil "Forms to SPIR-V, ~(~a~)" name) "shaderc -O0" 31
          (lambda () (time-forms (read-forms (fresh-text name "lisp")) name))
          (shaderc-on name)))
  (dolist (name '(:tiny :medium :large))
    (race (format nil "Text to SPIR-V, ~(~a~)" name) "shaderc -O0" 31
          (lambda () (time-text (fresh-text name "lisp") name))
          (shaderc-on name)))
  (let ((leaf (first (read-forms (fresh-text :large "lisp")))))
    (race "One leaf function of large, to SPIR-V" "shaderc -O0 on the whole" 31
          (lambda () (time-forms (list (subst (random 1.0) 0.25 leaf)) :large))
          (shaderc-on :large))))

(defun timer-of-new-names (name)
  (let ((renamer (renamer (fresh-text name "lisp"))))
    (lambda () (multiple-value-call #'time-text (funcall renamer)))))

(define-group "names"
  (loop with timer = (timer-of-new-names :medium) repeat 500 do (funcall timer))
  (dolist (name '(:medium :large))
    (race (format nil "Text to SPIR-V, new names after 500 shaders, ~(~a~)" name) "redefinition" 31
          (timer-of-new-names name)
          (let ((text (fresh-text name "lisp")))
            (lambda () (time-text text name))))))

(defun larger-text (copies)
  "One shader that calls so many copies of large's functions, each with names of its own."
  (let* ((text (fresh-text :large "lisp"))
         (functions (subseq text 0 (search "(define-shader" text))))
    (format nil "~{~a~}(define-shader larger :fragment ((uv :vec2))
                         (let ((d (+ ~{(c~d-0 (vec3 uv 0.5) 1.0) ~}))) (vec4 d (fwidth d) 0.0 1.0)))"
            (loop for copy below copies
                  collect (format nil "~{~a~%~}"
                                  (mapcar (lambda (line) (replace-all "fn" (format nil "c~d-" copy) line))
                                          (split-string #\Newline functions))))
            (loop for copy below copies collect copy))))

(defun clsl-command (&rest arguments)
  (cons (namestring (merge-pathnames "clsl" *build*)) arguments))

(defun peak-mebibytes (text)
  "The most memory that `clsl check` of TEXT ever holds."
  (let* ((status (namestring (merge-pathnames "status" *scratch*)))
         (form `(write-file ,status (read-file "/proc/self/status"))))
    (%time-process (clsl-command "check" (scratch-file "peak.lisp" (format nil "~a~%~s" text form))))
    (let ((text (decode-utf-8 (read-file status))))
      (/ (parse-integer text :start (+ 6 (search "VmHWM:" text)) :junk-allowed t) 1024.0))))

(define-group "scale"
  (let ((one (larger-text 1))
        (ten (larger-text 10)))
    (flet ((timer (text)
             (let ((forms (read-forms text)))
               (lambda () (time-forms forms :larger))))
           (mebibytes (number) (format nil "~,1f MiB" number)))
      (multiple-value-bind (ten one) (medians 11 (timer ten) (timer one))
        (row "Ten times large: time" "large" (milliseconds ten) (milliseconds one) (/ ten one)))
      (destructuring-bind (none one ten) (mapcar #'peak-mebibytes (list "" one ten))
        (row "Ten times large: memory beyond an empty file's" "large"
             (mebibytes (- ten none)) (mebibytes (- one none)) (/ (- ten none) (- one none)))
        (row "Peak memory of `clsl check`, large" "the limit" (mebibytes one) "100 MiB" (/ one 100))))))

(defun definitions-text (count)
  "COUNT definitions. Each function calls the one before it, or a few that are older, and each shader
has a uniform of its own."
  (with-output-to-string (out)
    (format out "(define-function chain-0 ((x :float)) x) (define-function tree-0 ((x :float)) x)~%")
    (loop for i from 1 to (floor count 4)
          do (format out "(define-shader-constant scale-~d ~:*~d.5)~%" i)
             (format out "(define-function chain-~d ((x :float)) (* (sin (chain-~d x)) 0.5))~%" i (1- i))
             (format out "(define-function tree-~d ((x :float)) (+ (tree-~d x) (* x scale-~2:*~d)))~%"
                     i (floor i 4))
             (format out "(define-shader shader-~d :fragment ((uv :vec2) &uniform (gain-~:*~d :float))~@
                            (vec4 uv (tree-~:*~d gain-~:*~d) 1.0))~%" i))))

(defun time-repl (count)
  "How long a new process's REPL takes over COUNT definitions on its standard input, by its own clock."
  (let* ((result (namestring (merge-pathnames "seconds" *scratch*)))
         (input (scratch-file "definitions.lisp"
                              (format nil "(defvar *start* (clsl::%steady-seconds))~%~a~s~%"
                                      (definitions-text count)
                                      `(write-file ,result (prin1-to-string
                                                            (- (%steady-seconds) ,(user-name :*start*))))))))
    (%time-process (list* "sh" "-c" "exec \"$0\" <\"$1\" >/dev/null" (clsl-command input)))
    (read-from-string (decode-utf-8 (read-file result)))))

(defun evaluation-timer (count)
  (let ((renamer (renamer (definitions-text count))))
    (lambda ()
      (let ((forms (read-forms (funcall renamer))))
        (seconds (mapc #'eval forms))))))

(define-group "repl"
  (flet ((compare (how timer)
           (multiple-value-bind (many few) (medians 11 (funcall timer 2000) (funcall timer 200))
             (row (format nil "2,000 definitions ~a: time" how) "200"
                  (milliseconds many) (milliseconds few) (/ many few)))))
    (compare "by EVAL" #'evaluation-timer)
    (compare "at the REPL" (lambda (count) (lambda () (time-repl count))))))

(define-group "process"
  (race "`clsl check` of tiny, whole process" "glslangValidator -V" 21
        (lambda ()
          (%time-process (clsl-command "check" (scratch-file "tiny.lisp" (fresh-text :tiny "lisp")))))
        (lambda ()
          (%time-process (list "glslangValidator" "--quiet" "-V" "-o" "/dev/null"
                               (scratch-file "tiny.frag" (fresh-text :tiny "frag")))))))
