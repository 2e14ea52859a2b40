;;;; Videos, as ffmpeg reads them back.

(write-lines "draw.lisp"
             "(define-shader clock :fragment ((uv :vec2) &uniform (time :float))"
             "  (if (< (y uv) 0.5) (vec4 time 0.5 0.25 0) (vec4 0 0 1 1)))"
             "(define-scene short :frames 3 :width 32 :height 32 (clock :format :rgba16f))")

(defun facts (path)
  "The codec, width, height, rate and number of frames."
  (string-trim '(#\Newline)
               (nth-value 1 (run "ffprobe" "-v" "error" "-count_frames" "-of" "csv=p=0" "-show_entries"
                                 "stream=codec_name,width,height,r_frame_rate,nb_read_frames" path))))

(defun reds-and-last-colour (path)
  "Of a pixel in the upper half of each 32 by 32 frame."
  (run "ffmpeg" "-v" "error" "-y" "-i" path "-f" "rawvideo" "-pix_fmt" "rgb24" "frames.raw")
  (let ((bytes (clsl::read-file "frames.raw")))
    (loop for at from (* 3 32 4) below (length bytes) by (* 3 32 32)
          for colour = (map 'list (lambda (byte) (/ byte 255.0)) (subseq bytes at (+ at 3)))
          collect (first colour) into reds
          finally (return (list reds colour)))))

(loop for (path codec) in '(("-a film: é%d.mp4" "h264") ("a.WEBM" "vp9") ("a.gif" "gif"))
      do (check-run 0 (run-clsl "render" "draw.lisp" "-o" path "--fps" "5" "--time" "0.2"))
         (run "cp" "--" path "copy")
         (check-equal (format nil "~a,32,32,5/1,3" codec) (facts "copy"))
         (check-near '((0.2 0.4 0.6) (0.6 0.5 0.25)) (reds-and-last-colour "copy") 0.03))

(check-run 0 (run-clsl "render" "draw.lisp" "clock" "-o" "odd.mp4" "--size" "15x9" "--fps" "2.5"))
(check-equal "h264,16,10,5/2,13" (facts "odd.mp4"))

(check-mentions (nth-value 1 (run "script" "-qec" (format nil "~a render draw.lisp -o a.mp4" *clsl*) "/dev/null"))
                "[##########] frame 1 of 3" "frame 3 of 3")

;; A failure leaves the last video as it was.
(write-lines "a.mp4" "kept")
(write-lines "fails.lisp"
             "(define-shader s :fragment (&uniform (k :float)) (vec4 k))"
             "(define-scene later :uniforms (let ((n 0)) (list :k (lambda () (if (< (incf n) 3) 0 (error \"Late.\"))))) (s))")
(check-run 1 (run-clsl "render" "fails.lisp" "-o" "a.mp4" "--size" "8x8") "Late.")
(check-run 1 (run "env" "PATH=/nonexistent" "VK_ICD_FILENAMES=/nonexistent" *clsl* "render" "draw.lisp" "-o" "a.mp4")
           "takes ffmpeg")
(write-lines "ffmpeg" "#!/bin/sh" "echo No such encoder >&2" "exit 1")
(run "chmod" "+x" "ffmpeg")
(check-run 1 (run "env" "PATH=." *clsl* "render" "draw.lisp" "-o" "a.mp4" "--size" "256x256")
           "ffmpeg failed" "No such encoder")
(check-equal (format nil "kept~%") (file-text "a.mp4"))
(check-run 1 (run-clsl "render" "draw.lisp" "-o" "absent/a.mp4") "no folder absent/")
