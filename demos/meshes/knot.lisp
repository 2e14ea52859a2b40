;;;; Writes the model demo's mesh, a knot over a floor, with a colour at each vertex:
;;;;   build/clsl run demos/meshes/knot.lisp > demos/knot.obj

(defconstant +rings+ 120)
(defconstant +sides+ 12)

(defun trefoil (angle)
  (let ((radius (+ 2 (cos (* 3 angle)))))
    (list (* radius (sin (* 2 angle))) (* radius (cos (* 2 angle))) (* 1.2 (sin (* 3 angle))))))

(defun unit-cross (a b)
  (let ((cross (loop for (i j) in '((1 2) (2 0) (0 1))
                     collect (- (* (nth i a) (nth j b)) (* (nth j a) (nth i b))))))
    (loop with length = (sqrt (loop for part in cross sum (* part part)))
          for part in cross collect (/ part length))))

(defun tube-point (along round)
  (let* ((ahead (mapcar #'- (trefoil (+ along 0.01)) (trefoil (- along 0.01))))
         (side (unit-cross ahead '(0 0 1))))
    (mapcar (lambda (centre side up lift)
              (+ lift (* 0.38 centre) (* 0.22 (+ (* (cos round) side) (* (sin round) up)))))
            (trefoil along) side (unit-cross ahead side) '(0 1.1 0))))

(defun vertex-number (ring side)
  (+ 1 (* (mod ring +rings+) +sides+) (mod side +sides+)))

(format t "# Written by meshes/knot.lisp~%")
(dotimes (ring +rings+)
  (dotimes (side +sides+)
    (format t "v~{ ~,3f~} 1 0.45 0.12~%" (tube-point (* 2 pi (/ ring +rings+)) (* 2 pi (/ side +sides+))))))
(format t "~:{v ~d 0 ~d 0.3 0.33 0.38~%~}f -4 -3 -2 -1~%" '((-3 -3) (-3 3) (3 3) (3 -3)))
(dotimes (ring +rings+)
  (dotimes (side +sides+)
    (format t "f ~d ~d ~d ~d~%" (vertex-number ring side) (vertex-number ring (1+ side))
            (vertex-number (1+ ring) (1+ side)) (vertex-number (1+ ring) side))))
