;;;; Variants: other forms for some shader constants, for one program alone. They travel in its list
;;;; of stages, under :CONSTANTS, so whatever follows edits of a program follows a variant's too.

(in-package #:clsl)

(defun unquoted (form)
  (if (and (consp form) (eq (first form) 'quote) (consp (rest form))) (second form) form))

(defun constants-fault (constants)
  (unless (and (listp constants)
               (ignore-errors (evenp (list-length constants)))
               (loop for name in constants by #'cddr always (and name (symbolp name))))
    (format nil ":CONSTANTS takes names and shader forms in turn, such as (LIGHTS 4), and not ~a."
            (briefly constants))))

(defun stage-constants (stages)
  (unquoted (getf stages :constants)))

(defun without-constants (stages)
  (loop for (key value) on stages by #'cddr
        unless (eq key :constants) append (list key value)))

(defun with-constants (stages constants)
  "STAGES with CONSTANTS ahead of any that they have, where they win."
  (cond ((null constants) stages)
        ((constants-fault constants) (error (make-refusal nil nil "~a" (constants-fault constants))))
        (t (append (without-constants stages)
                   (list :constants (append constants (stage-constants stages)))))))

(defun constant-names ()
  (with-compiler-lock
    (loop for name being the hash-keys of *definitions*
          when (find-definition name :constant) collect name)))

(defun overridden-constant (name)
  "The shader constant NAME, or else the only one that is spelled like it, as a keyword may be."
  (let ((namesakes (if (find-definition name :constant)
                       (list name)
                       (remove name (constant-names) :test-not #'string=))))
    (cond ((rest namesakes)
           (error (make-refusal nil nil "~a could be ~{~s~^ or ~}. Give its package." name namesakes)))
          (namesakes (first namesakes))
          (t (error (make-refusal nil nil "No shader constant is named ~a, so it cannot be overridden. ~
                                           ~:[DEFINE-SHADER-CONSTANT makes one that can~;~:*Those ~
                                           are ~{~a~^, ~}~]."
                                  name (sort (constant-names) #'string<)))))))

(defun stage-overrides (stages)
  "A definition for each constant that STAGES override, as the core takes them."
  (let ((forms (loop for (name form) on (stage-constants stages) by #'cddr
                     collect (list 'define-shader-constant (overridden-constant name) form))))
    (and forms (remove-duplicates forms :key #'second :from-end t))))

;;; As the command line and C give them

(defun read-sole-form (text)
  "The one form that TEXT spells, and whether it spells one."
  (let ((*read-eval* nil))
    (handler-case (multiple-value-bind (form end) (read-from-string text)
                    (values form (every #'blank-p (subseq text end))))
      (error () (values nil nil)))))

(defun read-constant (text)
  (let ((equals (position #\= text)))
    (multiple-value-bind (name name-p) (read-sole-form (subseq text 0 equals))
      (multiple-value-bind (form form-p) (read-sole-form (if equals (subseq text (1+ equals)) "t"))
        (unless (and name-p name (symbolp name) form-p)
          (error (make-refusal nil nil "~s is not a constant's name, = and one shader form, as ~
                                        \"lights=4\" and \"tint=(vec3 1 0 0)\" are." text)))
        (list name (cond ((not (symbolp form)) form)
                         ((string= form "TRUE") t)
                         ((string= form "FALSE") nil)
                         (t form)))))))

(defun read-constants (texts)
  "What :CONSTANTS takes, from TEXTS such as \"lights=4\". A name alone is true, and the last wins."
  (mapcan #'read-constant (reverse texts)))
