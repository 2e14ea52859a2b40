;;;; Edges and lines averaged over a pixel, whose size comes from derivatives.

(in-package #:clsl-library)

(define-function antialiased-step ((edge :float) (value :float))
  "As STEP, but the share of this pixel in which VALUE is above EDGE. It takes a derivative, so it
  needs a fragment shader and uniform control flow."
  (let* ((above (- value edge))
         (pixel (norm (vec2 (dfdx above) (dfdy above)))))
    (if (> pixel 0) (saturate (+ 0.5 (/ above pixel))) (step 0 above))))

(define-function line-up-to ((place :vec2) (width :float))
  (+ (* width (ffloor place)) (min (fract place) width)))

(define-function antialiased-grid ((point :vec2) (width :float))
  "The share of this pixel that is on lines of WIDTH through the whole coordinates of POINT. Lines
  too fine to see fade to their mean. It takes derivatives, so it needs a fragment shader and
  uniform control flow."
  (let* ((pixel (max (fwidth point) 1e-4))
         (start (fract (+ point (* 0.5 (- width pixel)))))
         (lines (/ (- (line-up-to (+ start pixel) width) (line-up-to start width)) pixel)))
    (saturate (- (+ (x lines) (y lines)) (* (x lines) (y lines))))))
