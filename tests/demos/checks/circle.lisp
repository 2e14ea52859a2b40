(check-like-readme)
(check-moves 'circle)

;; At any size, the disc's edge goes from sun to sky in about a pixel.
(dolist (side '(101 501))
  (let ((image (render 'circle :width side :height side))
        (edge (floor (* 0.83 side))))
    (flet ((red (column) (channel 0 column (floor side 2) image)))
      (check (> (red (1- edge)) 0.95))
      (check (< 0.5 (red edge) 0.95))
      (check (< (red (1+ edge)) 0.5)))))
