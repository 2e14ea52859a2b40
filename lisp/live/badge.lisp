;;;; The word that a window shows in its corner while a build is slow. It is stamped on a copy of the
;;;; picture, with neither the panel's font, which may be missing, nor a pipeline, which would be
;;;; one more to wait for.

(in-package #:clsl)

(defparameter *badge-rows*
  '("                                        "
    "                                        "
    "  #           #  #     #  #             "
    "  #              #     #                "
    "  ###   #  #  #  #   ###  #  ###   ###  "
    "  #  #  #  #  #  #  #  #  #  #  # #  #  "
    "  #  #  #  #  #  #  #  #  #  #  # #  #  "
    "  ###    ###  #  #   ###  #  #  #  ###  "
    "                                     #  "
    "                                   ##   "
    "                                        "))

(defconstant +rows-for-each-badge-pixel+ 250
  "Of the window, so that the word can be read on any screen.")

(defstruct (badge (:copier nil))
  (word nil :type (or null texture))
  (copy nil :type (or null texture)))

(defun make-badge-word ()
  (make-texture (length (first *badge-rows*)) (length *badge-rows*)
                (lambda (x y) (if (char= (char (nth y *badge-rows*) x) #\#) #(1 1 1 1) #(0 0 0 1)))
                :mipmaps nil))

(defun provide-badge-copy (badge width height format)
  (let ((old (badge-copy badge)))
    (unless (and old (equal (list width height format)
                            (list (texture-width old) (texture-height old) (texture-format old))))
      (free-texture (shiftf (badge-copy badge) nil))
      (setf (badge-copy badge) (make-texture width height nil :format format :mipmaps nil))))
  (badge-copy badge))

(defun stamp-badge (badge picture size)
  "A texture of SIZE that shows PICTURE under the badge. It is only lent."
  (destructuring-bind (width height) size
    (let ((copy (provide-badge-copy badge width height
                                    (if (eq (texture-format picture) :srgba8) :srgba8 :rgba8))))
      (%stamp-texture (texture-handle picture)
                      (texture-handle (or (badge-word badge) (setf (badge-word badge) (make-badge-word))))
                      (max 2 (round height +rows-for-each-badge-pixel+)) (texture-handle copy))
      copy)))

(defun free-badge (badge)
  (free-texture (badge-word badge))
  (free-texture (badge-copy badge)))
