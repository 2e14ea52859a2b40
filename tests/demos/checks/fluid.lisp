;; Rounding decides just where a curl lies.
(check-like-readme :rows 4 :largest 24 :mean 4)

;; A drag leaves dye far from the jet, and a pointer that only hovers leaves none.
(flet ((dye (buttons)
         (reduce #'+ (pixel (small 'fluid :frames 3 :uniforms `(:mouse-uv #(0.25 0.25) :mouse-motion #(0.02 0)
                                                                :mouse-buttons ,buttons))
                            16 16)
                 :end 3)))
  (check (> (dye #(t nil nil)) 0.5))
  (check (< (dye #(nil nil nil)) 0.01)))
