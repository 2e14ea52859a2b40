;;;; The rows that need no device.

(in-package #:clsl)

(defun user-name (name)
  (intern (string name) '#:clsl-user))

(defun time-forms (forms name)
  (let ((name (user-name name)))
    (seconds (mapc #'eval forms) (compile-program name))))

(defun shaderc-on (name)
  (lambda () (%time-shaderc (fresh-text name "frag"))))

(define-group "compile"
  (dolist (name '(:tiny :medium :large))
    (race (format nil "Forms to SPIR-V, ~(~a~)" name) "shaderc -O0" 31
          (lambda () (time-forms (read-forms (fresh-text name "lisp")) name))
          (shaderc-on name)))
  (dolist (name '(:tiny :medium :large))
    (race (format nil "Text to SPIR-V, ~(~a~)" name) "shaderc -O0" 31
          (lambda ()
            (let ((octets (encode-utf-8 (fresh-text name "lisp"))))
              (seconds (load-document (octets-document "bench" octets))
                       (compile-program (user-name name)))))
          (shaderc-on name)))
  (let ((leaf (first (read-forms (fresh-text :large "lisp")))))
    (race "One leaf function of large, to SPIR-V" "shaderc -O0 on the whole" 31
          (lambda () (time-forms (list (subst (random 1.0) 0.25 leaf)) :large))
          (shaderc-on :large))))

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

(define-group "process"
  (race "`clsl check` of tiny, whole process" "glslangValidator -V" 21
        (lambda ()
          (%time-process (clsl-command "check" (scratch-file "tiny.lisp" (fresh-text :tiny "lisp")))))
        (lambda ()
          (%time-process (list "glslangValidator" "--quiet" "-V" "-o" "/dev/null"
                               (scratch-file "tiny.frag" (fresh-text :tiny "frag")))))))
