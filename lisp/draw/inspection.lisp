;;;; Looking inside a draw or a dispatch. The options choose a variant of each program, which is lent
;;;; a blank debug buffer for every frame; what it writes there is then put into words.

(in-package #:clsl)

(define-condition divergence-warning (shader-warning)
  ((count :initarg :count :type (integer 1) :reader divergence-warning-count)
   (pixel :initarg :pixel :type list :reader divergence-warning-pixel))
  (:documentation "A quad really split at an operation whose finding was relaxed. The count is of
the fragments that ran it without their whole quad, and the pixel, a list (x y), is the first."))

(declaim (ftype (function (divergence-warning) t)
                divergence-warning-form divergence-warning-definition))

(defun divergence-warning-form (warning)
  "The derivative or texture read, as it was written."
  (diagnostic-form warning))

(defun divergence-warning-definition (warning)
  "The name of the shader or function in which it was written."
  (diagnostic-definition warning))

(defun inspection-options (options)
  "What OPTIONS ask of every pass's program."
  (destructuring-bind (&key probe check-nan check-divergence &allow-other-keys) options
    (append (and probe '(:prints t))
            (and probe check-nan '(:nans t))
            (and check-divergence '(:divergence t))
            (and (eq check-divergence :tint) '(:tints t)))))

(defun check-probed (options)
  (when (and (getf options :check-nan) (not (getf options :probe)))
    (fail ":CHECK-NAN looks at one pixel or invocation, so it needs :PROBE."))
  options)

(defstruct (debug-data (:type list))
  (invocations 0 :type count32)
  (prints '() :type list)
  (prints-left-out 0 :type count32)
  (nan nil :type (or null count32))
  (infinity-p nil :type boolean)
  (splits '() :type list))

(defparameter *debug-buffer-name* "clsl debug buffer")

(defun probe-position (probe)
  (coerce (if (integerp probe) (list probe) probe) 'list))

(defun aim-probe (pipeline pass probe extent)
  "PROBE is a pixel of a picture whose size is EXTENT. Have PASS probed at its own pixel under that."
  (let ((position (probe-position probe))
        (size (and probe extent (%pass-size pipeline (compiled-pass-index pass)))))
    (setf (compiled-pass-probe pass)
          (append (mapcar (lambda (place side whole) (floor (* (+ place 1/2) side) whole)) position size extent)
                  (nthcdr (length size) position)))))

(defun blank-debug-buffer (pass)
  (let ((octets (%blank-debug-buffer (length (program-places (compiled-pass-program pass)))
                                     (append (compiled-pass-probe pass) '(0 0 0)))))
    (create-buffer (length octets) octets)))

(defun call-with-debug-buffers (pipeline passes function)
  (let ((lent '()))
    (unwind-protect
         (progn (dolist (pass (remove-if-not #'inspected-p passes))
                  (push (cons pass (blank-debug-buffer pass)) lent)
                  (%set-uniform pipeline (compiled-pass-index pass) *debug-buffer-name*
                                (buffer-handle (cdar lent))))
                (funcall function)
                (loop for (pass . buffer) in lent
                      do (setf (compiled-pass-debug-data pass)
                               (%read-debug-buffer (buffer-handle buffer) (buffer-size buffer)
                                                   (compiled-pass-program pass)))))
      (mapc #'free-buffer (mapcar #'cdr lent)))))

(defun pass-place (pass number)
  (aref (program-places (compiled-pass-program pass)) number))

(defun place-definition (place)
  (second (second place)))

(defun as-written (form)
  (let ((*print-gensym* nil))
    (remove #\Newline (briefly form))))

;;; Probing

(defun write-print (pass print stream)
  (destructuring-bind (number &optional (value nil value-p)) (rest print)
    (let* ((call (first (pass-place pass number)))
           (form (if (and (consp call) (string= (first call) 'print)) (second call) call))
           (*print-pretty* nil))
      (format stream "  ~a~:[~; => ~s~]~%" (as-written form) value-p value))))

(defun write-nan (pass data stream)
  (let* ((place (pass-place pass (debug-data-nan data)))
         (location (place-location place)))
    (format stream "  ~a, in ~a~@[ at ~{~a:~d:~d~}~], is the first to give ~:[a NaN~;an infinity~].~%"
            (as-written (first place)) (place-definition place)
            (and location
                 (list (location-file location) (location-line location) (location-column location)))
            (debug-data-infinity-p data))))

(defun write-pass-probe (pass stream)
  (let* ((data (compiled-pass-debug-data pass))
         (prints (stable-sort (copy-list (debug-data-prints data)) #'< :key #'first)))
    (format stream "~&~a~@[, as ~{~a~^ and ~},~] at ~{~d~^, ~}:~%"
            (compiled-pass-name pass) (as-list (compiled-pass-option pass :as)) (compiled-pass-probe pass))
    (loop for print in prints
          and last = (first prints) then print
          do (unless (= (first print) (first last))
               (format stream "And another fragment there:~%"))
             (write-print pass print stream))
    (when (plusp (debug-data-prints-left-out data))
      (format stream "  and ~d more, past the limit of ~d.~%"
              (debug-data-prints-left-out data) (length prints)))
    (when (debug-data-nan data)
      (write-nan pass data stream))))

(defun write-probe (passes probe check-nan stream)
  (let* ((position (format nil "~{~d~^, ~}" (probe-position probe)))
         (all (remove nil (mapcar #'compiled-pass-debug-data passes))))
    (dolist (pass passes)
      (let ((data (compiled-pass-debug-data pass)))
        (when (and data (or (debug-data-prints data) (debug-data-nan data)))
          (write-pass-probe pass stream))))
    (cond ((every (lambda (data) (zerop (debug-data-invocations data))) all)
           (format stream "~&Nothing ran at ~a.~%" position))
          ((and check-nan (notany #'debug-data-nan all))
           (format stream "~&Every float at ~a is finite.~%" position))
          ((and (not check-nan) (notany #'debug-data-prints all))
           (format stream "~&No PRINT ran at ~a.~%" position)))
    (finish-output stream)))

;;; Divergence

(defun make-divergence-warning (place count pixel)
  (let ((message (format nil "Its quad had split in ~d fragment~:p, the first at pixel ~{~d, ~d~}."
                         count pixel)))
    (make-condition 'divergence-warning
                    :severity :warning :definition (place-definition place) :place place
                    :count count :pixel pixel :message message
                    :report (format nil "In ~a: ~a was declared safe, but is not.~%~a~%~
                                         What it gives there is undefined. Remove the declaration,~%~
                                         and clsl will say how to move it.~%  in: ~a"
                                    (place-definition place) (as-written (first place)) message
                                    (as-written (first place))))))

(defun divergence-warnings (passes)
  "One for each operation whose quad split in the last frame."
  (loop for pass in passes
        when (compiled-pass-debug-data pass)
          append (loop for (number count . pixel)
                         in (debug-data-splits (compiled-pass-debug-data pass))
                       collect (make-divergence-warning (pass-place pass number) count pixel))))
