;;; editor-names.el --- Ask a real SLIME about names  -*- lexical-binding: t -*-

;; emacs --batch -l editor-names.el PORT FILE
;; Prints what SLIME shows for names that FILE and clsl define, and then indents FILE afresh.

(require 'slime)
(slime-setup '(slime-fancy))

(defun clsl-wait (done)
  (with-timeout (60 (error "Timed out"))
    (while (not (funcall done))
      (accept-process-output nil 0.05))))

(defun clsl-after (text function)
  "Call FUNCTION with TEXT typed into a buffer of Lisp, and print its value."
  (with-temp-buffer
    (lisp-mode)
    (insert text)
    (princ (format "%s => %s\n" text (funcall function)))))

(defun clsl-autodoc ()
  (car (slime-eval `(swank:autodoc ',(slime-parse-form-upto-point 10) :print-right-margin 200))))

(defun clsl-operator-arglist ()
  (slime-eval `(swank:operator-arglist ,(buffer-string) ,(slime-current-package))))

(defun clsl-completions ()
  (let ((package (slime-current-package)))
    (list (car (slime-eval `(swank:simple-completions ,(buffer-string) ,package)))
          (car (slime-eval `(swank:completions ,(buffer-string) ,package)))
          (caar (car (slime-eval `(swank:fuzzy-completions ,(buffer-string) ,package :limit 1)))))))

(defun clsl-description (command)
  (lambda ()
    (when (get-buffer "*slime-description*")
      (kill-buffer "*slime-description*"))
    (funcall command (buffer-string))
    (clsl-wait (lambda () (get-buffer "*slime-description*")))
    (with-current-buffer "*slime-description*" (buffer-string))))

(defun clsl-definition ()
  (save-current-buffer
    ;; Of several, M-. would offer a list.
    (slime-pop-to-location (slime-xref.location (car (slime-find-definitions (buffer-string)))))
    (format "%s: %s" (file-name-nondirectory (buffer-file-name))
            (buffer-substring (point) (line-end-position)))))

(let ((port (string-to-number (pop command-line-args-left)))
      (file (pop command-line-args-left))
      (connected nil))
  (add-hook 'slime-connected-hook (lambda () (setq connected t)) t)
  (slime-connect "127.0.0.1" port)
  (clsl-wait (lambda () connected))
  (dolist (text '("(smoothstep 0 " "(sample picture uv :level " "(ring p " "(make-ball " "(ball-size "
                  "(clsl-library:rotation-3d " "(render " "(define-shader s " "(step "
                  "(fma " "(define-function f () (step 1 "))
    (clsl-after text #'clsl-autodoc))
  (dolist (text '("faceless" "ring" "dfdx" "pixel"))
    (clsl-after text #'clsl-operator-arglist))
  (dolist (text '("smoothst" "rin" "uvec3" "load-text"))
    (clsl-after text #'clsl-completions))
  (dolist (text '("fwidth" "ring" "clsl-library:rotation-2d" "pixel"))
    (clsl-after text (clsl-description #'slime-documentation)))
  (clsl-after "refract" (clsl-description #'slime-describe-symbol))
  (dolist (text '("ring" "ball-size" "rings" "clsl-library:rotation-2d" "save-image" "define-scene"
                  "ivec2" "location-line" "shader-error" "finish" "isqrt"))
    (clsl-after text #'clsl-definition))
  (princ (format "interned %s\n" (slime-eval '(cl:and (cl:find-symbol "REFRACT" "CLSL-USER") t))))
  (clsl-wait (lambda () (gethash 'define-scene common-lisp-system-indentation)))
  (with-current-buffer (find-file-noselect file)
    (setq indent-tabs-mode nil)
    (goto-char (point-min))
    (while (re-search-forward "^ +" nil t)
      (replace-match ""))
    (indent-region (point-min) (point-max))
    (write-region nil nil "indented.lisp")))
