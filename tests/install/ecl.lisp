;;;; What the build asks of ECL, and how little of the source depends on its version.

(load (project-file "tests/support/install.lisp"))

(defun configure-with (&rest config-lines)
  "Configure against an ECL whose config.h has CONFIG-LINES."
  (ensure-directories-exist "other/include/ecl/")
  (write-lines "other/include/ecl/ecl.h")
  (apply #'write-lines "other/include/ecl/config.h" config-lines)
  (run *cmake* "-S" (project-file "") "-B" "built" "-G" "Ninja" "-DCLSL_BUILD_TESTS=OFF"
       (format nil "-DCMAKE_PREFIX_PATH=~a" (here "other"))))

(check-run 1 (configure-with "#define ECL_VERSION_NUMBER 200424" "#define ECL_THREADS 1")
           "other/include" "version 20.4" "too old" "21.2")
(check-run 1 (configure-with "#define ECL_VERSION_NUMBER 230909" "/* #undef ECL_THREADS */")
           "other/include" "without threads" "--enable-threads")

;; A refused ECL is not remembered.
(check-run 0 (shell "rm -r other"))
(check-run 0 (run *cmake* "built" (format nil "-DCMAKE_PREFIX_PATH=~a" (first *arguments*))))

;; ECL only translates. These are where its own run of the C compiler would have put code.
(check-equal "" (output-of "cd '~a/lisp' && test -f boot.o && find . -name CMakeFiles -prune -o ~
                            -name '*.o' -size +0 -print" *build*))

(check-equal "runtime/host/internals.c"
             (output-of "cd '~a' && grep -rlE '~{~a~^|~}' runtime --include='*.[ch]'" (project-file "")
                        '("cl_core[.]" "_env[(][)]->" "\\<env->" "->symbol[.]" "->process[.]"
                          "->pack[.]" "->readtable[.]")))
