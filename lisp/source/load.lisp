;;;; Loads source a form at a time, knowing where each began. LOAD itself comes through here.

(in-package #:clsl)

(defvar *load-hooks* '()
  "Functions that are called with the absolute name of each source file about to be loaded.")

(defun definition-form-p (form)
  (and (consp form)
       (member (first form) '(define-function define-shader define-shader-constant define-struct
                              define-enum define-shader-variable define-program))))

(defun runs-lisp-p (form)
  (not (typep form '(or (cons (eql in-package)) (cons (eql use-package) (cons keyword null))))))

(defun evaluate-definition (form)
  "As EVAL, which would take longer than the compiler does over the two commonest kinds."
  (case (first form)
    (define-function (define :function form *source*))
    (define-shader (define :shader form *source*))
    (t (eval form))))

(defun evaluate-read-form (form document start)
  (let* ((*source* (make-source document start form))
         (*source-mark* (and *load-truename* (cons *load-truename* start)))
         (ext:*source-location* *source-mark*))
    (cond ((definition-form-p form) (evaluate-definition form))
          (t (when (runs-lisp-p form)
               (load-the-rest))
             (eval form)))))

(defun evaluate-document (document)
  ;; INDEX is past the last form that was read. One restart serves until it is taken.
  (let ((index 0) (reading-p t))
    (loop (with-simple-restart (skip-form "Skip this form and load the rest of ~a."
                                          (document-name document))
            (loop (setf reading-p t)
                  (multiple-value-bind (form start end) (read-form document index)
                    (unless start
                      (return-from evaluate-document))
                    (setf index end reading-p nil)
                    (evaluate-read-form form document start))))
          (when reading-p
            (setf index (unreadable-form-end (document-text document) index))))))

(defun load-document (document)
  "Evaluate DOCUMENT as LOAD would. The second value is the package that it ended in."
  (let ((*package* *package*)
        (*readtable* *readtable*))
    (evaluate-document document)
    (values t *package*)))

(defun check-lisp-document (document)
  "Refuse a file of GLSL, in which Lisp would find only unbound variables."
  (let* ((name (document-name document))
         (text (document-text document))
         (start (skip-comments text 0)))
    (when (and (not (member (char-at text start) '(nil #\()))
               (or (looking-at-p "#v" text start)
                   (member (path-extension name) '("glsl" "frag" "vert" "comp" "geom" "tesc" "tese")
                           :test #'equal)
                   (and (not (equal (path-extension name) "lisp")) (search "void main" text))))
      (let ((file (subseq name (length (path-folder name)))))
        (fail "~a is GLSL, and this takes a file of Lisp. Name it as a stage of a program, in a ~
               .lisp file beside it:~%    (define-program toy :~a #p~s)~%It must be Vulkan GLSL, ~
               with #version 460 and a main function."
              name (if (equal (path-extension name) "comp") "compute" "fragment") file))))
  document)

(defun load-source (path)
  "Load the source file PATH. Reports call it by the name given here."
  (let* ((*load-pathname* (merge-pathnames (lisp-pathname path)))
         (*load-truename* (or (ignore-errors (truename *load-pathname*)) *load-pathname*)))
    (dolist (hook *load-hooks*)
      (funcall hook (native-path *load-pathname*)))
    (load-document (check-lisp-document (file-document path)))))

(defun load-embedded (name)
  "Load one of the source files that the build put into the program."
  (let ((*load-pathname* nil)
        (*load-truename* nil))
    (load-document (octets-document name (%embedded-file name)))))

(defun load-compiled (path verbose print external-format)
  "A load hook. ECL 26.5's own runs the file under the package and printer that it is read with."
  (declare (ignore verbose print))
  (with-open-file (in path :external-format external-format)
    (loop for functions = (si:with-ecl-io-syntax (%read-compiled in))
          while functions
          do (unless (and (consp functions) (every #'functionp functions))
               (fail "Cannot load ~a: it is not a compiled file." (native-path path)))
             (mapc #'funcall functions))))

(defun take-over-load ()
  (flet ((hook (path verbose print external-format)
           (if (or verbose print (not (member external-format '(:default :utf-8))))
               (si:load-source path verbose print external-format)
               ;; A hook returns what went wrong.
               (not (load-source path)))))
    (setf ext:*load-hooks* (subst #'hook 'si:load-source ext:*load-hooks*)))
  (when (>= ext:+ecl-version-number+ 260505)
    (setf ext:*load-hooks* (subst 'load-compiled 'si:load-bytecodes ext:*load-hooks*))))
