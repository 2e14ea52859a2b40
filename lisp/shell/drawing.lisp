;;;; The commands that draw: render, view, demo and devices.

(in-package #:clsl)

;;; The values of their flags

(defun parse-number (text)
  (and (every (lambda (char) (find char "0123456789+-./eE")) text)
       (let ((number (ignore-errors (with-standard-io-syntax (read-from-string text)))))
         (and (realp number)
              (not (and (floatp number) (ext:float-infinity-p number)))
              number))))

(defun parse-rate (text)
  (let ((number (parse-number text)))
    (and number (plusp number) number)))

(defun parse-count (text)
  (let ((number (parse-rate text)))
    (and (integerp number) number)))

(defun parse-size (text)
  (let ((sides (mapcar #'parse-count (split-string #\x (string-downcase text)))))
    (and (= (length sides) 2) (every #'identity sides) sides)))

(defun parse-pixel (text)
  (let ((numbers (mapcar #'parse-number (split-string #\, text))))
    (and (= (length numbers) 2) (position-p numbers) numbers)))

(defun parse-uniform-value (text)
  "A boolean, a number, a vector of numbers however they are set apart, or else TEXT, a path."
  (let* ((words (remove "" (split-string #\Space (substitute-if #\Space (lambda (char)
                                                                          (find char "#(),"))
                                                                text))
                        :test #'string=))
         (numbers (mapcar #'parse-number words)))
    (cond ((member text '("t" "true") :test #'string-equal) t)
          ((member text '("nil" "false") :test #'string-equal) nil)
          ((or (null numbers) (member nil numbers)) text)
          ((string= text (first words)) (first numbers))
          (t (coerce numbers 'vector)))))

(defun parse-setting (text)
  (let ((equals (position #\= text)))
    (and equals (< 0 equals (1- (length text)))
         (list (intern (string-upcase (subseq text 0 equals)) '#:keyword)
               (parse-uniform-value (subseq text (1+ equals)))))))

(defun parse-alpha (text)
  (find text '(:straight :premultiplied :none) :test #'string-equal))

(defun drawing-options (&key output size set define time frames fps probe check-nan check-divergence
                        &allow-other-keys)
  "The arguments for RENDER or SHOW. What the user did not give is left to the scene."
  (when (and output check-nan (not probe))
    (wrong-call "--check-nan looks at one pixel, so it needs --probe X,Y."))
  (append (and size (list :width (first size) :height (second size)))
          ;; The last setting of a name wins.
          (and set (list :uniforms (reduce #'append (reverse set))))
          (and define (list :constants (read-constants define)))
          (and time (list :time time))
          (and frames (list :frames frames))
          (and fps (list :fps fps))
          (list :probe probe :check-nan (and check-nan t) :check-divergence (and check-divergence t))))

;;; Drawing to files

(defun drawable-names ()
  (append (scene-names) (mapcar #'car (defined-names))))

(defun named-drawable (text file)
  (if text (find-defined-name text (drawable-names) file) (default-drawable)))

(defun render-command (operands &rest options &key output &allow-other-keys)
  (destructuring-bind (file &optional text) operands
    (with-output (output file)
      (let ((*package* (nth-value 1 (load-source file))))
        (apply #'render-to-files (named-drawable text file) :output output options)))))

(defun view-command (operands &rest options &key swank &allow-other-keys)
  (check-lisp-document (file-document (first operands)))
  (when swank
    (serve-swank swank))
  (apply #'view-file (first operands) (second operands) (apply #'drawing-options options)))

;;; Demos

(defun demo-files ()
  (remove-if-not (lambda (name)
                   (and (string= (path-folder name) "demos/") (equal (path-extension name) "lisp")))
                 (%embedded-file-names)))

(defun list-demos ()
  (dolist (file (demo-files))
    (let ((text (embedded-text file)))
      (format t "~20a~a~%" (pathname-name file)
              (string-left-trim "; " (subseq text 0 (position #\Newline text)))))))

(defun demo-command (operands &rest options &key output source time frames fps alpha
                     &allow-other-keys)
  (let* ((name (first operands))
         (file (find name (demo-files) :key #'pathname-name :test #'equalp)))
    (cond ((and (null name) (null options)) (list-demos))
          ((null file)
           (wrong-call "~:[NAME is missing~;There is no demo named ~:*~a~]. The demos are ~{~a~^, ~}."
                       name (mapcar #'pathname-name (demo-files))))
          (source (write-string (embedded-text file)))
          (output (load-embedded file)
                  (with-output (output nil)
                    (apply #'render-to-files (default-drawable) :output output options)
                    (unless frames
                      (format t "Drew ~a on ~a: ~a~%" name (device-name) output))))
          ((or time frames fps alpha) (wrong-call "--time, --frames, --fps and --alpha need -o."))
          (t (load-embedded file)
             (wait-for-window (apply #'show (default-drawable)
                                     (apply #'drawing-options options)))))))

(defun devices-command (operands)
  (declare (ignore operands))
  (dolist (device (or (list-devices) (fail "Vulkan found no device.")))
    (destructuring-bind (&key index name kind version usable chosen &allow-other-keys) device
      (format t "~:[ ~;*~] ~d  ~a (~(~a~), Vulkan ~a~:[, which clsl cannot use~;~])~%"
              chosen index name kind version usable))))

(defparameter *size-flag* (flag "size" "the size in pixels" :value "WxH" :parse 'parse-size))
(defparameter *set-flag* (flag "set" "give a uniform numbers, such as 1,0.5,0, or an image's path"
                               :value "NAME=VALUE" :parse 'parse-setting :repeats t))
(defparameter *time-flag* (flag "time" "the time of the first frame" :value "SECONDS" :parse 'parse-number))

(let ((checks (list (flag "check-divergence" "report relaxed derivatives whose quads really split")
                    (flag "probe" "show what PRINT is given at this pixel"
                          :value "X,Y" :parse 'parse-pixel)
                    (flag "check-nan" "name the first NaN or infinity at the probed pixel")))
      (saving (list *time-flag*
                    (flag "frames" "write this many frames, as a video or as numbered files"
                          :value "COUNT" :parse 'parse-count)
                    (flag "fps" "frames a second (default 60)" :value "RATE" :parse 'parse-rate)
                    (flag "alpha" "what the picture's is: straight, premultiplied or none"
                          :value "KIND" :parse 'parse-alpha))))
  (apply #'add-command "render" '("FILE" "[NAME]") 'render-command
         "draw to an image or video file, with no display"
         (output-flag "PATH" "a .png, .hdr, .mp4, .webm or .gif, or - for the output (required)")
         *size-flag* *set-flag* (define-flag) (append saving checks))
  (apply #'add-command "view" '("FILE" "[NAME]") 'view-command
         "draw in a window that reloads when the file is saved" *size-flag* *set-flag* (define-flag)
         *swank-flag* checks)
  (apply #'add-command "demo" '("[NAME]") 'demo-command "list the demos, or draw one"
         (output-flag "PATH" "draw to this file instead of a window")
         (flag "source" "print the demo's source instead of drawing it")
         *size-flag* *set-flag* (define-flag) (append saving checks))
  (add-command "devices" '() 'devices-command "list the Vulkan devices"))
