(check-like-readme)
(check-moves 'reduction)
(check-refused-with (format nil "(barrier)~%      (when (< lane half)")
                    "(when (< lane half) (barrier)" "(BARRIER)")

;; Small integers add exactly in any order. The lengths end in each of the kernel's two loops.
(loop for (count groups) in '((1 1) (1 5) (255 1) (257 1) (768 1) (769 1) (1024 1) (1025 1)
                              (5000 3) (5000 300) (20011 2))
      do (let ((terms (loop for i below count
                            collect (vector 1 (mod i 7) (- (mod i 101)) (mod (* i i) 13))))
               (partials (make-buffer '(:array :vec4) groups))
               (total (make-buffer :vec4 #(9 9 9 9))))
           (dispatch 'sum-terms groups :uniforms (list :terms terms :partials partials))
           (dispatch 'sum-partials 1 :uniforms (list :partials partials :total total))
           (check-near (reduce (lambda (a b) (map 'vector #'+ a b)) terms)
                       (buffer-contents total) 0)))

;; From dusk to noon, the strip goes from black to white, and the rest keeps its exposure.
(let ((dusk (small 'reduction :time 12.8))
      (noon (small 'reduction :time 4.9)))
  (check (< (channel 0 4 24 dusk) 0.1 0.9 (channel 0 4 24 noon)))
  (dolist (image (list dusk noon))
    (check (< 0.4 (channel 0 16 24 image) 0.95))))
