;;;; The .deb: what it depends on, and that it works once unpacked.

(load (project-file "tests/support/install.lisp"))

(unless (zerop (shell "command -v dpkg-shlibdeps"))
  (skip "making a .deb needs dpkg-dev."))

(check-run 0 (run *cpack* "--config" (format nil "~a/CPackConfig.cmake" *build*) "-B" (here "made")))
(check-run 0 (shell "dpkg-deb --field made/clsl_*.deb Depends")
           "libecl" "libgc1" "libedit2" "libglfw3" "libvulkan1" "libc6" "libstdc++6")
(check-run 0 (shell "dpkg-deb --extract made/clsl_*.deb root"))
(check-command-draws "root/usr/bin/clsl")

;; Every package that it depends on is one that this system has.
(check-run 0 (shell "dpkg-checkbuilddeps -d \"$(dpkg-deb --field made/clsl_*.deb Depends)\" /dev/null"))

(check-run 0 (shell "export PKG_CONFIG_PATH=$(dirname $(find $PWD/root -name clsl.pc))
                     ~a root/usr/share/clsl/demos/c/pixels.c $(pkg-config --cflags --libs clsl)
                     LD_LIBRARY_PATH=$(pkg-config --variable=libdir clsl) ./a.out"
                    *cc*)
           "(16, 16): ff9933")
