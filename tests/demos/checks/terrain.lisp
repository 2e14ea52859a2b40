(check-like-readme :largest 24)
(check-moves 'terrain)
(check (> (mean-difference (small 'terrain) (small 'terrain :uniforms '(:wires 1))) 1))

;; No crack between patches lets the background through, below the skyline.
(let ((image (render 'mountains :vertices 4 :instances 1024 :depth t :time 1)))
  (check-equal 0 (loop for y from 240 below 512
                       sum (loop for x below 512 count (zerop (channel 3 x y image))))))
