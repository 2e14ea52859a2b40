(check-like-readme)

;; The left ball is red and matte, and the light that is gathered settles.
(check (> (channel 0 110 270) (* 1.3 (channel 2 110 270))))
(flet ((after (frames) (small 'pathtracer :frames frames)))
  (let ((settled (after 256)))
    (check (< (mean-difference (after 64) settled) (/ (mean-difference (after 4) settled) 2)))))
