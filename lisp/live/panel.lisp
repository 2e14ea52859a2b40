;;;; A window's panel: a control for each uniform that asks for one, the passes' times, and the last
;;;; refusal. It belongs to the render thread. runtime/cli/panel/ lays it out.

(in-package #:clsl)

(defstruct (control (:constructor make-control (name type kind range pass given)) (:copier nil))
  (name nil :type keyword :read-only t)
  (type nil :type keyword :read-only t)
  (kind nil :type (member :slider :color :check-box) :read-only t)
  (range '() :type list :read-only t)
  ;; The first that has the uniform, and the value that the definitions give it there.
  (pass nil :type compiled-pass :read-only t)
  (given nil :type t :read-only t))

(defstruct (panel (:constructor make-panel (window)) (:copier nil))
  (window nil :type window :read-only t)
  (shown-p nil :type boolean)
  ;; These two are made when it is first shown.
  (handle nil :type (or null si:foreign-data))
  (font nil :type (or null texture))
  (controls '() :type list)
  (pass-seconds '() :type list)
  ;; What came of the last press of its button.
  (note nil :type (or null string)))

(defun toggle-panel (panel)
  (unless (panel-font panel)
    (destructuring-bind (width height octets) (%panel-font (setf (panel-handle panel) (%make-panel)))
      (setf (panel-font panel) (create-texture width height :rgba8 '(:filter :nearest :mipmaps nil)
                                               (lambda (texels) (replace texels octets))))))
  (setf (panel-shown-p panel) (not (panel-shown-p panel))))

(defun panel-geometry (panel)
  "The last arguments of DRAW-OVERLAY."
  (and (panel-shown-p panel)
       (cons (panel-font panel) (multiple-value-list (%panel-triangles (panel-handle panel))))))

(defun free-panel (panel)
  (free-texture (panel-font panel))
  (when (panel-handle panel)
    (%gpu-release (panel-handle panel))))

;;; Controls

(defun drawn-value (window pass name)
  (%uniform-value (window-pipeline window) (compiled-pass-index pass) name))

(defun pass-controls (window pass)
  (loop for uniform in (getf (%program-interface (plain-program (compiled-pass-program pass))) :uniforms)
        for name = (getf uniform :name)
        when (getf uniform :control)
          collect (make-control name (getf uniform :type) (getf uniform :control) (getf uniform :range)
                                pass (drawn-value window pass name))))

(defun find-control (name controls)
  (find name controls :key #'control-name))

(defun adopt-controls (panel compiled)
  "Before COMPILED's first frame. A value from the panel lasts until an edit gives its uniform another."
  (let* ((window (panel-window panel))
         (controls (remove-duplicates (loop for pass in (compiled-graph-passes compiled)
                                            append (pass-controls window pass))
                                      :key #'control-name :from-end t)))
    (dolist (old (shiftf (panel-controls panel) controls))
      (let ((new (find-control (control-name old) controls)))
        (unless (and new (eq (control-type new) (control-type old))
                     (equalp (control-given new) (control-given old)))
          (drop-adjustments window (list (control-name old))))))
    (setf (panel-pass-seconds panel) '())))

(defun control-value (control window)
  (getf (window-adjustments window) (control-name control)
        (drawn-value window (control-pass control) (control-name control))))

(defun whole-numbers-p (control)
  (integerp (first (control-range control))))

(defun control-row (control window)
  (let ((value (control-value control window)))
    (list* (if (whole-numbers-p control) :integer-slider (control-kind control))
           (string-downcase (control-name control))
           (map 'list (lambda (part) (case part ((t) 1) ((nil) 0) (t part)))
                (if (vectorp value) value (list value)))
           (control-range control))))

(defun set-control (control window numbers)
  (let ((parts (mapcar (cond ((eq (control-kind control) :check-box) #'plusp)
                             ((whole-numbers-p control) #'round)
                             (t (lambda (number) (coerce number 'single-float))))
                       numbers)))
    (adjust-uniform window (control-name control) (if (rest parts) (coerce parts 'vector) (first parts)))))

;;; Rows

(defun time-passes (panel)
  "After each frame. The times are smoothed, or they could not be read."
  (let ((times (%time-passes (window-pipeline (panel-window panel)) (panel-shown-p panel))))
    (setf (panel-pass-seconds panel)
          (mapcar (lambda (old new) (+ (* 9/10 old) (* 1/10 new))) (or (panel-pass-seconds panel) times) times))))

(defun time-rows (panel compiled)
  (loop for pass in (and compiled (compiled-graph-passes compiled))
        for seconds in (panel-pass-seconds panel)
        unless (compiled-pass-option pass :aside)
          collect (list :time (format nil "~(~a~@[ > ~a~]~)" (compiled-pass-name pass)
                                      (first (as-list (compiled-pass-option pass :as))))
                        (list seconds))))

(defun panel-rows (panel compiled)
  "The controls come first, and then the button."
  (let* ((window (panel-window panel))
         (refusal (present-refusal-text window)))
    (append (mapcar (lambda (control) (control-row control window)) (panel-controls panel))
            (if (panel-controls panel)
                '((:button "Save as defaults"))
                '((:text "No uniform has a :range or :color.")))
            (and (panel-note panel) `((:text ,(panel-note panel))))
            (and refusal `((:error ,refusal)))
            (time-rows panel compiled))))

(defun save-controls (panel compiled)
  (let ((window (panel-window panel)))
    (setf (panel-note panel)
          (handler-case (save-defaults (loop for (name value) on (window-adjustments window) by #'cddr
                                             collect (list name (control-type (find-control name (panel-controls panel)))
                                                           value))
                                       compiled (window-uniforms window))
            (clsl-error (failure) (condition-text failure))))
    (tell-user window "~a" (panel-note panel))))

;;; Input

(defun send-pointer (panel compiled size place down-p wheel)
  (multiple-value-bind (changes has-pointer-p)
      (%update-panel (panel-handle panel) size (append place (list down-p wheel)) (panel-rows panel compiled))
    (loop for (index . numbers) in changes
          for control = (nth index (panel-controls panel))
          do (if control
                 (set-control control (panel-window panel) numbers)
                 (save-controls panel compiled)))
    has-pointer-p))

(defun run-panel (panel compiled input)
  "Give INPUT to PANEL, and return what is left of it for the scene. ImGui sees only one state of
the pointer at a time, so a press, a drag and a release within one frame are told in turn."
  (let ((left (first (input-buttons input))))
    (flet ((send (place down-p &optional (wheel 0))
             (send-pointer panel compiled (input-size input) place down-p wheel)))
      (let* ((pressed-p (and (button-pressed-p left)
                             (progn (send (input-pressed-at input) nil)
                                    (send (input-pressed-at input) t))))
             (dragged-p (and (notevery #'zerop (button-drag left)) (send (input-mouse input) t)))
             (hovered-p (send (input-mouse input) (button-down-p left) (input-wheel input)))
             (rest (copy-list input)))
        (when (or pressed-p dragged-p hovered-p)
          (setf (input-buttons rest) (list (make-button) (make-button) (make-button))
                (input-motion rest) '(0 0)
                (input-wheel rest) 0))
        rest))))
