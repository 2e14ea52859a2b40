;; The left half is undefined, and devices do differ there.
(check-like-readme :rows 8 :from 1/2)
(check-moves 'seams)
(check-refused-with "(declare (derivative-uniformity :off))" "" "(DFDX Z)")

(defun specks (left)
  "How many pixels of a half, in a corner far from the set, stand out from the next."
  (loop for y from 330 below 511
        sum (loop for x from left below (+ left 150)
                  count (> (abs (- (channel 2 x y) (channel 2 (1+ x) y))) 0.04))))

(format t "Specks: ~d relaxed, ~d hoisted~%" (specks 0) (specks 512))
(check (> (specks 0) 50))
(check-equal 0 (specks 512))
