;;;; From a command line to an exit status. Each command adds itself, from its own file.

(in-package #:clsl)

(defvar *arguments* '()
  "The strings that follow FILE in `clsl run FILE ARG...`.")

(defvar *device-choice* nil
  "An index or part of a name, as a string. NIL leaves the choice to CLSL_DEVICE.")

(defstruct (flag (:constructor flag (name help &key letter value parse repeats)))
  (name "" :type string)
  (help "" :type string)
  (letter nil :type (or null character))
  ;; What the help calls its value, if it takes one.
  (value nil :type (or null string))
  ;; From the value's text to what it means, or to NIL if it is malformed.
  (parse nil :type symbol)
  (repeats nil :type boolean))

(defstruct (command (:constructor command (name operands function help &rest flags)))
  (name nil :type (or null string))
  ;; As the help shows them. One in brackets is optional, and one with dots repeats.
  (operands '() :type list)
  ;; Takes the list of operands, then a keyword argument for each flag given.
  (function nil :type symbol)
  (help "" :type string)
  (flags '() :type list))

(defparameter *common-flags*
  (list (flag "device" "draw on this device: its number, or part of its name" :value "DEVICE")
        (flag "help" "print this help" :letter #\h)))

(defparameter *swank-flag*
  (flag "swank" "also serve an editor on this port of 127.0.0.1" :value "PORT" :parse 'parse-port))

(defparameter *bare-command*
  (command nil '() 'bare-command "start the REPL"
           (flag "eval" "evaluate FORM and print its values instead" :letter #\e :value "FORM"
                                                                     :repeats t)
           *swank-flag*
           (flag "version" "print the version")))

(defvar *commands* '()
  "In the order of the help.")

(defun add-command (name operands function help &rest flags)
  (setf *commands* (append *commands* (list (apply #'command name operands function help flags)))))

;;; Help

(defun command-usage (command)
  (format nil "clsl~@[ ~a~]~{ ~a~}" (command-name command) (command-operands command)))

(defun print-help (command)
  (flet ((row (left right) (format t "  ~26a ~a~%" left right)))
    (cond ((command-name command)
           (format t "Usage: ~a [OPTION...]~%~@(~a~)~a.~%" (command-usage command)
                   (char (command-help command) 0) (subseq (command-help command) 1)))
          (t (format t "clsl checks, compiles and draws shaders written in Common Lisp.~2%Usage:~%")
             (dolist (command (cons command *commands*))
               (row (command-usage command) (command-help command)))))
    (format t "~%Options:~%")
    (dolist (flag (append (command-flags command) *common-flags*))
      (row (format nil "~:[    ~;-~:*~a, ~]--~a~@[ ~a~]"
                   (flag-letter flag) (flag-name flag) (flag-value flag))
           (flag-help flag)))
    (unless (command-name command)
      (format t "~%`clsl COMMAND --help` lists a command's own options.~%"))))

;;; Parsing

(define-condition wrong-call (simple-clsl-error) ())

(defun wrong-call (control &rest arguments)
  (error 'wrong-call :format-control control :format-arguments arguments))

(defun flag-meaning (flag text)
  (cond ((null (flag-parse flag)) text)
        ((funcall (flag-parse flag) text))
        (t (wrong-call "--~a cannot be ~s. It takes ~a: ~a."
                       (flag-name flag) text (flag-value flag) (flag-help flag)))))

(defun parse-command-line (command arguments)
  "The operands, and a property list of the flags."
  (let ((flags (append (command-flags command) *common-flags*))
        (operands '())
        (options '()))
    (loop for (key . text)
            in (%parse-options arguments
                               (loop for flag in flags
                                     collect (list (flag-name flag) (flag-letter flag)
                                                   (flag-value flag)))
                               ;; What follows a command's name, or a script's, is its own.
                               (member (command-name command) '(nil "run") :test #'equal))
          do (case key
               (:operand (push text operands))
               (:unknown (wrong-call "~a is not an option of `clsl~@[ ~a~]`."
                                     text (command-name command)))
               (:incomplete (wrong-call "~a needs a value." text))
               (t (let* ((flag (find key flags :key #'flag-name :test #'string=))
                         (keyword (intern (string-upcase key) '#:keyword))
                         (value (flag-meaning flag text)))
                    (setf (getf options keyword)
                          (if (flag-repeats flag)
                              (append (getf options keyword) (list value))
                              value))))))
    (values (nreverse operands) options)))

(defun check-operands (command operands)
  (let* ((wanted (command-operands command))
         (missing (nth (length operands) wanted)))
    (when (and missing (char/= (char missing 0) #\[))
      (wrong-call "~a is missing from `~a`." (string-right-trim "." missing)
                  (command-usage command)))
    (when (and (> (length operands) (length wanted)) (notany (lambda (name) (find #\. name)) wanted))
      (wrong-call "~s is one argument too many for `~a`." (nth (length wanted) operands)
                  (command-usage command)))))

(defun find-command (name)
  (or (find name *commands* :key #'command-name :test #'string=)
      (wrong-call "~s is not a command.~:[~; To load that file, use `clsl run ~2:*~a`.~]"
                  name (search ".lisp" name))))

(defun perform-command (command arguments)
  (multiple-value-bind (operands options) (parse-command-line command arguments)
    (when (getf options :device)
      (setf *device-choice* (getf options :device))
      (remf options :device))
    (cond ((getf options :help) (print-help command))
          ((and operands (null (command-name command)))
           (let ((named (find-command (first operands))))
             (when options
               (wrong-call "--~(~a~) cannot go with a command." (first options)))
             (perform-command named (rest operands))))
          (t (check-operands command operands)
             (apply (command-function command) operands options)))))

;;; What commands share

(defun find-defined-name (text names file)
  "The one of NAMES that TEXT spells, with or without its package."
  (flet ((spelled-p (name test)
           (let ((*package* (find-package '#:keyword)))
             (or (funcall test text (symbol-name name))
                 (funcall test (remove #\: text) (remove #\: (prin1-to-string name)))))))
    (or (find-if (lambda (name) (spelled-p name #'string=)) names)
        (find-if (lambda (name) (spelled-p name #'string-equal)) names)
        (fail "~a defines no shader or program named ~a.~@[ It has ~(~{~a~^, ~}~).~]"
              file text (reverse (remove-duplicates names))))))

;;; Leaving

(defvar *in-command* nil
  "True on the thread that runs the command.")

(defun run-exit-hooks ()
  "ECL would run them from atexit, by when a driver has torn itself down under any open window."
  (loop for hook = (pop si::*exit-hooks*)
        while hook
        do (funcall hook)))

(defvar *exit* #'ext:exit)

(defun exit (&optional (status 0))
  (run-exit-hooks)
  (funcall *exit* status))

(defun quit (&optional (status 0) &rest ignored)
  "Takes the place of EXT:QUIT, which waits for threads that may never end."
  (declare (ignore ignored))
  (check-type status integer)
  (if *in-command*
      (throw 'quit status)
      (exit status)))

(defun instead-of-debugger (condition hook)
  (declare (ignore hook))
  (cond ((typep condition 'wrong-call)
         (format *error-output* "~&clsl: ~a~%Try `clsl --help`.~%" condition)
         (quit 2))
        (t (ignore-errors (report-condition condition))
           (if *in-command* (quit 1) (mp:exit-process)))))

(defun fatal-error-tag ()
  "Where ECL throws, having said why, when it cannot signal: at a second fault at one address, say."
  (symbol-value 'si::*quit-tag*))

(defun main (arguments)
  "Run the command line ARGUMENTS, and return the exit status."
  (replace-function 'ext:exit #'exit)
  (replace-function 'ext:quit #'quit)
  (setf ext:*invoke-debugger-hook* 'instead-of-debugger)
  (let ((*in-command* t))
    (unless (find (first arguments) *commands* :key #'command-name :test #'equal)
      (load-the-rest))
    (unwind-protect (catch 'quit
                      (catch (fatal-error-tag)
                        (handler-bind ((warning #'report-warning))
                          (perform-command *bare-command* arguments)
                          (finish-output)
                          (throw 'quit 0)))
                      1)
      (run-exit-hooks))))
