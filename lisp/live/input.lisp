;;;; From what the user does to a window, to the inputs that its shaders are supplied.

(in-package #:clsl)

;;; These two are as runtime/cli/window.c gives them. vk/window.h says what the parts mean.

(defstruct (button (:type list))
  (down-p nil :type boolean)
  (pressed-p nil :type boolean)
  (drag '(0 0) :type list))

(defstruct (input (:type list))
  (size '(0 0) :type list)
  (refresh-rate 60 :type count32)
  (close-wanted-p nil :type boolean)
  (mouse '(0 0) :type list)
  (motion '(0 0) :type list)
  (wheel 0 :type real)
  (buttons '() :type list)
  (pressed-at '(0 0) :type list)
  (probed-p nil :type boolean)
  (keys 0 :type (unsigned-byte 64))
  (typed "" :type string))

(defun button-held-p (button)
  "A click that is over within a frame counts for that frame."
  (or (button-down-p button) (button-pressed-p button)))

(defstruct (input-state (:copier nil))
  "What input has added up to."
  (wheel 0 :type real)
  ;; As the option :CAMERA takes them: where the camera started, and where it has been moved to.
  (camera-start '() :type list)
  (camera '() :type list)
  (camera-shown-p nil :type boolean))

(defun start-camera (state start restart-p)
  "The camera stays where it was moved to, through any edit but one of START."
  (when (or (not (equalp start (shiftf (input-state-camera-start state) start))) restart-p)
    (setf (input-state-camera state) '())))

(defun move-camera (state input)
  "Says whether INPUT has moved it."
  (destructuring-bind (left right middle) (mapcar #'button-drag (input-buttons input))
    (flet ((share (pixels) (/ pixels (reduce #'min (input-size input)))))
      (when (and (input-state-camera-shown-p state)
                 (notevery #'zerop (list* (input-wheel input) (append left right middle))))
        (setf (input-state-camera state)
              (%orbit-camera (or (input-state-camera state) (input-state-camera-start state))
                             (mapcar #'share left) (mapcar #'share (mapcar #'+ right middle))
                             (input-wheel input)))))))

(defun follow-input (state input)
  "The supplied inputs that INPUT leads to, and whether it has moved the camera."
  (let ((moved-p (move-camera state input)))
    (values (list :mouse-motion (mapcar #'/ (input-motion input) (input-size input))
                  :mouse-buttons (mapcar (lambda (button) (if (button-held-p button) 1 0))
                                         (input-buttons input))
                  :mouse-wheel (incf (input-state-wheel state) (input-wheel input))
                  :keys (input-keys input)
                  :camera (input-state-camera state))
            moved-p)))
