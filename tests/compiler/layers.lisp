;;;; Includes point one way. No folder of the compiler reaches itself by way of another, and the
;;;; compiler knows neither Lisp nor Vulkan.

(defun source-files (root)
  "The path under ROOT of each C file there."
  (loop for path in (directory (merge-pathnames "**/*.*" root))
        when (member (pathname-type path) '("c" "h" "def") :test #'equal)
          collect (enough-namestring path (truename root))))

(defun includes (path)
  (loop for line in (clsl::split-string #\Newline (file-text path))
        for start = (and (eql 0 (position #\# line)) (search "include" line) (position-if (lambda (char) (find char "<\"")) line))
        when start
          collect (subseq line (1+ start) (position-if (lambda (char) (find char ">\"")) line :start (1+ start)))))

(defun folder-of (file)
  (directory-namestring file))

(defun top-folder-of (file)
  (subseq file 0 (1+ (or (position #\/ file) -1))))

(defun dependencies (root folder-of)
  "(from . to) for each two folders under ROOT of which the first includes a file of the second."
  (let ((files (source-files root)))
    (remove-duplicates
     (loop for file in files
           nconc (loop for included in (includes (merge-pathnames file root))
                       when (and (member included files :test #'string=)
                                 (string/= (funcall folder-of file) (funcall folder-of included)))
                         collect (cons (funcall folder-of file) (funcall folder-of included))))
     :test #'equal)))

(defun cycles (edges)
  "The EDGES that are left once no folder that includes nothing, or that nothing includes, has any."
  (let ((kept (remove-if-not (lambda (edge)
                               (and (assoc (cdr edge) edges :test #'string=) (rassoc (car edge) edges :test #'string=)))
                             edges)))
    (if (= (length kept) (length edges)) kept (cycles kept))))

(defun strangers (root)
  "What is included under ROOT but is not there, nor C's, SPIR-V's, its libraries' or the public interface."
  (let ((files (source-files root)))
    (loop for file in files
          nconc (remove-if (lambda (included)
                             (or (member included files :test #'string=)
                                 (member included '("assert.h" "errno.h" "float.h" "inttypes.h" "math.h" "pthread.h" "setjmp.h"
                                                    "stdarg.h" "stdbool.h" "stddef.h" "stdint.h" "stdio.h" "stdlib.h"
                                                    "string.h" "clsl/interface.h")
                                         :test #'string=)
                                 (member (top-folder-of included) '("spirv/" "shaderc/" "spirv_cross/") :test #'string=)))
                           (includes (merge-pathnames file root))))))

(let ((compiler (project-file "runtime/compiler/")))
  (check (> (length (dependencies compiler #'folder-of)) 20))
  (check-equal '() (cycles (dependencies compiler #'folder-of)))
  (check-equal '() (cycles (dependencies compiler #'top-folder-of)))
  (check-equal '() (strangers compiler)))

;; Above it, each layer includes only those below.
(loop for (layer . above) in '(("vk/" "render/" "host/" "library/" "ecl/")
                               ("runtime/render/" "host/" "library/" "ecl/")
                               ("runtime/host/" "library/"))
      for root = (project-file layer)
      do (check-equal '() (loop for file in (source-files root)
                                when (intersection (mapcar #'top-folder-of (includes (merge-pathnames file root))) above
                                                   :test #'string=)
                                  collect file)))

;; The checks can fail.
(ensure-directories-exist "tangle/a/")
(ensure-directories-exist "tangle/b/")
(write-lines "tangle/a/a.h" "#include \"b/b.h\"" "#include <ecl/ecl.h>")
(write-lines "tangle/b/b.h" "#include \"a/a.h\"" "#include \"vk/gpu.h\"")
(write-lines "tangle/main.c" "#include \"a/a.h\"")
(let ((tangle (truename "tangle/")))
  (check-equal '("a/" "b/") (sort (mapcar #'car (cycles (dependencies tangle #'folder-of))) #'string<))
  (check-equal '("ecl/ecl.h" "vk/gpu.h") (sort (strangers tangle) #'string<)))
