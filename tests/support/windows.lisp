;;;; Looks at windows and handles them from outside, as the X server and a user do.

(load (project-file "tests/support/conversation.lisp"))
(require '#:sockets)

(defmacro soon (form)
  "FORM's value once it is true, or NIL after two minutes. A busy machine may take many seconds."
  `(loop with deadline = (+ (get-universal-time) 120)
         thereis ,form
         until (> (get-universal-time) deadline)
         do (sleep 0.03)))

(defun xdotool (&rest arguments)
  (string-trim '(#\Newline) (nth-value 1 (apply #'run "xdotool" arguments))))

(defun find-window (name)
  (parse-integer (xdotool "search" "--name" (format nil "^~a - " name)) :junk-allowed t))

(defun title (name)
  (xdotool "getwindowname" (find-window name)))

(defun titled-p (name text)
  (soon (search text (title name))))

(defun press (name key)
  (xdotool "windowfocus" "--sync" (find-window name) "key" key))

(defun capture (name)
  "The rows of (r g b) that the server holds for a window, or NIL if it has none."
  (when (and (find-window name)
             (eql 0 (run "xwd" "-silent" "-nobdrs" "-id" (find-window name) "-out" "window.xwd")))
    (let ((file (clsl::read-file "window.xwd")))
      (flet ((field (index)
               (reduce (lambda (sum octet) (+ (* 256 sum) octet)) file :start (* 4 index) :end (* 4 (1+ index)))))
        (loop repeat (field 5)
              for row from (+ (field 0) (* 12 (field 19))) by (field 12)
              collect (loop repeat (field 4)
                            for at from row by (/ (field 11) 8)
                            collect (list (aref file (+ at 2)) (aref file (+ at 1)) (aref file at))))))))

(defun colour (name)
  (first (first (capture name))))

(defun turns-p (name colour)
  (soon (equal (colour name) colour)))

(defun keeps-running-p (name)
  "For a shader whose blue channel follows the frame."
  (let ((before (soon (colour name))))
    (soon (let ((now (colour name)))
            (and now (/= (third now) (third before)) (equal (butlast now) (butlast before)))))))

(defun shows-p (name red green)
  (soon (equal (butlast (colour name)) (list red green))))

(defun rows (image)
  (loop for y below (image-height image)
        collect (loop for x below (image-width image)
                      collect (map 'list (lambda (channel) (round (* 255 channel))) (subseq (pixel image x y) 0 3)))))

(defun corner (window)
  (pixel (window-image window) 0 0))

(defun pipelines-built ()
  (nth-value 2 (clsl::%device-usage (clsl::current-device))))

(defun pipeline-state (window)
  (clsl::%pipeline-state (clsl::window-pipeline window)))

(defun pause-before-compiling (window seconds)
  "NIL holds WINDOW's background compile back."
  (clsl::%set-background-pause (clsl::window-pipeline window) seconds))

(defun bakes-p (window)
  "Waits until WINDOW has both kinds of pipeline, and draws with no live literals."
  (soon (and (window-image window) (eq (pipeline-state window) :baked))))

(defun tell-swank (port form)
  (let ((socket (make-instance 'sb-bsd-sockets:inet-socket :type :stream :protocol :tcp))
        (packet (format nil "(:emacs-rex (swank:interactive-eval ~s) \"CLSL-USER\" t 1)" form)))
    (sb-bsd-sockets:socket-connect socket #(127 0 0 1) port)
    (let ((stream (sb-bsd-sockets:socket-make-stream socket :input t :output t)))
      (format stream "~6,'0x~a" (length packet) packet)
      (finish-output stream)
      stream)))

(defun occurrences (part text)
  (loop for start = (search part text) then (search part text :start2 (1+ start))
        while start count t))

(defvar *said* (make-string-output-stream))

(defun show-quietly (what &rest options)
  "What the window has to say is kept for SAID."
  (handler-case (let ((*error-output* *said*))
                  (apply #'show what (append options '(:width 32 :height 24))))
    ;; Or its report would be kept there too.
    (error (condition) (error condition))))

(defun said ()
  (get-output-stream-string *said*))
