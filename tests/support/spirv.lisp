;;;; Reads SPIR-V, and gathers modules to be validated in one batch.

(defparameter *opcodes*
  '(:source-continued 2 :source 3 :name 5 :member-name 6 :string 7 :line 8
    :capability 17 :type-bool 20 :type-array 28 :type-runtime-array 29 :type-struct 30
    :variable 59 :decorate 71 :member-decorate 72 :sample-implicit 87 :sample-explicit 88
    :s-rem 138 :s-mod 139 :dpdx 207 :fwidth 209 :control-barrier 224 :phi 245 :loop-merge 246
    :label 248 :branch-conditional 250 :switch 251 :kill 252 :terminate-invocation 4416 :demote 5380))

(defun all-instructions (code)
  "(opcode . operands) for each."
  (loop for start = 5 then end
        for end = (and (< start (length code)) (+ start (ash (aref code start) -16)))
        while end
        collect (cons (logand (aref code start) #xffff) (coerce (subseq code (1+ start) end) 'list))))

(defun instructions (code &rest names)
  "The operands of each instruction of CODE that has one of NAMES."
  (let ((wanted (mapcar (lambda (name) (or (getf *opcodes* name) (error "No opcode ~s" name)))
                        names)))
    (loop for (opcode . operands) in (all-instructions code)
          when (member opcode wanted) collect operands)))

(defun words-string (words)
  (coerce (loop for word in words
                append (loop for shift below 32 by 8
                             for byte = (ldb (byte 8 shift) word)
                             unless (zerop byte) collect (code-char byte)))
          'string))

(defun stage-keyword (stage)
  (if (consp stage) (first stage) stage))

(defun shader-code (stage parameters &rest body)
  "The SPIR-V of a lone shader."
  (handler-bind ((warning #'muffle-warning))
    (eval `(define-shader s ,stage ,parameters ,@body))
    (program-code (compile-program (list (stage-keyword stage) 's)) (stage-keyword stage))))

(defvar *kept* '())

(defun keep-module (label code)
  "Save CODE for CHECK-MODULES. False if it holds an instruction that some GPU gets wrong."
  (let ((path (format nil "~d-~a.spv" (length *kept*)
                      (substitute-if-not #\- #'alphanumericp (string label)))))
    (clsl::write-file path code)
    (push path *kept*)
    (null (instructions code :s-rem :s-mod :kill :terminate-invocation))))

(defun keep-program (label designator)
  (let ((program (handler-bind ((warning #'muffle-warning)) (compile-program designator))))
    (every (lambda (stage) (keep-module label (program-code program stage)))
           (program-stages program))))

(defun check-modules ()
  (check-run 0 (apply #'run (first *arguments*) *kept*)
             (format nil "~d valid" (length *kept*))))
