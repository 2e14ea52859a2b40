;;;; The texels of one mipmap level, from what a user gives: a function, a typed array or octets.

(in-package #:clsl)

(defstruct (level (:constructor make-level (width height layers format index))
                  (:copier nil) (:predicate nil))
  (width 1 :type positive32 :read-only t)
  (height 1 :type positive32 :read-only t)
  (layers nil :type (or null count32) :read-only t)
  (format :rgba8 :type keyword :read-only t)
  (index 0 :type fixnum :read-only t))

(defun layer-size (width height format level)
  (%layer-size (native-options (list :width width :height height :format format)) level))

(defun level-size (level)
  (* (or (level-layers level) 1)
     (layer-size (level-width level) (level-height level) (level-format level) 0)))

(defun format-number (level)
  (choice-number :format (level-format level)))

(defun compressed-p (level)
  (null (%texel-size (format-number level))))

(defun integer-format-p (format)
  (member format '(:r32i :r32ui :rgba32i :rgba32ui)))

;;; From a function

(defun channel-description (level)
  (ecase (%texel-channels (format-number level))
    (1 "one channel")
    (2 "#(r g)")
    (3 "#(r g b)")
    (4 "#(r g b a)")))

(defun call-for-texels (texels first level function)
  (let ((number (format-number level))
        (layers (level-layers level))
        (index (1- first)))
    (dotimes (layer (or layers 1))
      (dotimes (row (level-height level))
        (dotimes (column (level-width level))
          (let ((texel (if layers (funcall function column row layer) (funcall function column row))))
            (unless (%store-texel texels number (incf index)
                                  (if (vectorp texel) texel (coerce (as-list texel) 'vector)))
              (fail "The texel at ~d, ~d is ~a, but ~s takes ~a of ~a." column row (abridged texel)
                    (level-format level) (channel-description level)
                    (if (integer-format-p (level-format level)) "integers" "real numbers")))))))))

;;; From an array

(defun stored-type (format)
  "That of a channel as FORMAT stores it, if Lisp has one."
  (case format
    ((:rgba8 :srgba8 :rg8 :r8) '(unsigned-byte 8))
    ((:rgba32f :r32f :depth32f :depth32f-stencil8) 'single-float)
    ((:rgba32i :r32i) '(signed-byte 32))
    ((:rgba32ui :r32ui) '(unsigned-byte 32))))

(defun channel-types (format)
  "The element types that an array of FORMAT's channels may have."
  (remove nil (remove-duplicates (cons (stored-type format)
                                       (and (not (integer-format-p format)) '(single-float double-float))))))

(defun array-of-p (object type)
  (and type (arrayp object) (equal (array-element-type object) (upgraded-array-element-type type))))

(defun level-dimensions (level channels)
  `(,@(and (level-layers level) (list (level-layers level))) ,(level-height level) ,(level-width level)
    ,@(and (> channels 1) (list channels))))

(defun fits-dimensions-p (array dimensions)
  "Whether ARRAY has DIMENSIONS, but for neighbours that are joined into one."
  (flet ((strides (dimensions)
           (maplist (lambda (rest) (reduce #'* rest)) dimensions)))
    (let ((own (strides (if (vectorp array) (list (length array)) (array-dimensions array))))
          (wanted (strides dimensions)))
      (and (eql (first own) (first wanted)) (subsetp own (cons 1 wanted))))))

(defun given-channels (source level)
  "How many SOURCE has for each texel, if it is an array of LEVEL's channels. Alpha may be left out."
  (let ((channels (%texel-channels (format-number level))))
    (and (not (compressed-p level))
         (some (lambda (type) (array-of-p source type)) (channel-types (level-format level)))
         (find-if (lambda (count) (fits-dimensions-p source (level-dimensions level count)))
                  (if (= channels 4) '(4 3) (list channels))))))

(defun holds-level-p (source level)
  "Whether SOURCE is an array whose memory is just what the device takes for LEVEL."
  (or (and (typep source '(vector (unsigned-byte 8))) (= (length source) (level-size level)))
      (and (array-of-p source (stored-type (level-format level)))
           (eql (given-channels source level) (%texel-channels (format-number level))))))

(defun refuse-texels (source level)
  (fail "Level ~d of ~s takes ~:[a function, an array of ~{~s~#[~; or ~:;, ~]~} that is ~{~d~^ by ~} ~
         or flat, or ~;~2*~]a vector of ~d octets, not ~a."
        (level-index level) (level-format level) (compressed-p level)
        (channel-types (level-format level))
        (level-dimensions level (%texel-channels (format-number level))) (level-size level)
        (if (and (arrayp source) (not (typep source '(or string (vector t)))))
            (format nil "an array of ~s that is ~{~d~^ by ~}"
                    (or (find-if (lambda (type) (array-of-p source type))
                                 (loop for bits in '(8 16 32 64)
                                       append `((unsigned-byte ,bits) (signed-byte ,bits))))
                        (array-element-type source))
                    (if (vectorp source) (list (length source)) (array-dimensions source)))
            (abridged source))))

(defun fill-level (texels start level source)
  "Put LEVEL into the octets TEXELS, from START on."
  (flet ((first-texel ()
           (/ start (or (%texel-size (format-number level))
                        (fail "~s is compressed, so its texels must be given as octets."
                              (level-format level))))))
    (cond ((typep source '(or function (and symbol (not null))))
           (call-for-texels texels (first-texel) level source))
          ((holds-level-p source level) (%store-bytes texels start source))
          ((given-channels source level)
           (%store-texels texels (format-number level) (first-texel) source
                          (given-channels source level)))
          ((and (vectorp source) (= (length source) (level-size level))
                (every (lambda (octet) (typep octet '(unsigned-byte 8))) source))
           (replace texels source :start1 start))
          (t (refuse-texels source level)))))
