;;;; Most edits change only numbers, and those need not reach the driver. A changed program is shown
;;;; first with its float literals in a uniform. When the edits pause, the pipeline with the numbers
;;;; baked in is built on a thread of its own, so that no edit waits for it, and then takes over.

(in-package #:clsl)

(defconstant +seconds-before-baking+ 0.5)

(defstruct (baker (:copier nil))
  ;; What is on screen with live literals, as arguments for BUILD-PLAYBACK, and since when.
  (order '() :type list)
  (ordered-at 0d0 :type double-float)
  (thread nil :type (or null mp:process))
  ;; The thread sets these: the programs whose baked pipelines the device has, and that they are new.
  (baked '() :type list)
  (news-p nil :type boolean))

(defun build-live-playback (baker plan programs uniforms)
  "As BUILD-PLAYBACK, with live literals in each of PROGRAMS that has not been baked yet."
  (setf (baker-news-p baker) nil
        (baker-order baker) '())
  (let ((chosen (loop for (program covered-p) in programs
                      collect (list (if (assoc program (baker-baked baker))
                                        program
                                        (live-variant program))
                                    covered-p))))
    (block live
      ;; The literals' buffer may be one more than the device allows.
      (handler-bind ((gpu-error (lambda (condition)
                                  (when (gpu-error-p condition :unsupported)
                                    (return-from live)))))
        (let ((playback (build-playback plan chosen uniforms)))
          (unless (equal chosen programs)
            (setf (baker-order baker) (list plan programs uniforms)
                  (baker-ordered-at baker) (%steady-seconds)))
          (return-from build-live-playback playback))))
    (build-playback plan programs uniforms)))

(defun bake (baker order window)
  ;; If this fails, the live pipeline goes on drawing the right picture.
  (ignore-errors
   (free-playback (apply #'build-playback order))
   (setf (baker-baked baker) (second order)
         (baker-news-p baker) t)
   (%ring (window-builder-bell window))))

(defun baking-p (baker)
  (and (baker-thread baker) (mp:process-active-p (baker-thread baker))))

(defun bake-if-due (baker window)
  (when (and (baker-order baker)
             (not (baking-p baker))
             (> (%steady-seconds) (+ (baker-ordered-at baker) +seconds-before-baking+)))
    (let ((order (shiftf (baker-order baker) '())))
      (setf (baker-thread baker)
            (start-window-thread window "baker" (lambda () (bake baker order window)))))))

(defun stop-baking (baker)
  (when (baker-thread baker)
    (mp:process-join (baker-thread baker))))
