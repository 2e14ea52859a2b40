;;;; Writes the panel's values into the source, as their uniforms' :DEFAULTs. Each file is scanned as
;;;; it is now, whatever has been edited since it was loaded, and no other byte of it changes.

(in-package #:clsl)

(defun reached-definitions (compiled)
  "COMPILED's shaders, and the functions that they name, directly or not."
  (let ((reached '()))
    (labels ((reach (definition)
               (when (and definition (not (member definition reached)))
                 (push definition reached)
                 (visit (cddr (definition-form definition)))))
             (visit (form)
               (loop while (consp form) do (visit (pop form)))
               (when (symbolp form)
                 (reach (find-definition form :function)))))
      (dolist (pass (compiled-graph-passes compiled) reached)
        (dolist (source (program-sources (compiled-pass-program pass)))
          (reach (find-definition source :shader)))))))

(defun definition-file (definition)
  (let ((source (definition-source definition)))
    (and source (file-identity (document-name (source-document source)))
         (document-name (source-document source)))))

(defun declaration-span (definition name text)
  "Where DEFINITION declares the uniform NAME in TEXT, if it is written out there."
  (let* ((found (loop for span = (scan-form text 0) then (scan-form text (max (span-end span) (1+ (span-start span))))
                      while (< (span-start span) (length text))
                      when (definition-span (definition-form definition) text span) collect it))
         (parameters (and found (nth (if (eq (definition-kind definition) :shader) 3 2)
                                     (span-parts (first (last found)))))))
    (find-if (lambda (span) (and (span-parts span) (spells-p text (first (span-parts span)) name)))
             (member-if (lambda (span) (spells-p text span '&uniform))
                        (and parameters (span-parts parameters))))))

(defun option-span (declaration key text)
  (loop for (name value) on (cddr (span-parts declaration)) by #'cddr
        when (spells-p text name key) return value))

(defun default-text (type value)
  (with-standard-io-syntax
    (let ((*print-readably* nil))
      (if (vectorp value)
          (format nil "~((~a~{ ~a~})~)" type (coerce value 'list))
          (format nil "~(~a~)" value)))))

(defun default-change (declaration text new)
  "(start end text). All the defaults of one uniform must agree, so each that there is is replaced."
  (let ((old (option-span declaration :default text))
        (end (span-end (first (last (span-parts declaration))))))
    (cond (old (list (span-start old) (span-end old) new))
          ((or (option-span declaration :range text) (option-span declaration :color text))
           (list end end (format nil " :default ~a" new))))))

(defun spliced (octets text changes)
  "OCTETS, whose document has TEXT, with CHANGES made."
  (loop with offsets = (octet-offsets octets text)
        for (start end new) in (sort (copy-list changes) #'> :key #'first)
        do (setf octets (concatenate 'octets (subseq octets 0 (aref offsets start)) (encode-utf-8 new)
                                     (subseq octets (aref offsets end))))
        finally (return octets)))

(defun write-defaults (file definitions settings)
  "Returns the names of the SETTINGS that DEFINITIONS have a place for in FILE."
  (let* ((octets (read-file file))
         (text (document-text (octets-document (native-path file) octets)))
         (changes '())
         (written '()))
    (loop for (name type value) in settings
          do (dolist (definition definitions)
               (let* ((declaration (declaration-span definition name text))
                      (change (and declaration (spells-p text (or (second (span-parts declaration)) declaration) type)
                                   (default-change declaration text (default-text type value)))))
                 (when change
                   (pushnew change changes :key #'first)
                   (pushnew name written)))))
    (when changes
      (write-file file (spliced octets text changes)))
    written))

(defun save-defaults (settings compiled uniforms)
  "SETTINGS holds (name type value). Returns what to tell the user, who has given the window UNIFORMS."
  (unless settings
    (fail "No value has been changed."))
  (let* ((definitions (with-compiler-lock (reached-definitions compiled)))
         (written (loop for file in (remove-duplicates (remove nil (mapcar #'definition-file definitions))
                                                       :test #'equal)
                        append (write-defaults file (remove file definitions :key #'definition-file :test-not #'equal)
                                               settings))))
    (flet ((hidden-p (name)
             (some (lambda (pass)
                     (let ((parameter (find-parameter name pass)))
                       (and parameter (nth-value 1 (given-value parameter pass (compiled-graph-graph compiled) uniforms)))))
                   (compiled-graph-passes compiled))))
      (string-left-trim
       " " (format nil "~@[Saved ~{~(~a~)~^, ~}.~]~@[ No file spells out the declaration of ~{~(~a~)~^, ~}.~]~
                        ~@[ A value that is given hides the default of ~{~(~a~)~^, ~}.~]"
                   (remove-duplicates written) (set-difference (mapcar #'first settings) written)
                   (remove-if-not #'hidden-p (remove-duplicates written)))))))
