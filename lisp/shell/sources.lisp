;;;; clsl's own source, which is built into the program so that an editor can be shown it.

(in-package #:clsl)

(defstruct (origin (:constructor make-origin (file position)) (:copier nil) (:predicate nil))
  "Where a name is defined, in a file that is built into the program."
  (file "" :type string :read-only t)
  (position 0 :type fixnum :read-only t))

(defun embedded-text (file)
  (decode-utf-8 (%embedded-file file)))

(defun name-after (marker line)
  "The name that follows MARKER in LINE, past any other word that MARKER begins."
  (let* ((found (search marker line))
         (gap (and found (position #\Space line :start found)))
         (start (and gap (position-if-not (lambda (char) (find char " (\"")) line :start gap))))
    (and start (string-upcase (subseq line start (token-end line start))))))

(defun defined-on-line (line)
  (and (plusp (length line))
       (case (char line 0)
         (#\( (and (looking-at-p "de" line 1) (name-after "(def" line)))
         (#\B (name-after "BUILTIN(" line))
         (t (and (find #\: line) (name-after ":reader" line))))))

(defvar *origins* nil
  "From a name to its origins, once an editor has asked.")

(defun index-sources ()
  (let ((index (make-hash-table :test #'equal)))
    (dolist (file (remove "demos/" (%embedded-file-names) :key #'path-folder :test #'string=) index)
      (loop with start = 0
            for line in (split-string #\Newline (embedded-text file))
            for name = (defined-on-line line)
            when name do (push (make-origin file start) (gethash name index))
            do (incf start (1+ (length line)))))))

(defun find-origin (name kind)
  "Where NAME, a string, is defined: for KIND :LISP as part of clsl, and for :SHADER in its language."
  (find-if (lambda (origin)
             (let ((file (origin-file origin)))
               (eq (eq kind :shader)
                   (and (member (path-folder file)
                                '("lisp/library/" "lisp/prelude/" "runtime/compiler/frontend/check/")
                                :test #'string=)
                        t))))
           (gethash name (or *origins* (setf *origins* (index-sources))))))

(defun lisp-origin (symbol)
  "That of one of clsl's Lisp names. A struct's stands for its accessors."
  (let ((name (symbol-name symbol)))
    (and (eq (symbol-package symbol) (find-package '#:clsl))
         (or (find-origin name :lisp)
             (and (fboundp symbol) (find-origin (subseq name 0 (position #\- name)) :lisp))))))

(defun lisp-lambda-list (symbol)
  "That of one of clsl's functions or macros, which compiling has left out, and whether it is known."
  (let ((origin (and (fboundp symbol) (lisp-origin symbol))))
    (when origin
      (let* ((text (embedded-text (origin-file origin)))
             (start (origin-position origin))
             (parts (and (char= (char text start) #\() (span-parts (scan-form text start)))))
        (values (if (some (lambda (head) (and parts (spells-p text (first parts) head)))
                          '(defun defmacro))
                    (let ((*package* (find-package '#:clsl))
                          (*readtable* (copy-readtable nil)))
                      (read-from-string text t nil :start (span-start (third parts))))
                    '(object))
                t)))))

(defun origin-path (origin)
  "The name of a copy of ORIGIN's file, in the user's cache."
  (let ((path (user-file "XDG_CACHE_HOME" ".cache/" (format nil "source/~a" (origin-file origin)))))
    (write-file (ensure-directories-exist path) (%embedded-file (origin-file origin)))
    (native-path path)))
