;;;; A project that fetches clsl from a git URL, and builds it along with the examples, on a
;;;; system that lacks what only the command's windows and REPL need.

(load (project-file "tests/support/install.lisp"))

;; A repository of its own, so that what is tested is the source as it is now.
(check-run 0 (shell "mkdir origin && cd '~a' && cp -r CMakeLists.txt cmake demos docs lisp runtime vk '~a'
                     cd '~:*~a' && mkdir tests
                     echo 'message(FATAL_ERROR \"The tests were configured.\")' >tests/CMakeLists.txt
                     git init -q -b main && git add .
                     git -c user.name=test -c user.email=test@localhost commit -qm Test
                     mkdir ../game && cp -r demos/c ../game/examples"
                    (project-file "") (here "origin")))

(write-lines "game/CMakeLists.txt"
             "cmake_minimum_required(VERSION 3.21)"
             "project(game LANGUAGES C)"
             "enable_testing()"
             "include(FetchContent)"
             (format nil "FetchContent_Declare(clsl GIT_REPOSITORY file://~a GIT_TAG main)" (here "origin"))
             "FetchContent_MakeAvailable(clsl)"
             "add_subdirectory(examples)")

;; pkg-config sees every package but these, and the compiler finds headers that refuse to be used.
(check-run 0 (shell "mkdir -p packages headers/GLFW headers/X11
                     for folder in $(pkg-config --variable pc_path pkg-config | tr : ' ')
                     do [ ! -d $folder ] || cp -RL $folder/. packages; done
                     rm -f packages/glfw3.pc packages/x11.pc packages/libedit.pc packages/assimp.pc
                     for name in GLFW/glfw3.h X11/Xlib.h histedit.h; do echo '#error' >headers/$name; done"))
(ext:setenv "PKG_CONFIG_LIBDIR" (here "packages"))
(ext:setenv "PKG_CONFIG_PATH" "")
(ext:setenv "CPATH" (here "headers"))

(check-run 0 (run *cmake* "-S" "game" "-B" "built" "-G" "Ninja") "Without GLFW" "Without libedit"
           "Without Assimp")
(check-run 0 (run *cmake* "--build" "built"))
(check-examples "built/examples")
(let ((command "built/_deps/clsl-build/clsl"))
  (check-equal "" (output-of "readelf -d ~a | awk '/NEEDED.*(glfw|X11|edit)/'" command))
  (check-command-draws command)
  (check-run 1 (run command "demo" "circle") "built without GLFW")
  (check-run 1 (run command "demo" "model" "-o" "model.png") "built without Assimp")
  (check-mentions (nth-value 1 (run "script" "-qec" command "/dev/null")) "built without libedit"))
(check-run 0 (run *cmake* "--install" "built" "--prefix" (here "installed")))
(check (not (probe-file "installed/bin/clsl")))
