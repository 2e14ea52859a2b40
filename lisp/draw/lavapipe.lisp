;;;; The variants that lavapipe draws in place of a program.
;;;;
;;;; It is slow to compile a large constant table, and to divide, which two passes make up for. Its
;;;; older versions end all of a shader's loops once they have gone round so many times together, so
;;;; a program that might get that far is made to find out.

(in-package #:clsl)

(defconstant +lavapipe-rounds+ 65535)

(defparameter *cut-loops-name* "clsl cut loops")

(defun lavapipe-p ()
  (search "llvmpipe" (device-name)))

(defun may-be-cut-short-p (stages)
  (some-shader (lambda (name overrides) (%may-exceed-rounds-p name +lavapipe-rounds+ overrides)) stages))

(defun lavapipe-options (stages)
  (append (and (may-be-cut-short-p stages) '(:cut-loops t))
          (and (may-gain-on-cpu-p stages) '(:cpu t))))

(defun current-twin (program designator constants)
  "The program that the definitions now give, unless PROGRAM was compiled from others."
  (if (program-p designator)
      (let ((current (handler-bind ((warning #'muffle-warning)) (current-drawable designator constants))))
        (and (loop for stage in (program-stages designator)
                   always (equalp (program-code current stage) (program-code program stage)))
             current))
      program))

(defun device-variant (program designator constants)
  "What to draw in place of PROGRAM, which is DESIGNATOR's or a variant of it."
  (let* ((options (and (lavapipe-p)
                       (lavapipe-options (with-constants (designated-stages designator) constants))))
         (current (and options (current-twin (plain-program program) designator constants))))
    (if current
        (program-variant current
                         (append options (program-options (if (program-original program) program current))))
        program)))

(defun device-variants (graph programs)
  "PROGRAMS, which GRAPH-PROGRAMS gave, with such variants where the device needs them."
  (loop with passes = (graph-passes graph)
        for (program fullscreen-p live role) in programs
        ;; What a watch has added is no pass of the graph's.
        collect (list (if role
                          program
                          (device-variant program (pass-designator (pop passes))
                                          (graph-option graph :constants)))
                      fullscreen-p live role)))

(defun checks-loops-p (pass)
  (getf (program-options (compiled-pass-program pass)) :cut-loops))

(defun call-checking-loops (pipeline passes function)
  (let ((lent '()))
    (unwind-protect
         (progn (dolist (pass (remove-if-not #'checks-loops-p passes))
                  (push (cons pass (make-buffer '(:array :uint) 1)) lent)
                  (%set-uniform pipeline (compiled-pass-index pass) *cut-loops-name*
                                (buffer-handle (cdar lent))))
                (funcall function)
                (loop for (pass . buffer) in (reverse lent)
                      when (plusp (aref (buffer-contents buffer) 0))
                        do (warn-once pass "In ~a: its loops were cut short, so what it gave is wrong.~%~
                                            This version of lavapipe ends all of an invocation's loops once ~
                                            they have gone~%round ~:d times together. Spread the work over ~
                                            more frames or invocations,~%or use a GPU or a newer Mesa."
                                      +lavapipe-rounds+)))
      (mapc #'free-buffer (mapcar #'cdr lent)))))
