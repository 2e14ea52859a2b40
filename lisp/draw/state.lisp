;;;; Spells a pass's fixed state and its draws as %ADD-PASS takes them.

(in-package #:clsl)

(defun read-only-channels (mask)
  (loop for letter across "RGBA"
        for bit = 1 then (* bit 2)
        unless (and mask (find letter (string mask))) sum bit))

(defun native-colors (pass blend masks)
  "A list among BLEND and MASKS is for the colours in turn, and anything else is for all."
  (let ((count (length (getf (program-interface (compiled-pass-program pass)) :outputs))))
    (loop for (key value) in `((:blend ,blend) (:color-mask ,masks))
          when (and (consp value) (/= (length value) count))
            do (fail "~a gives ~d colour~:p, but its ~s is a list of ~d."
                     (compiled-pass-name pass) count key (length value)))
    (loop for index below count
          collect (list :blend (and (consp blend) (choice-number :blend (nth index blend)))
                        :read-only (read-only-channels (if (consp masks) (nth index masks) masks))))))

(defun native-stencil (stencil)
  (list* :back (native-options (getf stencil :back)) (native-options stencil)))

(defun native-state (pass)
  (destructuring-bind (&key blend (color-mask :rgba) stencil depth-bias into layer &allow-other-keys)
      (pass-options (compiled-pass-pass pass))
    (list :blend (and (atom blend) (choice-number :blend blend))
          :colors (and (or (consp blend) (not (eq color-mask :rgba))) (native-colors pass blend color-mask))
          :stencil (native-stencil stencil)
          :depth-bias (as-list depth-bias)
          :all-layers (and into (not layer) (getf (texture-options (first (as-list into))) :layers))
          ;; These wait for the mesh.
          :draws nil :indirect nil)))

(defun native-draws (draws count instances)
  "COUNT and INSTANCES are how many there are in all."
  (map 'vector (lambda (draw)
                 (append draw (list :count (max 0 (- count (getf draw :first 0)))
                                    :instances (max 0 (- instances (getf draw :first-instance 0)))
                                    :base-vertex 0)))
       draws))

(defun indirect-options (buffer command-size)
  (unless (zerop (mod (buffer-size buffer) command-size))
    (fail "Each indirect draw takes ~d integers, but the buffer holds ~d."
          (/ command-size 4) (/ (buffer-size buffer) 4)))
  (list :indirect (buffer-handle buffer) :indirect-count (/ (buffer-size buffer) command-size)))

(defun draw-options (pass count instances indexed-p)
  (multiple-value-bind (draws found) (find-named :draws (pass-options (compiled-pass-pass pass)))
    (let ((indirect (compiled-pass-option pass :indirect)))
      (append (and found (list :draws (native-draws draws count instances)))
              (and indirect (indirect-options indirect (if indexed-p 20 16)))))))

(defun dispatch-options (pass)
  (let ((groups (compiled-pass-option pass :groups)))
    (and (buffer-p groups) (list :indirect (buffer-handle groups)))))
