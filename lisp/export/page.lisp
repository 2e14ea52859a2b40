;;;; `clsl export`: page.html, filled in with a scene, its still and the player.

(in-package #:clsl)

(defun base64 (octets)
  (declare (type octets octets))
  (let* ((digits (encode-utf-8 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"))
         (size (length octets))
         (text (make-array (* 4 (ceiling size 3)) :element-type '(unsigned-byte 8)
                                                  :initial-element (char-code #\=))))
    (declare (type octets digits text) (fixnum size))
    (dotimes (index (ceiling (* 4 size) 3) text)
      (multiple-value-bind (at skipped) (floor (* 6 (the fixnum index)) 8)
        (declare (fixnum at skipped))
        (let ((pair (+ (* 256 (aref octets at)) (if (< (1+ at) size) (aref octets (1+ at)) 0))))
          (setf (aref text index) (aref digits (logand 63 (ash pair (- skipped 10))))))))))

(defun escape-text (text characters control)
  "TEXT as octets, with each of CHARACTERS replaced by what CONTROL makes of its code."
  (encode-utf-8 (with-output-to-string (out)
                  (loop for char across text
                        do (if (find char characters)
                               (format out control (char-code char))
                               (write-char char out))))))

(defun html-text (text)
  (escape-text text "<>&\"" "&#~d;"))

(defun script-json (value)
  "With no < in it, so that it can neither end its element nor open a comment."
  (escape-text (with-output-to-string (*standard-output*) (write-json value)) "<" "\\u~4,'0x"))

(defun fill-template (template parts)
  "TEMPLATE's octets, with each {{name}} replaced by the octets that PARTS has for that name."
  (join-octets (loop for start = 0 then (+ close 2)
                     for open = (search "{{" template :start2 start)
                     for close = (and open (search "}}" template :start2 open))
                     collect (encode-utf-8 (subseq template start open))
                     while open
                     collect (find-named (string-upcase (subseq template (+ open 2) close)) parts))))

(defun page-octets (name options)
  (let* ((graph (make-graph name options))
         (bundle (make-bundle))
         ;; This comes first, since drawing changes buffers and textures.
         (scene (graph-json graph (getf options :uniforms) bundle))
         (still (first (run-graph graph options))))
    (fill-template (embedded-text "lisp/export/page.html")
                   (list :title (html-text (string-downcase name))
                         :documentation (html-text (or (and (graph-scene graph)
                                                            (scene-documentation (graph-scene graph)))
                                                       ""))
                         :width (html-text (format nil "~d" (image-width still)))
                         :height (html-text (format nil "~d" (image-height still)))
                         :still (base64 (encode-image still "the still" :png nil))
                         :scene (script-json scene)
                         :blob (base64 (%deflate (join-octets (reverse (bundle-chunks bundle)))))
                         :player (%embedded-file "lisp/export/player.js")))))

(defun export-command (operands &rest flags &key output &allow-other-keys)
  (destructuring-bind (file &optional text) operands
    (with-output (output file)
      (check-extension output '("html" "htm") "a page is saved as .html")
      (let ((*package* (nth-value 1 (load-source file))))
        (write-file output (page-octets (named-drawable text file)
                                        (check-render-options (apply #'drawing-options flags))))))))

(add-command "export" '("FILE" "[NAME]") 'export-command "write a web page that draws with WebGPU"
             (output-flag "HTML" "where to write it, or - for the output (required)")
             *size-flag* *set-flag* *time-flag*)
