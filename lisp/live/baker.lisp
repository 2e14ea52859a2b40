;;;; Most edits change only numbers, and those need not reach the driver: they are drawn by a
;;;; pipeline that reads its float literals from a uniform. Any other edit is drawn with its numbers
;;;; baked in, which drivers compile sooner. When the edits pause, whichever of the two pipelines is
;;;; missing is built on a thread of its own, so that no edit waits for it. The baked one takes over.

(in-package #:clsl)

(defconstant +seconds-before-baking+ 0.5)

(defstruct (baker (:copier nil))
  ;; The programs that were last built, and those that can be drawn baked with no more waiting.
  (latest '() :type list)
  (baked '() :type list)
  ;; What the thread is to do at the next pause, and since when.
  (order nil :type (or null function))
  (ordered-at 0d0 :type double-float)
  (thread nil :type (or null mp:process))
  ;; True once a baked pipeline is ready to take over.
  (news-p nil :type boolean))

(defun same-code-p (program other)
  (and (equal (program-stages program) (program-stages other))
       (every (lambda (stage) (equalp (program-code program stage) (program-code other stage)))
              (program-stages program))))

(defun goes-live-p (program baker)
  (and (not (member program (baker-baked baker)))
       (or (null (baker-latest baker))
           (member (live-variant program) (baker-latest baker)
                   :key #'live-variant :test #'same-code-p))))

(defun choose-variants (programs live-p)
  (loop for (program covered-p) in programs
        collect (list (if (funcall live-p program) (live-variant program) program) covered-p)))

(defun order-the-rest (baker plan programs live uniforms)
  (let ((all (mapcar #'first programs))
        (rest (choose-variants programs (lambda (program) (not (member program live))))))
    (setf (baker-ordered-at baker) (%steady-seconds)
          (baker-order baker) (lambda ()
                                (free-playback (build-playback plan rest uniforms))
                                ;; An edit may have overtaken it.
                                (when (equal all (baker-latest baker))
                                  (setf (baker-baked baker) all
                                        (baker-news-p baker) (and live t)))))))

(defun build-live-playback (baker plan programs uniforms)
  "As BUILD-PLAYBACK, but with live literals wherever that is quicker."
  (setf (baker-news-p baker) nil
        (baker-order baker) nil)
  (let* ((all (mapcar #'first programs))
         (live (remove-if-not (lambda (program) (goes-live-p program baker)) all)))
    (mapc #'live-variant all)           ; while they are current
    (prog1 (or (block live
                 ;; The literals' buffer may be one more than the device allows.
                 (handler-bind ((gpu-error (lambda (condition)
                                             (when (gpu-error-p condition :unsupported)
                                               (return-from live)))))
                   (build-playback plan
                                   (choose-variants programs (lambda (program) (member program live)))
                                   uniforms)))
               (build-playback plan programs uniforms))
      (unless (subsetp all (baker-baked baker))
        (order-the-rest baker plan programs live uniforms))
      (setf (baker-latest baker) all
            (baker-baked baker) (set-difference all live)))))

(defun baking-p (baker)
  (and (baker-thread baker) (mp:process-active-p (baker-thread baker))))

(defun bake-if-due (baker window)
  (when (and (baker-order baker)
             (not (baking-p baker))
             (> (%steady-seconds) (+ (baker-ordered-at baker) +seconds-before-baking+)))
    (let ((order (baker-order baker)))
      ;; In this order, so that there is no moment when it seems to have nothing to do.
      (setf (baker-thread baker)
            (start-window-thread window "baker"
                                 (lambda ()
                                   ;; If it fails, what is on screen is still right.
                                   (ignore-errors (funcall order))
                                   (%ring (window-builder-bell window))))
            (baker-order baker) nil))))

(defun stop-baking (baker)
  (when (baker-thread baker)
    (mp:process-join (baker-thread baker))))
