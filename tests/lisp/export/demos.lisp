;;;; In Chromium, the page of every demo that WGSL can express draws what RENDER does.

(load (project-file "tests/support/browser.lisp"))

(defparameter *frames* 3)
(defparameter *names* (remove "terrain" (mapcar #'pathname-name (clsl::demo-files)) :test #'string=))

(defparameter *allowances*
  '(("seams" :from 1/2)))               ; its left half is undefined

(defun demo-path (name) (project-file (format nil "demos/~a.lisp" name)))
(defun named (name extension) (format nil "~a.~a" name extension))

(defun export-and-render (name)
  "Writes NAME.html, and gives the last of the frames."
  (let ((*package* (make-package (gensym) :use '(#:cl #:clsl)))
        (clsl::*scenes* '())            ; or a demo that has none would get the last one's
        (options (list :width 128 :height 96 :frames *frames*)))
    (load (demo-path name))
    (clsl::write-file (named name "html") (clsl::page-octets (clsl::default-drawable) options))
    (apply #'render (clsl::default-drawable) options)))

(check-run 1 (run-clsl "export" (demo-path "terrain") "-o" "terrain.html") "tessellation")

(defun dye-in-corner (path)
  (reduce #'max (pixel (read-picture path) 16 10) :end 3))

(let ((images (mapcar #'export-and-render *names*)))
  (destructuring-bind (stirred &rest pages)
      (apply #'browse
             (visit "fluid.html" '(("shot" "calm.png") ("drag" "left" 4 10 28 10) ("shot" "stirred.png")))
             (loop for name in *names*
                   collect (visit (named name "html") `(("shot" ,(named name "png"))) :frames *frames*)))
    (loop for name in *names*
          for image in images
          for (state nil text) in pages
          do (check (or (string= state "stopped") (error "~a" text)))
             (apply #'check-agrees name (named name "png") image
                    (rest (assoc name *allowances* :test #'string=))))
    (check-equal (length *names*) (length (remove-duplicates pages :key #'second :test #'string=)))
    (check-equal "running" (first stirred))
    (check (< (dye-in-corner "calm.png") 0.1 0.3 (dye-in-corner "stirred.png")))))
