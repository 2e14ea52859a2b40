;;;; Devices that are absent, full or lost, and several threads at once.

(load (project-file "tests/support/drawing.lisp"))

(defun with-setting (setting)
  (run "env" setting *clsl* "-e" "(make-texture 1 1 nil)"))

(check-run 1 (with-setting "VK_ICD_FILENAMES=absent") "No Vulkan driver")
(check-equal 1 (count #\Newline (nth-value 2 (with-setting "VK_ICD_FILENAMES=absent"))))
(check-run 1 (with-setting "VK_LAYER_PATH=absent") "CLSL_VALIDATE" "not installed")
(check-run 1 (with-setting "CLSL_DEVICE=voodoo") "voodoo" (clsl::device-name))
(check-run 0 (with-setting (format nil "CLSL_DEVICE=~:@(~a~)" (clsl::device-name))))
(check-run 1 (run "env" "-u" "DISPLAY" "-u" "WAYLAND_DISPLAY" *clsl* "-e"
                  "(progn (define-shader f :fragment () (vec4 1)) (show 'f))")
           "needs a display")

(write-lines "noise.lisp" "(define-shader noise :fragment ((uv :vec2)) (vec4 (sin (* 999 uv (yx uv) uv)) 0 1))")
(write-lines (ensure-directories-exist "full/kept.png") "old")
;; As on a full disk, the write fails part of the way through. The limit waits until the picture is
;; drawn, since newer lavapipes keep the device's memory in a file.
(write-lines "noise.lisp" (file-text "noise.lisp")
             "(let ((save #'save-image))"
             "  (setf (fdefinition 'save-image)"
             "        (lambda (&rest arguments)"
             "          (ext:system (format nil \"prlimit --fsize=4096 --pid=~d\" (ext:getpid)))"
             "          (apply save arguments))))")
(check-run 1 (run "sh" "-c" "trap '' XFSZ; exec \"$0\" render noise.lisp noise -o full/kept.png" *clsl*)
           "Cannot write full/kept.png")
(check-equal (format nil "kept.png~%old~%") (nth-value 1 (run "sh" "-c" "ls -A full; cat full/kept.png")))

(defun allocations () (values (clsl::%device-usage (clsl::current-device))))

(check (< (loop repeat 10000 maximize (progn (make-texture 4 4 nil :mipmaps nil) (allocations))) 1000))
(check (< (loop repeat 100 maximize (progn (make-buffer '(:array :vec4) 1000000)
                                           (nth-value 1 (clsl::%device-usage (clsl::current-device)))))
          500000000))

(defun redness (red)
  (aref (only-pixel 'textured :uniforms (list :picture (make-texture 1 1 (constantly (vector red 0 0 1))
                                                                     :format :rgba16f)))
        0))

(redness 0)
(clsl::%finalize-garbage)
(let ((before (allocations)))
  (dotimes (i 50) (render 'coordinates :width 2 :height 2 :samples 4 :depth t))
  (check (<= (allocations) (1+ before))))

;; RUN-PROGRAM's child may collect garbage before it becomes another program. It has no driver.
(let* ((textures (loop repeat 50 collect (make-texture 1 1 nil)))
       (before (allocations))
       (child (call-libc "fork")))
  (when (zerop child)
    (fill textures nil)
    (clsl::%finalize-garbage)
    (call-libc "_exit" (- before (allocations))))
  (check-equal '(:exited 0) (subseq (multiple-value-list (si:waitpid child t)) 0 2)))

(let ((old (make-texture 1 1 nil)))
  (clsl::%inject-fault 5 t)
  (check-signals gpu-error (redness 1) "lost")
  (check-near 4 (redness 4))
  (check-signals gpu-error (only-pixel 'textured :uniforms (list :picture old)) "PICTURE" "lost" "again")
  (check-signals gpu-error (texture-image old) "lost"))

(check-equal '(t t t t)
             (mapcar #'mp:process-join
                     (loop for base from 0 below 400 by 100
                           collect (let ((base base))
                                     (mp:process-run-function
                                      "drawing" (lambda ()
                                                  (loop for red from base repeat 100
                                                        always (= (redness red) red))))))))
