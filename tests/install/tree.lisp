;;;; An installed tree that has been moved, and the examples built against it from a copy.

(load (project-file "tests/support/install.lisp"))

(check-run 0 (run *cmake* "--install" *build* "--prefix" (here "first")))
(check-run 0 (shell "mv first moved && cp -r moved/share/clsl/demos/c 'my examples'"))
(defvar *libraries* (output-of "dirname $(find $PWD/moved -name libclsl.a)"))

(check-command-draws "moved/bin/clsl")
(check (probe-file "moved/share/clsl/demos/circle.lisp"))
(check-run 1 (run "grep" "-rIl" "-e" (here "first") "-e" *build* "-e" (project-file "") "moved"))

;;; The man page has every command and flag.

(let ((page (output-of "MANWIDTH=200 man --warnings -l moved/share/man/man1/clsl.1 2>warnings")))
  (check-equal "" (file-text "warnings"))
  (dolist (command (cons clsl::*bare-command* clsl::*commands*))
    (check-mentions page (format nil "clsl ~@[~a~]" (clsl::command-name command)))
    (dolist (flag (append (clsl::command-flags command) clsl::*common-flags*))
      (check-mentions page (format nil "--~a" (clsl::flag-name flag))))))

;;; The libraries export the functions of the headers, and need nothing that only the command does.

(let ((declared (output-of "cat moved/include/clsl/*.h | grep '^CLSL_API' | ~
                            grep -o 'clsl_[a-z_]*(' | tr -d '(' | grep -vx clsl_open_window | sort")))
  (check-mentions declared "clsl_start")
  (check-equal declared (output-of "nm -Dj --defined-only ~a/libclsl.so | sort" *libraries*))
  (check-equal declared (output-of "nm -gj --defined-only ~a/libclsl.a | grep -v '^$\\|:$' | sort"
                                   *libraries*)))
(check-run 0 (shell "test $(nm -Dj --defined-only ~a/libclsl-window.so) = clsl_open_window" *libraries*))
(check-run 0 (shell "ldd ~a/libclsl.so" *libraries*) "libecl")
(check-run 1 (shell "ldd ~a/libclsl.so | grep 'libedit\\|glfw\\|X11\\|vulkan'" *libraries*))

;;; With CMake

(with-open-file (out "my examples/CMakeLists.txt" :direction :output :if-exists :append)
  (format out "add_executable(static renderer.c)~%~
               target_link_libraries(static PRIVATE clsl::static Vulkan::Vulkan)~%"))
(check-run 0 (run *cmake* "-S" "my examples" "-B" "by cmake" "-G" "Unix Makefiles"
                  (format nil "-DCMAKE_PREFIX_PATH=~a" (here "moved"))))
(check-run 0 (run *cmake* "--build" "by cmake"))
(check-examples "by cmake")
(check-run 2 (run "by cmake/embedded") "Give a file")
(check-run 0 (run "by cmake/static") "ff00ff")
(check-run 1 (shell "ldd 'by cmake/static' | grep libclsl"))
(check-run 1 (shell "ldd 'by cmake/ahead' | grep 'libclsl\\|libecl'"))

;;; With pkg-config

(ext:setenv "PKG_CONFIG_PATH" (format nil "~a/pkgconfig" *libraries*))
(check-run 0 (shell "cd 'my examples'
                     build() { name=$1; shift; ~a -std=c11 -Wall -Wextra -Werror -o $name \"$@\"; }
                     rpath=-Wl,-rpath,$(pkg-config --variable=libdir clsl)
                     build pixels pixels.c $(pkg-config --cflags --libs clsl) $rpath
                     build embedded embedded.c $(pkg-config --cflags --libs clsl-window) $rpath
                     build renderer renderer.c $(pkg-config --cflags --libs clsl vulkan) $rpath
                     $(pkg-config --variable=command clsl) compile ahead.lisp disc --target c -o disc.h
                     build ahead ahead.c $(pkg-config --cflags --libs vulkan)
                     rm disc.h
                     build static pixels.c $(pkg-config --static --cflags --libs clsl |
                                               sed s/-lclsl/-l:libclsl.a/)"
                    *cc*))
(check-examples "my examples")
(check-run 0 (run "my examples/static") "ff9933")

;;; A header follows the files that its source loads, with either generator.

(check-run 0 (shell "cd 'my examples' && mv ahead.lisp disc.lisp && echo '(load \"disc.lisp\")' >ahead.lisp"))
(check-run 0 (run *cmake* "-S" "my examples" "-B" "by ninja" "-G" "Ninja"
                  (format nil "-DCMAKE_PREFIX_PATH=~a" (here "moved"))))
(flet ((compiles-p (folder)
         (and (search "Compiling the shaders" (output-of "~a --build '~a' -t ahead" *cmake* folder)) t)))
  (dolist (folder '("by cmake" "by ninja"))
    (check-equal '(t nil) (list (compiles-p folder) (compiles-p folder))))
  (check-run 0 (shell "sed -i 's/:default 0.8/:default 1.5/' 'my examples/disc.lisp'"))
  (dolist (folder '("by cmake" "by ninja"))
    (check (compiles-p folder))
    (check-mentions (nth-value 1 (run (format nil "~a/ahead" folder))) "(8, 64): ff0066, wrong")))
