;;;; After any series of saves, `clsl view` shows what a fresh start would. Each save redraws some of
;;;; a file's parts at random, and the window is compared with a new process's picture.

(load (project-file "tests/support/windows.lisp"))

(defparameter *seed* (if *arguments* (parse-integer (first *arguments*)) 1))
(defparameter *saves* (if (rest *arguments*) (parse-integer (second *arguments*)) 8))

(defun pick (choices)
  (setf *seed* (mod (+ (* *seed* 6364136223846793005) 1442695040888963407) (expt 2 64)))
  (nth (mod (ash *seed* -33) (length choices)) choices))

;; Each part has a pixel's channel to itself. Leaving one out brings back another meaning of its name.
(defparameter *parts*
  '((:builtin "" "(define-function fract ((a :float)) 0.9)" "(defmacro fract (a) `(* ,a 0.1))")
    (:library "" "(define-function srgb-to-linear ((c :vec3)) (vec3 0.1))" "(defmacro srgb-to-linear (c) (quote (vec3 0.7)))")
    (:variable "(defvar *level* 0.2)" "(defvar *level* 0.4)" "(defvar *level* 0.1) (incf *level* 0.5)")
    (:lisp-function "" "(defun optional () 0.8)")
    (:constant "(defconstant +k+ 0.3)" "(defconstant +k+ 0.6)" "(define-shader-constant +k+ 0.9)")
    (:struct "(define-struct box (side :float)) (define-function boxed () (box-side (make-box :side 0.5)))"
     "(define-function box-side ((n :int)) (* n 0.1)) (define-function boxed () (box-side 2))")
    (:setter "(define-function (setf put) (new (old :float :in-out t)) (setf old (* new 0.5)))"
     "(defsetf put (old) (new) (list 'setf '*kept* new))"
     "(define-enum side :left :right) (define-function (setf put) (new (old :float :in-out t)) (setf old new))")
    (:shader-variable "(define-shader-variable *kept* 0.1)" "(define-shader-variable *kept* 0.3)")
    (:settings "" "(push :bright *features*)" "(set-macro-character #\\! (lambda (in char) 0.9))")
    (:load "" "(load \"part.lisp\")")
    (:part "" "(define-function smoothstep (a b c) 0.25)" "(defpackage :part (:use :cl :clsl)) (in-package :part)
                (defvar *n* 0.3) (defmacro clsl-user::smoothstep (a b c) (incf *n* 0))")
    (:include "0.2" "0.4" "0.8")
    (:default "0.2" "0.6")
    (:seed "(seed :once t)" "(seed :once t :uniforms '(:k 0.9))" "(seed :once t) (seed :once t :over t :blend :add)")
    (:scene "(define-scene other (seed))" "")))

(defun save (choice)
  (flet ((part (key) (getf choice key))
         (write-changed (file &rest lines)
           (unless (and (probe-file file) (string= (file-text file) (format nil "~{~a~%~}" lines)))
             (apply #'write-lines file lines))))
    (write-changed "level.glsl" (format nil "const float level = ~a;" (part :include)))
    (write-changed "part.lisp" (part :part))
    (write-changed
     "main.lisp" "(use-package :clsl-library)"
     (part :builtin) (part :library) (part :variable) (part :lisp-function) (part :constant) (part :struct) (part :load)
     (part :shader-variable) (part :setter) (part :settings) "(define-shader-constant level #+bright 0.5 #-bright 0.2)"
     "(defmacro from-lisp () `(vec2 ,*level* ,(if (fboundp 'optional) (funcall 'optional) 0)))"
     (format nil "(define-shader seed :fragment (&uniform (k :float :default ~a)) (vec4 (* k (fract 2.5))))" (part :default))
     "(define-program wrapped :fragment #p\"wrap.frag\")"
     "(define-shader out :fragment (&uniform (seed :sampler2d) (wrapped :sampler2d))
        (case (floor (x (fragment-coord)))
          (0 (vec4 (fract 2.5) (x (srgb-to-linear (vec3 0.7))) +k+ 1))
          (1 (vec4 (from-lisp) (boxed) 1))
          (2 (let ((place 0.0)) (setf (put place) 0.8) (vec4 place *kept* (* level #.(if (get-macro-character #\\!) 2 1)) 1)))
          (t (vec4 (smoothstep 0 1 0.6) (x (fetch seed (ivec2 0))) (x (fetch wrapped (ivec2 0))) 1))))"
     (format nil "(define-scene room ~a (wrapped) (out))" (part :seed))
     (part :scene))))

(defun shown ()
  (or (capture "room") (capture "other")))

(defun fresh ()
  (check-run 0 (run "env" "-u" "CLSL_VALIDATE" *clsl* "render" "main.lisp" "--size" "4x1" "-o" "fresh.png"))
  (rows (texture-image (load-texture "fresh.png"))))

(defun near-p (a b)
  (clsl-test::same-p a b 1))

(write-lines "wrap.frag" "#version 460" "#include \"middle.glsl\"" "layout(location = 0) out vec4 colour;"
             "void main() { colour = vec4(level); }")
(write-lines "middle.glsl" "  #  include \"level.glsl\"")

(let ((choice (loop for (key . choices) in *parts* collect key collect (first (last choices)))))
  (save choice)
  (with-conversation ("view main.lisp --size 4x1")
    (check (soon (shown)))
    (flet ((check-fresh ()
             (save choice)
             (let ((fresh (fresh)))
               (unless (check (soon (near-p fresh (shown))))
                 (format t "~s~%~s is not ~s~%" choice (shown) fresh)
                 (ext:quit 1)))))
      (setf (getf choice :include) "0.2")
      (check-fresh)
      (dotimes (round *saves*)
        ;; A save that is at fault leaves nothing behind either.
        (when (pick '(t nil nil))
          (write-lines "main.lisp" (pick '("(define-function fract (a b) (sinn a)) (define-shader out"
                                           "(defvar *level* 9) (defun optional () 1) (error \"no\")")))
          (await "main.lisp:1:"))
        (loop for (key . choices) in *parts*
              when (pick (if (eq key :scene) '(t nil nil nil nil) '(t nil)))
                do (setf (getf choice key) (pick choices)))
        (check-fresh)
        (setf (getf choice :scene) "")))
    (xdotool "windowclose" (or (find-window "room") (find-window "other")))
    (hang-up)))

;;; One mistake is reported once, and leaves the last good picture.

(defun save-lamp (body &optional (green 0))
  (write-lines "lamp.lisp" (format nil "(define-function f (a) ~a)" body)
               "(define-shader also :fragment () (vec4 (f 0.0)))"
               (format nil "(define-shader s :fragment () (vec4 (f 0.2) ~a 0 1))" green)
               "(define-program lamp :fragment s)"
               "(format t \"loaded~%\") (finish-output)"))

(save-lamp "(abs a)")
(with-conversation ("view lamp.lisp --size 32x24")
  (await "loaded")
  (dolist (mistake '("(sinn a)" "(+ a (vec2 1) (vec3 1))" "(let a)"))
    (check (shows-p "lamp" 51 0))
    (save-lamp mistake)
    (let ((said (await "loaded")))
      (check (titled-p "lamp" "refused"))
      (sleep 0.3)
      (check (shows-p "lamp" 51 0))
      (save-lamp "(abs a)")
      (check-equal 1 (occurrences "  in: " (concatenate 'string said (await "loaded"))))))
  (write-lines "lamp.lisp" "(define-shader s :fragment () (vec4 1)) (define-scene lamp (also))")
  (check (await "No program or shader is named ALSO")))
