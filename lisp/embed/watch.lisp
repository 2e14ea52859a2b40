;;;; What an application's program was asked to be, so that it can be compiled again when any of its
;;;; shaders has changed.

(in-package #:clsl)

(defstruct (watch (:constructor make-watch (designator target optimize cover-p)) (:copier nil))
  (designator nil :type (or symbol list) :read-only t)
  (target :vulkan :type keyword :read-only t)
  (optimize nil :type boolean :read-only t)
  (cover-p nil :type boolean :read-only t)
  ;; The stages and their versions, as of the last attempt.
  (seen '() :type list))

(defun name-from-c (text)
  (handler-case (find-defined-name text (mapcar #'car (defined-names)) "The source loaded so far")
    (clsl-error (failure)
      (error (make-refusal nil nil "~a" failure)))))

(defun watch-request (name shaders target optimize cover-p)
  "SHADERS has a name or NIL for each stage, and counts if NAME is NIL. TARGET is C's number."
  (make-watch (if name
                  (name-from-c name)
                  (loop for stage in *stages*
                        for shader in shaders
                        when shader append (list stage (name-from-c shader))))
              (nth target '(:vulkan :glsl :wgsl)) optimize cover-p))

(defun build-request (watch)
  "(program . covered-p), or NIL if nothing has changed since the last request."
  (let* ((designator (watch-designator watch))
         (stages (designated-stages designator))
         (now (list stages (stage-versions stages))))
    (cond ((equal now (shiftf (watch-seen watch) now)) nil)
          ((and (watch-cover-p watch) (eq (watch-target watch) :vulkan))
           (let ((*through-shaderc* (watch-optimize watch)))
             (multiple-value-call #'cons (drawable-program designator))))
          (t (list (compile-program designator :target (watch-target watch)
                                               :optimize (watch-optimize watch)))))))
