;;;; Whether a pass has been given the same as before, which decides if a :ONCE pass keeps its result.
;;;; Starting a scene again makes new textures and buffers, so those are compared by their contents.
;;;; runtime/render/reruns.c compares the code, and follows a change from pass to pass.

(in-package #:clsl)

(defvar *revision-count* (list 0))

(defun same-texture-p (a b)
  (and (equal (list (texture-width a) (texture-height a) (texture-format a) (texture-options a))
              (list (texture-width b) (texture-height b) (texture-format b) (texture-options b)))
       (equalp (texture-octets a) (texture-octets b))))

(defun same-value-p (a b)
  "False where it cannot be told: a function may give anything, and a file may have been saved."
  (or (eql a b)
      (typecase a
        (cons (and (listp b) (= (length a) (length b)) (every #'same-value-p a b)))
        (symbol (and (symbolp b) (string= a b)))
        ((or string pathname) nil)
        (vector (and (vectorp b) (equalp a b)))
        (mesh (and (mesh-p b) (equalp (mesh-octets a) (mesh-octets b))))
        (texture (and (texture-p b) (same-texture-p a b)))
        (buffer (and (buffer-p b) (equalp (buffer-contents a) (buffer-contents b)))))))

(defun pass-arguments (pass graph)
  "All that the scene gives PASS, with its textures in place of their files."
  (append (loop for key in (pass-options (compiled-pass-pass pass)) by #'cddr
                unless (eq key :uniforms) collect key and collect (compiled-pass-option pass key))
          (loop for parameter in (compiled-pass-parameters pass)
                for value = (given-value parameter pass graph '())
                collect (or (cdr (assoc value (graph-textures graph) :test #'equal)) value))))

(defun same-pass-p (pass graph old old-graph)
  (and (string= (compiled-pass-name pass) (compiled-pass-name old))
       ;; The old one's textures may have been freed, or lost with their device.
       (ignore-errors (same-value-p (pass-arguments pass graph) (pass-arguments old old-graph)))))

(defun revise-passes (handle compiled old)
  "Give each pass of COMPILED the revision of one in OLD that had the same arguments, or a new one."
  (loop with passes = (compiled-graph-passes compiled)
        with candidates = (and old (compiled-graph-passes old))
        for remaining on passes
        for pass = (first remaining)
        for twin = (and (some (lambda (later) (compiled-pass-option later :once)) remaining)
                        (find-if (lambda (candidate)
                                   (same-pass-p pass (compiled-graph-graph compiled)
                                                candidate (compiled-graph-graph old)))
                                 candidates))
        do (setf candidates (remove twin candidates)
                 (compiled-pass-revision pass) (if twin
                                                   (compiled-pass-revision twin)
                                                   (mp:atomic-incf (car *revision-count*))))
           (%revise-pass handle (compiled-pass-index pass) (compiled-pass-revision pass))))

(defun note-changed-uniforms (pipeline compiled uniforms old)
  "Tell PIPELINE which passes get another value from a caller's UNIFORMS than from OLD."
  (dolist (pass (compiled-graph-passes compiled))
    (when (notevery (lambda (parameter)
                      (eql (find-named (parameter-name parameter) uniforms)
                           (find-named (parameter-name parameter) old)))
                    (compiled-pass-parameters pass))
      (%change-pass pipeline (compiled-pass-index pass))
      ;; Its targets may have been dropped.
      (setf (compiled-graph-size compiled) '()))))
