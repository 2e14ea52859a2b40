;;;; The rows for what users bring and take away: source files, pictures and textures.

(in-package #:clsl)
