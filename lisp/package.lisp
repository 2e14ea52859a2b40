;;;; Every name that clsl promises to its users. Shader forms are data, so none of them is here.

(defpackage #:clsl
  (:use #:cl)
  ;; Definitions
  (:export #:define-shader #:define-function #:define-shader-constant #:define-struct
           #:define-enum #:define-shader-variable #:define-program #:describe-definition)
  ;; Compiling
  (:export #:compile-program #:program-name #:program-stages #:program-code #:program-interface
           #:shader-ir #:uniformity-failures)
  ;; Conditions
  (:export #:clsl-error #:shader-error #:shader-warning #:shader-note
           #:uniformity-error #:uniformity-error-definition #:uniformity-error-form
           #:uniformity-error-message
           #:uniformity-warning #:uniformity-warning-definition #:uniformity-warning-form
           #:uniformity-warning-message
           #:diagnostic #:diagnostic-severity #:diagnostic-definition #:diagnostic-form
           #:diagnostic-message #:diagnostic-location #:diagnostic-related
           #:location #:location-file #:location-line #:location-column)
  ;; Beyond refusing
  (:export #:uniformity-error-repair #:use-repair #:explain-uniformity #:watch
           #:divergence-warning #:divergence-warning-definition #:divergence-warning-form
           #:divergence-warning-count #:divergence-warning-pixel)
  ;; Running
  (:export #:gpu-eval #:render #:pixel #:save-image #:load-texture #:make-texture #:make-buffer
           #:buffer-contents #:dispatch #:show)
  (:export #:define-scene #:load-mesh #:image-width #:image-height #:texture-image #:gpu-error
           #:window-uniform #:window-image #:close-window)
  ;; The command
  (:export #:*arguments*))

(defpackage #:clsl-user
  (:use #:cl #:clsl))
