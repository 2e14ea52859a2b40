;;;; Times clsl beside its peers, and prints a table of medians:  bench run run.lisp BUILD [GROUP...]
;;;; The two sides of a row take turns, and each round has a constant that no cache has seen.

(in-package #:clsl)

(defparameter *harness* (directory-namestring *load-truename*))
(defparameter *build* (truename (format nil "~a/" (pop *arguments*))))
(defparameter *scratch* (ensure-directories-exist (merge-pathnames "bench-files/" *build*)))
(defparameter *groups* '())

(ext:setenv "__GL_SHADER_DISK_CACHE" "0")
(ext:setenv "MESA_SHADER_CACHE_DISABLE" "true")
(setf *use-pipeline-cache* nil)

(defmacro define-group (name &body body)
  `(setf *groups* (append *groups* (list (cons ,name (lambda () ,@body))))))

(defmacro seconds (&body body)
  (let ((start (gensym)))
    `(let ((,start (%steady-seconds)))
       ,@body
       (- (%steady-seconds) ,start))))

(defun median (numbers)
  (nth (floor (length numbers) 2) (sort (copy-list numbers) #'<)))

(defun medians (rounds ours theirs)
  "Each is a function that does its work once and returns a figure. A round before the others warms up,
unless the work is so slow that there is only one."
  (let ((pairs (last (loop repeat (if (= rounds 1) 1 (1+ rounds)) collect (cons (funcall ours) (funcall theirs)))
                     rounds)))
    (values (median (mapcar #'car pairs)) (median (mapcar #'cdr pairs)))))

(defun row (work peer ours theirs ratio)
  (format t "| ~a | ~a | ~a | ~a | ~,2f |~%" work ours peer theirs ratio)
  (finish-output))

(defun milliseconds (seconds)
  (format nil "~,vf ms" (cond ((< seconds 1e-3) 3) ((< seconds 1e-2) 2) (t 1)) (* 1000 seconds)))

(defun race (work peer rounds ours theirs)
  (multiple-value-bind (ours theirs) (medians rounds ours theirs)
    (row work peer (milliseconds ours) (milliseconds theirs) (/ theirs ours))))

;;; The shaders

(defvar *constants* (progn (setf *random-state* (make-random-state t)) (random 400000)))

(defun replace-all (old new text)
  (let ((at (search old text)))
    (if at
        (concatenate 'string (subseq text 0 at) new (replace-all old new (subseq text (+ at (length old)))))
        text)))

(defun project-text (name)
  (decode-utf-8 (read-file (format nil "~a../../../~a" *harness* name))))

(defun source-text (name type)
  (case name
    (:bloom (project-text "tests/bench/scenes/bloom.lisp"))
    (:marched (replace-all "0.75" "0.512345" (project-text "demos/marched.lisp")))
    (t (project-text (format nil "tests/bench/~(~a~).~a" name type)))))

(defun fresh-text (name type)
  "A shader of the benchmark, with a new constant."
  (replace-all "0.512345" (format nil "0.~d" (+ 500000 (incf *constants*))) (source-text name type)))

(defun read-forms (text)
  (let ((forms '()))
    (map-typed-forms (lambda (form) (push form forms)) text)
    (nreverse forms)))

(defun scratch-file (name text)
  (write-file (namestring (merge-pathnames name *scratch*)) text))

(dolist (file '("compiling" "drawing" "differentiating" "files"))
  (load (format nil "~a~a.lisp" *harness* file)))

(format t "| Work | clsl | Peer | Its figure | Ratio |~%| --- | --- | --- | --- | --- |~%")
(loop for (name . function) in *groups*
      when (or (null *arguments*) (member name *arguments* :test #'string=))
        do (let ((*package* (find-package '#:clsl-user)))
             (funcall function)))
(when *device*
  (format t "~%Drawn on ~a.~%" (device-name)))
