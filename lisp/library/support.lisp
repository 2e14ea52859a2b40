;;;; How the library's functions are defined at start-up, blamed, and taken into a package.

(in-package #:clsl)

(defvar *library-forms* '())

(defun define-in-library (kind form)
  (push form *library-forms*)
  ;; It has no source: the library's files are not on the user's machine.
  (define kind form nil))

(defun construction (form)
  "Code that builds FORM. ECL would read a quoted one back from text at every start, and slowly."
  (typecase form
    (cons `(list ,@(mapcar #'construction form)))
    ;; The core would print a ratio, in case a report needs it.
    (ratio (float form))
    (t `',form)))

(defmacro clsl-library::define-function (&rest parts)
  `(define-in-library :function ,(construction (cons 'define-function parts))))

(defmacro clsl-library::define-shader-variable (&rest parts)
  `(define-in-library :variable ,(construction (cons 'define-shader-variable parts))))

(defmacro clsl-library::define-added-function (name &rest parts)
  "For a name that the first release left to users. One of theirs may be called before it is defined,
so nothing in the library calls this, and a misuse of it is refused only once a shader reaches it."
  `(progn (clsl-library::define-function ,name ,@parts)
          (%mark-added ',name)))

;;; The library is right, so a refusal inside it is the fault of the call that led there.

(defun library-place-p (place)
  (and (consp place) (member (second place) *library-forms* :test #'eq)))

(defun blame-caller (diagnostic)
  (let ((call (and (library-place-p (diagnostic-place diagnostic))
                   (find-if-not #'library-place-p (mapcar #'car (diagnostic-others diagnostic))))))
    (when (consp call)
      (with-slots (definition place report others) diagnostic
        (let ((form (briefly (first call))))
          (setf definition (second (second call))
                place call
                others (remove-if #'library-place-p (remove call others :key #'car) :key #'car)
                report (format nil "In ~a: ~a~%is a call that the library cannot carry out.~%~
                                    ~a~%  in: ~a"
                               definition form
                               (subseq report 0 (search (format nil "~%Reached from") report))
                               form)))))
    diagnostic))

;;; Calling a library function before USE-PACKAGE interns its name, and that must not make
;;; USE-PACKAGE fail. A name that the user has given a meaning stays theirs.

(defun make-way-for-library (package)
  (do-external-symbols (export '#:clsl-library)
    (multiple-value-bind (own status) (find-symbol (symbol-name export) package)
      (cond ((or (null status) (eq own export)))
            ((or (not (eq status :internal)) (gethash own *definitions*) (fboundp own) (boundp own))
             (shadowing-import own package))
            (t (unintern own package))))))

(let ((use #'use-package))
  (replace-function 'use-package
                    (lambda (used &optional (package *package*))
                      (when (find (find-package '#:clsl-library) (as-list used) :key #'find-package)
                        (make-way-for-library package))
                      (funcall use used package))))
