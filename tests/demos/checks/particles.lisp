(check-like-readme :rows 16 :largest 24 :mean 3)

;; After one frame, one particle in each lifetime has been born, on the ring.
(let ((buffer (make-buffer '(:array particle) 256)))
  (dispatch 'drift 1 :uniforms (list :particles buffer :frame 0))
  (let ((born (remove 0 (buffer-contents buffer) :key (lambda (p) (getf p :age)) :test #'/=)))
    (check-equal (ceiling 256 +lifetime+) (length born))
    (loop for particle across born
          for (x y) = (coerce (getf particle :place) 'list)
          do (check (< 0.299 (abs (complex x y)) 0.321)))))
(check (> (mean-difference (small 'particles :frames 2) (small 'particles :frames 12)) 0.5))
