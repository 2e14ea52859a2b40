;;;; Fails if clsl's Lisp calls a function that neither it nor a native defines.
;;;;   clsl run undefined.lisp BUILD-FOLDER/lisp/

(clsl::load-prelude)

(let* ((built (truename (first *arguments*)))
       (sources (merge-pathnames "../" (directory-namestring *load-truename*)))
       (status 0))
  (dolist (calls (or (directory (merge-pathnames "**/*.calls" built))
                     (error "No Lisp has been built in ~a." built)))
    (let ((source (make-pathname :type "lisp" :defaults (enough-namestring calls built))))
      (when (probe-file (merge-pathnames source sources))
        (dolist (name (with-open-file (in calls) (read in)))
          (when (and (member (symbol-package (if (consp name) (second name) name))
                             (mapcar #'find-package '(#:clsl #:clsl-prelude)))
                     (not (fboundp name)))
            (format t "lisp/~a calls ~a, which is not defined.~%" source name)
            (setf status 1))))))
  (ext:quit status))
