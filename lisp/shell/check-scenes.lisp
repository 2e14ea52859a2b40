;;;; What `clsl check` can tell of scenes with no device. It runs none of their Lisp: a value that
;;;; is not a constant stays unknown, and the graph is connected as for drawing, with the rest.

(in-package #:clsl)

(defun unknown-value ()
  "Stands for a value that is known only once a scene starts, as a uniform's function does."
  (fail "A scene that is only being checked has no values."))

(defun unknown-p (value)
  (eq value #'unknown-value))

(defun has-unknown-p (value)
  (or (unknown-p value) (and (plain-list-p value) (some #'has-unknown-p value))))

(defun foresee-call (form top-level-p)
  (let ((operator (first form)))
    (cond ((and top-level-p (symbolp operator) (not (fboundp operator)))
           (fail "No Lisp function is named ~a. If the list is data, write '~a." operator (briefly form)))
          ((member operator '(list list* cons append))
           (let ((operands (mapcar (lambda (operand) (foresee operand top-level-p)) (rest form))))
             (or (ignore-errors (let ((list (apply operator operands))) (and (plain-list-p list) list)))
                 #'unknown-value)))
          (t #'unknown-value))))

(defun foresee (form top-level-p)
  "FORM's value, as far as it is made of constants. With TOP-LEVEL-P, it can see no local names."
  (typecase form
    ((cons (eql quote) cons) (second form))
    ((cons (eql si:quasiquote)) (foresee (macroexpand-1 form) top-level-p))
    (cons (if (plain-list-p form) (foresee-call form top-level-p) #'unknown-value))
    (symbol (cond ((and (boundp form) (constantp form)) (symbol-value form))
                  ((or (not top-level-p) (boundp form) (si:specialp form)
                       (nth-value 1 (macroexpand-1 form)))
                   #'unknown-value)
                  (t (fail "The variable ~a has no value. For the name itself, write '~:*~a." form))))
    (t form)))

(defun call-as-check (function)
  "FUNCTION's value, or NIL if it fails, which becomes a warning. Its own warnings are dropped, since
defining has given them."
  (let ((subject nil))
    (handler-case (handler-bind ((warning #'muffle)
                                 (clsl-error (lambda (failure)
                                               (declare (ignore failure))
                                               (setf subject *subject*))))
                    (funcall function))
      (clsl-error (failure)
        (let ((text (condition-text failure)))
          (warn 'shader-warning :severity :warning :definition (second (third subject))
                                :place (cdr subject) :message text :report text))))))

(defmacro as-check ((subject) &body body)
  `(call-as-check (lambda () (let ((*subject* ,subject)) ,@body))))

(defun check-mesh-file (path scene)
  (let ((*image-folder* (scene-folder scene)))
    (unless (find-mesh-file path)
      (fail ":MESH is given ~a, but there is no such file." path))))

(defun foreseen-options (options scene pass)
  "The options that are known and right, and the keys of the others."
  (loop with source = (scene-source scene)
        with top-level-p = (and source (eq (source-form source) (scene-form scene)))
        for (key form) on options by #'cddr
        for option = (as-check ((subject-in scene pass key))
                       (let ((value (foresee form top-level-p)))
                         (when (and (eq key :mesh) (typep value '(or string pathname)))
                           (check-mesh-file value scene))
                         (when (if (member key '(:uniforms :vertices :instances))
                                   (or (named-values-p value) (not (has-unknown-p value)))
                                   (not (has-unknown-p value)))
                           (list key (check-option key value)))))
        if option append option into known
          else collect key into unknown
        finally (return (values known unknown))))

(defun already-reported-p (designator)
  "Whether a definition that DESIGNATOR needs has been refused."
  (some (lambda (name)
          (let ((definition (and (symbolp name) (designated-definition name))))
            (if definition (definition-breakage definition) (assoc name *refused-names*))))
        (and (plain-list-p (as-list designator)) (as-list designator))))

(defun compile-for-check (pass index)
  (unless (already-reported-p (pass-designator pass))
    (as-check ((pass-subject pass))
      (multiple-value-call #'make-compiled-pass pass index (drawable-program (pass-designator pass))))))

;;; Uniforms

(defun foresee-file (parameter value graph)
  (cond ((not (typep value '(or string pathname))) (refuse-value parameter value))
        ((not (%file-stamp (let ((*image-folder* (scene-folder (graph-scene graph))))
                             (find-image-file value))))
         (fail "The uniform ~a is given ~a, but there is no such file." (parameter-name parameter) value))))

(defun foreseen-uniform (value parameter pass graph)
  "What can stand for VALUE, once it has been checked, in a graph that has no device."
  (let ((kind (parameter-kind parameter)))
    (cond ((or (has-unknown-p value) (functionp value) (eq kind :buffer)))
          ((eq kind :value) (%pack-uniform (compiled-pass-program pass) (parameter-index parameter) value))
          ((names-picture-p value parameter) (return-from foreseen-uniform value))
          (t (dolist (element (or (given-elements parameter value) (list value)))
               (if (eq kind :sampler)
                   (check-sampler parameter element)
                   (foresee-file parameter element graph)))))
    #'unknown-value))

(defun foreseen-uniforms (pass graph open-p)
  "A value for each of PASS's uniforms but the textures that can only be pictures. A caller may
give the others, and with OPEN-P the scene may give any."
  (loop for parameter in (compiled-pass-parameters pass)
        for (value found) = (multiple-value-list (given-value parameter pass graph '()))
        when (or found open-p (not (eq (parameter-kind parameter) :texture)))
          collect (parameter-name parameter)
          and collect (or (and found (as-check ((subject-in (graph-scene graph) (compiled-pass-index pass) :uniforms))
                                       (foreseen-uniform value parameter pass graph)))
                          #'unknown-value)))

(defun check-for-strays (uniforms passes subject)
  (loop for name in uniforms by #'cddr
        do (as-check (subject)
             (unless (some (lambda (pass) (find-parameter name pass)) passes)
               (fail "No uniform is named ~a, so its value is not used.~@[ The uniforms: ~{~a~^, ~}.~]" name
                     (remove-duplicates (loop for pass in passes
                                              append (mapcar #'parameter-name (compiled-pass-parameters pass)))
                                        :test #'string= :from-end t))))))

;;; Connections

(defun connect-for-check (handle graph passes uniforms)
  "UNIFORMS holds a property list for each pass. Gives a texture that has no value, and its pass."
  (loop for pass in passes
        for given in uniforms
        do (with-pass-blamed (pass)
             (%add-pass handle (compiled-pass-name pass)
                        (list* :instances nil :indices nil (native-pass-options pass nil)))
             (give-uniforms handle pass graph given)))
  (connect-graph handle graph passes)
  (find-unset handle passes))

(defun check-connections (graph passes uniforms)
  "The graph tells of one missing picture at a time, so it is connected again after each."
  (loop while (call-with-native-graph
               (make-compiled-graph graph passes)
               (lambda (handle)
                 (multiple-value-bind (parameter pass)
                     (call-as-check (lambda () (connect-for-check handle graph passes uniforms)))
                   (when parameter
                     (call-as-check (lambda () (refuse-unset parameter pass handle graph '())))
                     (setf (getf (nth (compiled-pass-index pass) uniforms) (parameter-name parameter))
                           #'unknown-value)))))))

(defun check-passes (graph passes unknown)
  "UNKNOWN lists, for the scene and then each pass, the options that it has but that are not known."
  (let* ((scene (graph-scene graph))
         (uniforms (loop for pass in passes
                         for keys in (rest unknown)
                         collect (and pass (foreseen-uniforms
                                            pass graph (member :uniforms (append keys (first unknown))))))))
    (dolist (pass (remove nil passes))
      (check-for-strays (compiled-pass-option pass :uniforms) (list pass)
                        (subject-in scene (compiled-pass-index pass) :uniforms)))
    (unless (member nil passes)
      (check-for-strays (graph-option graph :uniforms) passes (subject-in scene nil :uniforms))
      (unless (some (lambda (keys) (intersection keys '(:as :depth-as :over :depth))) unknown)
        (check-connections graph passes uniforms)))))

(defun check-scene (scene)
  (multiple-value-bind (documentation options passes) (split-scene (cddr (scene-form scene)))
    (declare (ignore documentation))
    (let* ((foreseen (cons (multiple-value-list (foreseen-options options scene nil))
                           (loop for pass in passes
                                 for index from 0
                                 collect (multiple-value-list (foreseen-options (rest pass) scene index)))))
           (graph (scene-graph scene (caar foreseen)
                               (loop for (known unknown) in (rest foreseen)
                                     collect (append known (and (member :groups unknown) '(:groups 1)))))))
      (check-passes graph
                    (loop for pass in (graph-passes graph)
                          for index from 0
                          collect (compile-for-check pass index))
                    (mapcar #'second foreseen)))))

(defun check-scenes ()
  (mapc #'check-scene (reverse (remove nil *scenes* :key #'scene-form))))

(pushnew 'check-scenes *final-checks*)
