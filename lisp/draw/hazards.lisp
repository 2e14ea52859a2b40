;;;; What would spoil a frame in silence, and only a draw can find out.

(in-package #:clsl)

(defun warn-once (pass control &rest arguments)
  (unless (member control (compiled-pass-told pass))
    (push control (compiled-pass-told pass))
    (warn "~?" control (cons (compiled-pass-name pass) arguments))))

(defun warn-of-aliases (pipeline pass)
  (let ((message (%find-alias pipeline (compiled-pass-index pass))))
    (when message
      (warn-once pass "In ~a: ~a" message))))
