(check-like-readme)
(check-moves 'mesh)

;; Culling takes only faces that depth would have hidden, and depth is needed all the same.
(check (< (mean-difference (small 'mesh) (small 'mesh :cull nil)) 0.5))
(check (> (mean-difference (small 'mesh) (small 'mesh :depth nil)) 1))
