;; Rounding may decide which way a stripe turns, but not how much of the dish is covered.
(check-like-readme :rows 4 :largest 20 :mean 6)

;; The seeds have grown into stripes all over.
(dolist (y '(64 192 320 448))
  (check (< 20
            (loop for x below 511
                  count (not (eq (> (channel 0 x y) 0.25) (> (channel 0 (1+ x) y) 0.25))))
            60)))
(check (> (mean-difference (small 'reaction :frames 2) (small 'reaction :frames 6)) 2))
