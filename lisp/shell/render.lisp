;;;; What `clsl render` and `clsl demo -o` write: a picture, numbered pictures or a video.

(in-package #:clsl)

(defconstant +default-video-seconds+ 5)
(defconstant +progress-bar-width+ 30)

(defun show-progress (done total path)
  "A bar that grows on a terminal, and elsewhere a line for each file."
  (cond ((eq (%stream-kind 2) :terminal)
         (format *error-output* "~c[~va] frame ~d of ~d~@[: ~a~]~:[~;~%~]" #\Return
                 +progress-bar-width+
                 (make-string (floor (* +progress-bar-width+ done) total) :initial-element #\#)
                 done total path (= done total)))
        (path (format *error-output* "frame ~d of ~d: ~a~%" done total path)))
  (finish-output *error-output*))

(defun write-numbered-frames (graph options output alpha)
  (let* ((frames (graph-option graph :frames))
         (digits (max 4 (length (princ-to-string (1- frames))))))
    (call-with-series
     output
     (lambda (frame-path)
       (flet ((save-frame (image number)
                (let ((path (funcall frame-path (format nil "-~v,'0d" digits number))))
                  (save-image image path :alpha alpha)
                  (show-progress (1+ number) frames (and (not (stream-path-p path)) path)))))
         (run-graph graph (list* :each-frame #'save-frame options)))))))

(defun write-frames-as-video (graph options output)
  (let* ((rate (graph-option graph :fps (default-frame-rate output)))
         (frames (graph-option graph :frames (ceiling (* +default-video-seconds+ rate)))))
    (setf (graph-options graph) (list* :fps rate :frames frames (graph-options graph)))
    (write-video output rate
                 (lambda (add-frame)
                   (run-graph graph (list* :each-frame (lambda (image number)
                                                         (funcall add-frame image)
                                                         (show-progress (1+ number) frames nil))
                                           options))))))

(defun graph-alpha (graph)
  "Blending by alpha leaves a colour that has been multiplied by it."
  (if (member (pass-option (last-pass graph) :blend) '(:alpha :premultiplied))
      :premultiplied
      :straight))

(defun check-picture-output (output)
  "Refuse before drawing what would be refused after it."
  (check-extension output (list* "png" "hdr" (mapcar #'first *video-formats*))
                   "pictures are saved as .png or .hdr, and videos as .mp4, .webm or .gif")
  (when (video-format output)
    (check-ffmpeg output))
  (let ((folder (path-folder output)))
    (unless (or (string= folder "") (%file-stamp (native-path folder)))
      (fail "Cannot write ~a: there is no folder ~a." output folder))))

(defun render-to-files (name &rest flags &key output frames alpha &allow-other-keys)
  (check-picture-output output)
  (let* ((options (check-render-options (apply #'drawing-options flags)))
         (graph (make-graph name options))
         (alpha (case alpha ((nil) (graph-alpha graph)) (:none nil) (t alpha)))
         (split-p nil))
    (handler-bind ((divergence-warning (lambda (warning) (setf split-p warning))))
      (cond ((video-format output) (write-frames-as-video graph options output))
            (frames (write-numbered-frames graph options output alpha))
            (t (save-image (first (run-graph graph options)) output :alpha alpha))))
    (when split-p
      (quit 1))))
