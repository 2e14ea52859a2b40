(check-like-readme)
(check-moves 'marched)

;; The floor is darker in the sculpture's shadow than across from it.
(check (< (channel 1 430 335) (* 0.7 (channel 1 82 335))))
