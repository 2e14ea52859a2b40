;;;; The rows for what users bring and take away: source files, pictures and textures.

(in-package #:clsl)

;;; Repairs. Each function gives a file of about so many lines.

(defun repeated (count control)
  "CONTROL is given a number from 1 to COUNT, as often as it likes."
  (format nil "~{~a~}" (loop for i from 1 to count collect (format nil control i))))

(defun summing-shader (body)
  (format nil "(define-shader s :fragment ((uv :vec2))~%  (let ((sum 0.0))~%~a    (vec4 sum)))~%" body))

(defparameter *plain-line* "    (incf sum (sin (* ~d.5 (x uv))))~%")
(defparameter *refused-lines* "    (when (> (x uv) 0.~d)~%      (incf sum (fwidth (* ~:*~d.5 (y uv)))))~%")

(defun many-shaders (lines)
  (repeated (/ lines 10) (format nil "(define-shader s~~d :fragment ((uv :vec2))~%  (let ((sum 0.0))~%~a~~:*~a    (vec4 sum)))~%"
                                 (repeated 5 *plain-line*) *refused-lines*)))

(defun one-repair (lines)
  (summing-shader (format nil "~a~?" (repeated lines *plain-line*) *refused-lines* '(1))))

(defun many-repairs (lines)
  (summing-shader (repeated (/ lines 10) (format nil "~a~a" *refused-lines* (repeated 8 *plain-line*)))))

(defun many-functions (lines)
  (format nil "~a~a"
          (repeated (/ lines 10) (format nil "(define-function f~~d ((uv :vec2))~%  (let ((sum 0.0))~%~a~~:*~a    sum))~%"
                                         (repeated 4 *plain-line*) *refused-lines*))
          (summing-shader (repeated (/ lines 10) "    (incf sum (f~d uv))~%"))))

(defun time-fix (text)
  (%time-process (list* "sh" "-c" "exec \"$@\" 2>/dev/null" "sh"
                        (clsl-command "check" "--fix" (scratch-file "fix.lisp" text)))))

(define-group "fix"
  (loop for (work make) in '(("many shaders, a repair each" many-shaders)
                             ("one shader, one repair" one-repair)
                             ("one shader, many repairs" many-repairs)
                             ("many functions, a repair each" many-functions))
        do (flet ((timer (lines)
                    (let ((text (funcall make lines)))
                      (lambda () (- (time-fix text) (time-fix ""))))))
             (multiple-value-bind (ten one) (medians 11 (timer 3000) (timer 300))
               (row (format nil "`check --fix` of 3,000 lines, beyond an empty file's: ~a" work) "300 lines"
                    (milliseconds ten) (milliseconds one) (/ ten one))))))

;;; Pictures

(defparameter *pictures* "
(define-function waves ((uv :vec2))
  (let ((d (distance uv (vec2 0.5))))
    (* (+ 0.5 (* 0.4 (cos (+ (* 9 d) (* 4 (x uv)) (vec3 0 2 4))))) (- 1 d))))
(define-shader smooth :fragment ((uv :vec2))
  (vec4 (waves uv) 1))
(define-shader noisy :fragment ((uv :vec2))
  (vec4 (+ (waves uv) (* 0.1 (fract (* 43758.5 (sin (* (dot uv (vec2 129.9 782.3)) (vec3 1 1.1 1.2))))))) 1))
(define-shader translucent :fragment ((uv :vec2))
  (vec4 (waves uv) (smoothstep -0.3 0.3 (* (sin (* 17 (x uv))) (cos (* 13 (y uv) (y uv)))))))")

(defun scratch-name (name)
  (namestring (merge-pathnames name *scratch*)))

(defun time-imagemagick (pixels output &rest options)
  (%time-process `("convert" "-size" "3000x3000" "-depth" "8" ,pixels ,@options ,output)))

(defun quality-for-size (pixels size)
  "The lowest of ImageMagick's levels, with adaptive filters, whose file is at most 5% over SIZE."
  (loop for quality in '("15" "25" "35" "45" "55" "65" "75" "85" "95")
        do (time-imagemagick pixels (scratch-name "theirs.png") "-quality" quality)
        until (<= (length (read-file (scratch-name "theirs.png"))) (* 1.05 size))
        finally (return quality)))

(define-group "png"
  (mapc #'eval (read-forms *pictures*))
  (dolist (name '(:smooth :noisy :translucent))
    (let* ((image (render (user-name name) :width 3000 :height 3000))
           (pixels (scratch-file "pixels.rgba" (image-texels image)))
           (ours (save-image image (scratch-name "ours.png")))
           (theirs (scratch-name "theirs.png"))
           (quality (quality-for-size pixels (length (read-file ours)))))
      (unless (equalp (image-texels image) (image-texels (read-image ours nil)))
        (error "The ~(~a~) picture does not read back as it was." name))
      (race (format nil "Saving a ~(~a~) PNG of 3000 by 3000, ~:d KiB" name (round (length (read-file ours)) 1024))
            (format nil "ImageMagick at quality ~a, ~:d KiB" quality (round (length (read-file theirs)) 1024))
            11
            (lambda () (seconds (save-image image ours)))
            ;; Less what it takes to start and to read the pixels.
            (lambda () (- (time-imagemagick pixels theirs "-quality" quality)
                          (time-imagemagick pixels "null:")))))))

;;; Uploads

(defun race-memcpy (work array size make free)
  (race work "malloc and memcpy" 11
        (lambda ()
          (let ((made nil))
            (prog1 (seconds (setf made (funcall make array)))
              (funcall free made))))
        (lambda () (%time-memcpy array size))))

(define-group "upload"
  (let ((octets (make-array '(4096 4096 4) :element-type '(unsigned-byte 8) :initial-element 51))
        (floats (make-array '(4096 4096) :element-type 'single-float :initial-element 0.2))
        (vectors (make-array (list (* 2048 2048) 4) :element-type 'single-float :initial-element 0.2))
        (size (* 4 4096 4096)))
    (flet ((race-texture (work array &rest options)
             (race-memcpy (format nil "A 4096 by 4096 texture ~a" work) array size
                          (lambda (array) (apply #'make-texture 4096 4096 array options)) #'free-texture)))
      (race-texture "from octets" octets :mipmaps nil)
      (race-texture "from floats" floats :format :r32f :mipmaps nil)
      (race-texture "from octets, and its mipmaps" octets))
    (race-memcpy "A buffer of 64 MiB from floats" vectors size
                 (lambda (array) (make-buffer '(:array :vec4) array)) #'free-buffer)))
