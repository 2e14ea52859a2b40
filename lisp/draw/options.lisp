;;;; The keyword options of textures, passes, scenes and windows, and what each may be.

(in-package #:clsl)

(deftype count32 () '(unsigned-byte 32))
(deftype positive32 () '(integer 1 #xffffffff))

(defparameter *choices*
  (let ((choices (list (list :check-divergence '(nil) '(t) '(:tint)))))
    (loop for (key choice number) in (%enumerators)
          do (nconc (or (assoc key choices) (first (push (list key) choices)))
                    (list (cons choice number))))
    (let ((tests (assoc :depth choices)))
      (nconc tests (list (cons t (cdr (assoc :less (rest tests)))))))
    choices)
  "(key (choice . number)...) for each option that takes one of a few values. The numbers are C's.")

(defparameter *option-types*
  '(((:width :height :layers :frames :samples :anisotropy :repeat) positive32 "a positive integer")
    ((:layer :level) count32 "an integer from 0")
    ((:time) real "a number of seconds")
    ((:fps :scale) (real (0)) "a positive number")
    ((:camera) (satisfies camera-p)
     "a list such as (:EYE #(0 1 4) :TARGET #(0 0 0) :ANGLE 0.8), with two different points and an angle in radians, below pi")
    ((:title) string "a string")
    ((:each-frame) (or function symbol) "a function")
    ((:uniforms :vertex-formats) (satisfies named-values-p) "a property list")
    ((:vertices :instances) (or count32 (satisfies named-values-p))
     "a count, or a property list of inputs and their values")
    ((:mesh) (or null mesh string pathname) "a mesh, or the name of its file")
    ((:indices) (or list array buffer) "a sequence of integers, or a buffer")
    ((:clear) (or null (satisfies colour-p)) "four numbers, or NIL")
    ((:groups) (or buffer (satisfies group-counts-p)) "a count, a list of up to three, or a buffer")
    ((:indirect) (or null buffer) "a buffer")
    ((:count :first :first-instance) count32 "an integer from 0")
    ((:base-vertex) (signed-byte 32) "an integer")
    ((:reference) (integer 0 255) "an integer from 0 to 255")
    ((:read-mask :write-mask) (integer 1 255) "an integer from 1 to 255")
    ((:depth-bias) (satisfies depth-bias-p) "a number, or a list (constant slope clamp)")
    ((:color-mask) (satisfies color-masks-p) "channels such as :RGB, or NIL, or a list of those")
    ((:probe) (or null (satisfies position-p)) "a pixel or invocation, such as (3 4)")
    ((:as) (satisfies symbols-p) "a symbol, or a list of them")
    ((:depth-as) symbol "a symbol")
    ((:into) (satisfies textures-p) "a texture, or a list of them")
    ((:depth-into) (or null texture) "a texture")))

(defparameter *sampler-options* '(:filter :wrap :mipmaps :anisotropy))
(defparameter *drawing-options*
  '(:mesh :vertices :instances :indices :topology :depth :depth-write :blend :cull :samples :clear
    :groups :draws :indirect :vertex-formats :stencil :depth-bias :color-mask))
(defparameter *stencil-face-options* '(:test :fail :depth-fail :pass))

(defparameter *inspection-options* '(:probe :check-nan :check-divergence :watch))

(defun plain-list-p (object)
  (and (listp object) (ignore-errors (list-length object))))

(defun named-values-p (object)
  (and (plain-list-p object)
       (evenp (length object))
       (loop for name in object by #'cddr always (symbolp name))))

(defun reals-p (object count)
  (and (or (vectorp object) (plain-list-p object)) (= (length object) count) (every #'realp object)))

(defun colour-p (object)
  (reals-p object 4))

(defun camera-p (object)
  (and (named-values-p object)
       (loop for (key value) on object by #'cddr
             always (case key
                      ((:eye :target) (reals-p value 3))
                      (:angle (and (realp value) (< 0 value pi)))))
       (let ((camera (%whole-camera object)))
         (not (equalp (getf camera :eye) (getf camera :target))))))

(defun list-of-p (type object)
  (and (plain-list-p (as-list object))
       (every (lambda (element) (typep element type)) (as-list object))))

(defun symbols-p (object) (list-of-p 'symbol object))
(defun textures-p (object) (list-of-p 'texture object))
(defun group-counts-p (object)
  (and (list-of-p 'count32 object) (<= 1 (length (as-list object)) 3)))

(defun depth-bias-p (object)
  (and (list-of-p '(real -1e30 1e30) object) (<= (length (as-list object)) 3)))

(defun color-masks-p (object)
  (and (list-of-p '(or null keyword) object)
       (loop for mask in (as-list object)
             always (or (null mask) (every (lambda (letter) (find letter "RGBA")) (string mask))))))

(defun position-p (object)
  (group-counts-p (if (vectorp object) (coerce object 'list) object)))

(defun abridged (object)
  "OBJECT as a message should quote it, however long it is."
  (format-briefly "~s" object))

(defun flattened (object)
  "The elements of an array of any rank as a vector, which shares them. Anything else is itself."
  (if (and (arrayp object) (not (vectorp object)))
      (make-array (array-total-size object) :element-type (array-element-type object)
                                            :displaced-to object)
      object))

(defun with-article (type)
  "TYPE is a type, or its name as the core writes it."
  (let ((name (if (stringp type) type (prin1-to-string type))))
    (format nil "~a ~a" (%article name) name)))

(defun choice-key (key)
  "That under which *CHOICES* has what the option KEY may be."
  (case key
    (:test :compare)
    ((:fail :depth-fail :pass) :stencil-op)
    (t key)))

(defun check-simple-option (key value)
  (let ((choices (mapcar #'car (rest (assoc (choice-key key) *choices*)))))
    (destructuring-bind (&optional (type t) words)
        (rest (assoc key *option-types* :test #'member))
      (unless (if choices (member value choices) (typep value type))
        (fail "~s takes ~a, not ~a."
              key (or words (format nil "~{~s~#[~; or ~:;, ~]~}" choices)) (abridged value))))))

(defun check-draws (draws)
  (unless (plain-list-p draws)
    (fail ":DRAWS takes a list such as ((:FIRST 6 :COUNT 3)), not ~a." (abridged draws)))
  (dolist (draw draws)
    (check-options draw '(:first :count :base-vertex :instances :first-instance) "each of :DRAWS")
    (unless (typep (getf draw :instances 0) 'count32)
      (fail "In :DRAWS, :INSTANCES takes a count, not ~a." (abridged (getf draw :instances))))))

(defun check-option (key value)
  (case key
    (:blend (dolist (blend (if (plain-list-p value) value (list value)))
              (check-simple-option key blend)))
    (:stencil (check-options value (list* :reference :read-mask :write-mask :back *stencil-face-options*)
                             ":STENCIL"))
    (:back (check-options value *stencil-face-options* ":BACK"))
    (:draws (check-draws value))
    (:vertex-formats (check-simple-option key value)
     (loop for format in (rest value) by #'cddr
           do (check-simple-option :vertex-format format)))
    (t (check-simple-option key value)))
  value)

(defun check-option-names (options allowed owner)
  (unless (named-values-p options)
    (fail "The options of ~a must be keywords and values in turn, not ~a." owner
          (abridged options)))
  (loop for key in options by #'cddr
        unless (member key allowed)
          do (fail "~s is not an option of ~a. Those are ~{~s~^ ~}." key owner allowed)))

(defun check-options (options allowed owner)
  (check-option-names options allowed owner)
  (loop for (key value) on options by #'cddr
        do (check-option key value))
  options)

(defun choice-number (key value)
  (cdr (assoc value (rest (assoc (choice-key key) *choices*)))))

(defun numbered-choice (key number)
  (car (rassoc number (rest (assoc key *choices*)))))

(defun native-options (options)
  "OPTIONS as natives take them, with a number for each choice."
  (loop for (key value) on options by #'cddr
        collect key collect (if (assoc (choice-key key) *choices*) (choice-number key value) value)))

(defun select-options (options keys)
  (loop for (key value) on options by #'cddr
        when (member key keys) append (list key value)))

(defun find-named (name &rest plists)
  "The value whose key is spelled NAME in the first of PLISTS to have one, and whether any has."
  (dolist (plist plists (values nil nil))
    (loop for (key value) on plist by #'cddr
          when (string= key name) do (return-from find-named (values value t)))))

(defun merge-named (new old)
  (append new (loop for (name value) on old by #'cddr
                    unless (nth-value 1 (find-named name new)) append (list name value))))
