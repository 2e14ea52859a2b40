;;;; The prelude: the shader forms that are written in Lisp, on those of the core.
;;;;
;;;; Users may define their own function of any name here, or of any built-in that Lisp does not
;;;; reserve, and that must change no expansion. The core matches such names by their spelling, so an
;;;; expansion writes them with symbols that no user has: this package's, or ones with no package.

(defpackage #:clsl-prelude
  (:use #:cl))
