;;;; Watching a form in any pass of a scene. Other passes may read that one's picture, so it goes on
;;;; as it is. A preview runs just before it with the watched variant, and a viewer at the end of the
;;;; graph shows what that drew.

(in-package #:clsl)

(defvar *own-shaders* (make-hash-table :test #'equal))

(defun own-shader (stage parameters &rest body)
  "The name of a shader of clsl's own, which no user can see."
  (let ((key (list* stage parameters body)))
    (call-core (let ((name (or (gethash key *own-shaders*) (make-symbol "OVERLAY"))))
                 (values name
                         (unless (shiftf (gethash key *own-shaders*) name)
                           (nth-value 1 (%define :shader `(define-shader ,name ,@key) nil))))))))

(defun viewer-shader (format &optional smooth-p)
  "It stretches the uniform |viewed picture|, of FORMAT, over its own. One channel is shown as grey,
and an integer by its lowest byte."
  (let* ((name (string format))
         (integers-p (char= (char name (1- (length name))) #\I))
         (type (cond (integers-p (if (search "UI" name) :usampler2d :isampler2d))
                     (smooth-p :sampler2d)
                     (t :texture2d))))
    (own-shader :fragment `((uv :vec2) &uniform (|viewed picture| ,type))
                `(let* ((texel ,(if (eq type :sampler2d)
                                    '(sample |viewed picture| uv :level 0)
                                    '(fetch |viewed picture| (floor (* uv (texture-size |viewed picture|))))))
                        (color ,(if integers-p '(/ (vec4 (logand texel 255)) 255) 'texel)))
                   ,(cond ((char= (char name 0) #\S) '(vec4 (clsl-library:linear-to-srgb (swizzle color :rgb)) 1))
                          ((or smooth-p (find #\G name)) 'color)
                          (t '(vec4 (vec3 (x color)) 1)))))))

(defun watched-variant (program form &optional options)
  "PROGRAM with FORM's value for its colour, or NIL and the refusal."
  (handler-case (program-variant program (append options (list :watched form)))
    (shader-error (refusal) (values nil refusal))))

(defun find-watched (programs form)
  "The index of the last of PROGRAMS that holds FORM."
  (loop with refusals = '()
        for (program) in (reverse programs)
        for index downfrom (1- (length programs))
        do (multiple-value-bind (variant refusal) (watched-variant program form)
             (when variant
               (return index))
             (push refusal refusals))
        ;; One that has a place is about the form itself, and not about its absence.
        finally (error (or (find-if #'diagnostic-form refusals) (first refusals)))))

(defun reads-own-picture-p (pass graph)
  (let ((own (or (as-list (compiled-pass-option pass :as)) (list (compiled-pass-name pass)))))
    (some (lambda (parameter)
            (let ((name (or (given-value parameter pass graph '()) (parameter-name parameter))))
              (and (eq (parameter-kind parameter) :texture) (typep name '(or symbol string))
                   (member name own :test #'string=))))
          (compiled-pass-parameters pass))))

(defun add-watch (graph programs form)
  "PROGRAMS, from GRAPH-PROGRAMS, changed so that the picture is the value of FORM."
  (let* ((index (find-watched programs form))
         (later (nthcdr (1+ index) programs)))
    (destructuring-bind (program fullscreen-p) (nth index programs)
      (let* ((pass (make-compiled-pass (nth index (graph-passes graph)) index program fullscreen-p))
             (writes-p (some #'parameter-writable-p (compiled-pass-parameters pass))))
        (append (subseq programs 0 index)
                (cond ((and (null later) (or writes-p (not (graph-scene graph)) (not (reads-own-picture-p pass graph))))
                       (list (list (watched-variant program form (program-options program)) fullscreen-p)))
                      (writes-p (fail "~a writes to a buffer or an image, which watching it would do twice. ~
                                       PRINT shows a value there." (compiled-pass-name pass)))
                      (t `((,(watched-variant program form) ,fullscreen-p nil :preview)
                           (,program ,fullscreen-p)
                           ,@later
                           (,(current-drawable (list :fragment (viewer-shader :rgba32f))) t nil :viewer)))))))))

(defun aside-pass (role next)
  "The pass for a program that ADD-WATCH has added. NEXT is the graph's own that follows it."
  (ecase role
    (:viewer (make-pass '|the viewer| '(:aside t)))
    (:preview (make-pass (pass-designator next)
                         (list* :aside t :as '|viewed picture| :format :rgba32f :mipmaps nil
                                :depth (pass-option next :depth (and (pass-option next :depth-as) t))
                                :clear #(0 0 0 0) :over nil :blend nil :repeat nil :depth-as nil :depth-into nil
                                :color-mask :rgba :stencil nil :layer nil
                                (pass-options next))
                         (pass-subject next)))))
