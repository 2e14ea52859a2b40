(check-like-readme :largest 24)
(check-moves 'masked-floor)
(check-refused-with " :ddx dx :ddy dy" "" "(SAMPLE PICTURE PLACE)")

;; Outside the flower is the dark wall. Inside, near tiles are distinct.
(check-near #(0.06 0.077 0.13 1) (pixel *still* 0 0) 0.01)
(let ((reds (loop for column from 160 to 350 collect (channel 0 column 350))))
  (check (> (reduce #'max reds) 0.9))
  (check (< (reduce #'min reds) 0.3)))
