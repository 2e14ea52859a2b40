(check-like-readme)
(check-moves 'bloom)

;; The glow reaches into the sky above the ring, and its slider takes it away.
(flet ((sky (&rest options) (channel 0 30 13 (apply #'small 'bloom options))))
  (check (> (sky) 0.2))
  (check (< (sky :uniforms '(:strength 0)) 0.05)))
