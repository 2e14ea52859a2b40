;;;; Video: frames are piped to ffmpeg, and its file is put in place once it is whole.

(in-package #:clsl)

(defparameter *to-yuv*
  ;; Players take only even sides, and guess the colours unless they are told.
  '("-vf" "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"
    "-colorspace" "bt709" "-color_primaries" "bt709" "-color_trc" "iec61966-2-1"))

(defparameter *video-formats*
  `(("mp4" 60 ,@*to-yuv* "-c:v" "libx264" "-crf" "16" "-movflags" "+faststart")
    ("webm" 60 ,@*to-yuv* "-c:v" "libvpx-vp9" "-crf" "20" "-b:v" "0" "-cpu-used" "4" "-row-mt" "1")
    ;; A GIF counts in hundredths of a second, and browsers slow a frame that lasts only one.
    ("gif" 50 "-vf" "split[a][b];[a]palettegen[palette];[b][palette]paletteuse"))
  "An extension, which is also ffmpeg's name for the format; its default rate; and its options.")

(defun video-format (path)
  (assoc (path-extension path) *video-formats* :test #'equal))

(defun default-frame-rate (path)
  (second (video-format path)))

(defun check-ffmpeg (path)
  (unless (programs-on-path "ffmpeg")
    (fail "Writing ~a takes ffmpeg, which is not on the PATH. Install it, or write numbered ~
           pictures with --frames COUNT -o NAME.png." path)))

(defun ffmpeg-arguments (format size rate)
  `("-v" "error" "-f" "rawvideo" "-pix_fmt" "rgb24" "-s" ,(format nil "~{~dx~d~}" size)
    "-framerate" ,(format nil "~d" (rationalize rate)) "-i" "-"
    ,@(cddr format) "-f" ,(first format) "-y" "/dev/stdout"))

(defun write-video (path rate function)
  "Call FUNCTION with a function that adds an image to the video PATH, of RATE frames a second."
  (check-ffmpeg path)
  (%survive-broken-pipes)
  (with-open-stream (draft (open-scratch-file))
    (with-open-stream (log (open-scratch-file))
      (let ((ffmpeg nil))
        (labels ((start (image)
                   (nth-value 2 (ext:run-program
                                 "ffmpeg"
                                 (ffmpeg-arguments (video-format path)
                                                   (list (image-width image) (image-height image))
                                                   rate)
                                 :wait nil :input :stream :output draft :error log)))
                 (finish ()
                   (close (ext:external-process-input ffmpeg))
                   (eql 0 (nth-value 1 (ext:external-process-wait (shiftf ffmpeg nil) t))))
                 (give-up ()
                   (fail "~a was not written, because ffmpeg failed.~%~a" path
                         (decode-utf-8 (read-file (stream-path log)))))
                 (add-frame (image)
                   (let ((octets (encode-image image path :raw nil)))
                     (setf ffmpeg (or ffmpeg (start image)))
                     (handler-case
                         (write-file (stream-path (ext:external-process-input ffmpeg)) octets)
                       (clsl-error () (finish) (give-up))))))
          (unwind-protect (progn (funcall function #'add-frame)
                                 (unless (finish)
                                   (give-up))
                                 (%copy-file (ext:file-stream-fd draft) (native-path path)))
            (when ffmpeg
              (finish))))))))
