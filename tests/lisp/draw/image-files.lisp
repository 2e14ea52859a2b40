;;;; How cameras store pictures, what a saved picture's alpha means, and mipmaps of odd sizes.

(defun picture (path) (texture-image (load-texture path)))

;;; EXIF

(save-image (texture-image (make-texture 32 16 (lambda (column row)
                                                 (vector (floor column 16) (floor row 8) 0 1))))
            "corners.png")
(check-run 0 (run "ffmpeg" "-v" "error" "-i" "corners.png" "-pix_fmt" "yuvj444p" "-q" "1" "corners.jpg"))

(defun corners-when-stored-as (orientation &key little-endian)
  "The size, and the red and green at the top left and top right, of the JPEG with that tag."
  (flet ((short (value) (if little-endian (list value 0) (list 0 value)))
         (long (value) (if little-endian (list value 0 0 0) (list 0 0 0 value))))
    (let ((jpeg (clsl::read-file "corners.jpg")))
      (clsl::write-file "turned.jpg"
                        (concatenate 'clsl::octets #(#xff #xd8 #xff #xe1 0 34)
                                     (map 'list #'char-code "Exif") '(0 0)
                                     (map 'list #'char-code (if little-endian "II" "MM"))
                                     (short 42) (long 8) (short 1) (if little-endian '(18 1) '(1 18))
                                     (short 3) (long 1) (short orientation) '(0 0) (long 0)
                                     (subseq jpeg 2)))))
  (let ((image (picture "turned.jpg")))
    (list (image-width image) (image-height image)
          (subseq (pixel image 1 1) 0 2) (subseq (pixel image (- (image-width image) 2) 1) 0 2))))

(loop for (orientation . expected) in '((1 32 16 #(0 0) #(1 0)) (2 32 16 #(1 0) #(0 0))
                                        (3 32 16 #(1 1) #(0 1)) (4 32 16 #(0 1) #(1 1))
                                        (5 16 32 #(0 0) #(0 1)) (6 16 32 #(0 1) #(0 0))
                                        (7 16 32 #(1 1) #(1 0)) (8 16 32 #(1 0) #(1 1))
                                        (0 32 16 #(0 0) #(1 0)) (9 32 16 #(0 0) #(1 0)))
      do (check-near expected (corners-when-stored-as orientation) 0.05))
(check-near '(16 32 #(0 1) #(0 0)) (corners-when-stored-as 6 :little-endian t) 0.05)

;;; Alpha

(define-shader veil :fragment () (vec4 1 0.5 0 0.25))

(defun saved (image &rest options)
  (pixel (picture (apply #'save-image image "saved.png" options)) 0 0))

(let ((blended (render 'veil :width 1 :height 1 :blend :alpha)))
  (check-near #(0.25 0.125 0 0.25) (saved blended) 0.01)
  (check-near #(1 0.5 0 0.25) (saved blended :alpha :premultiplied) 0.01)
  (check-near #(0.25 0.125 0 1) (saved blended :alpha nil) 0.01)
  (check-run 0 (run "file" "saved.png") "RGB,")
  (check-signals clsl-error (saved blended :alpha t) ":PREMULTIPLIED"))
(check-near (saved (render 'veil :width 1 :height 1 :format :srgba8))
            (saved (render 'veil :width 1 :height 1 :format :srgba8 :blend :alpha) :alpha :premultiplied)
            0.01)
(check-near #(0 0 0 0) (saved (texture-image (make-texture 1 1 nil)) :alpha :premultiplied))

(write-lines "veil.lisp" "(define-shader veil :fragment () (vec4 1 0.5 0 0.25))"
             "(define-scene blended :width 1 :height 1 (veil :blend :alpha))")
(check-run 0 (run-clsl "render" "veil.lisp" "-o" "veil.png"))
(check-near #(1 0.5 0 0.25) (pixel (picture "veil.png") 0 0) 0.01)
(check-run 0 (run-clsl "render" "veil.lisp" "-o" "veil.png" "--alpha" "none"))
(check-near #(0.25 0.125 0 1) (pixel (picture "veil.png") 0 0) 0.01)

(check-signals clsl-error (pixel (make-texture 1 1 nil) 0 0) "is a texture" "TEXTURE-IMAGE")

;;; Every texel has about its share of the last level.

(defun last-level (texture &rest sides)
  (aref (pixel (texture-image texture :level (1- (integer-length (reduce #'max sides)))) 0 0) 0))

(defun share (width height x y)
  (* width height
     (last-level (make-texture width height (lambda (column row) (if (and (= column x) (= row y)) 1 0))
                               :format :r32f)
                 width height)))

(loop for (width height) in '((3 1) (1 5) (7 6) (15 3) (17 2) (35 1))
      do (dotimes (i (max width height))
           (check-near 1 (share width height (mod i width) (mod i height)) 0.06)))

(check-near 1/3 (last-level (make-texture 3 3 (lambda (column row layer) (if (= layer 0) 1 0))
                                          :shape :3d :layers 3 :format :r32f)
                            3)
            0.01)
(check-near 1/3 (last-level (make-texture 3 3 (lambda (column row face) (if (= row 0) 1 0))
                                          :shape :cube :format :r32f)
                            3)
            0.01)

(define-shader stripe :fragment () (vec4 (step (x (fragment-coord)) 3)))
(check-near 0.2 (last-level (render 'stripe :into (make-texture 15 15 nil :format :rgba16f)) 15) 0.01)

;;; A saved picture has the same pixels, to our decoder and to one that checks the sums.

(define-shader bands :fragment ((uv :vec2))
  "Rows that each of PNG's filters suits."
  (let* ((at (floor (xy (fragment-coord))))
         (noise (fract (* 43758.5 (sin (* (dot (vec2 at) (vec2 12.9 78.2)) (vec4 1 2 3 4)))))))
    (case (floor (y at) 8)
      (0 (* 0.02 (step 0.8 noise)))
      (1 (vec4 (fract (+ (x uv) (* 0.37 (y at) (y at))))))
      (2 (vec4 (fract (* 0.37 (x at) (x at)))))
      (3 (+ 0.5 (* 0.1 noise)))
      (t (vec4 (fract (* 0.37 (if (evenp (floor (x at) 8)) (* (x at) (x at)) (* (y at) (y at))))))))))

(loop for (width height) in '((1 1) (1 40) (67 40))
      for image = (render 'bands :width width :height height)
      do (check (equalp (clsl::image-texels image) (clsl::image-texels (picture (save-image image "bands.png")))))
         (loop for (alpha format) in '((:straight "rgba") (nil "rgb24"))
               do (check-run 0 (run "ffmpeg" "-y" "-v" "error" "-err_detect" "crccheck+explode"
                                    "-i" (save-image image "bands.png" :alpha alpha)
                                    "-f" "rawvideo" "-pix_fmt" format "bands.raw"))
                  (check (equalp (coerce (loop for octet across (clsl::image-texels image) for index from 1
                                               when (or alpha (plusp (mod index 4))) collect octet)
                                         'vector)
                                 (clsl::read-file "bands.raw")))))
