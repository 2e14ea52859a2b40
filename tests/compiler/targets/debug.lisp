;;;; With :DEBUG or -g, the SPIR-V holds the Lisp source, the line of each instruction, and local names.

(load (project-file "tests/support/spirv.lisp"))

(write-lines "helper.lisp" ";; Größe" "(define-function glow ((reach :float))" "  (exp (- reach)))")
(write-lines "main.lisp" "(load \"helper.lisp\")"
             "(use-package :clsl-library)"
             "(define-shader lit :fragment ((uv :vec2))"
             "  (let ((edge-width (fwidth (x uv))))"
             "    (vec4 (glow edge-width) (white-noise-2d uv) 0 1)))"
             (format nil ";~a" (make-string 150000 :initial-element (code-char 955))))
(load "main.lisp")

(defun utf-8 (words)
  (clsl::decode-utf-8 (coerce (remove 0 (map 'list #'char-code (words-string words))) '(simple-array (unsigned-byte 8) (*)))))

(defun file-named (code id)
  (file-namestring (utf-8 (rest (assoc id (instructions code :string))))))

(defun place-of (code opcode)
  "The file, line and column in force at the first instruction that is OPCODE."
  (loop with place
        for start = 5 then (+ start (ash (aref code start) -16))
        for found = (logand (aref code start) #xffff)
        when (= found (getf *opcodes* :line))
          do (setf place (subseq code (1+ start) (+ start 4)))
        when (= found opcode)
          return (list (file-named code (aref place 0)) (aref place 1) (aref place 2))))

(let* ((code (program-code (compile-program 'lit :debug t) :fragment))
       (sources (mapcar (lambda (source) (cons (file-named code (third source)) (utf-8 (nthcdr 3 source))))
                        (instructions code :source))))
  (check-equal '("main.lisp" 4 21) (place-of code (getf *opcodes* :fwidth)))
  (check-equal '("helper.lisp" 3 8) (place-of code 127))
  (check-equal (file-text "helper.lisp") (cdr (assoc "helper.lisp" sources :test #'string=)))
  (check (string= (file-text "main.lisp")
                  (format nil "~a~{~a~}" (cdr (assoc "main.lisp" sources :test #'string=))
                          (mapcar #'utf-8 (instructions code :source-continued)))))
  ;; The library has no files, so its definitions are printed.
  (check-mentions (cdr (assoc "white-noise-2d.lisp" sources :test #'string=)) "define-function white-noise-2d")
  (check (subsetp '("EDGE-WIDTH" "REACH") (mapcar (lambda (name) (utf-8 (rest name))) (instructions code :name))
                  :test #'string=))
  (check-equal '() (instructions (program-code 'lit :fragment) :line :source))
  (check-run 0 (run-clsl "compile" "main.lisp" "lit" "-g" "-o" "lit.spv"))
  (check (search (map 'vector #'char-code "(fwidth (x uv))") (clsl::read-file "lit.spv"))))

(check-equal (pixel (render 'lit :width 4 :height 4) 1 2)
             (pixel (render (compile-program 'lit :debug t) :width 4 :height 4) 1 2))
(check-signals shader-warning (compile-program 'lit :debug t :optimize t) "left unoptimised")

(load (project-file "tests/support/corpus.lisp"))
(map-made (lambda (label program)
            (let ((compiled (compile-quietly program :debug t)))
              (dolist (stage (program-stages compiled))
                (keep-module label (program-code compiled stage)))))
          "own" (file-forms (project-file "tests/cases/shaders.lisp")))
(check-modules)
