#!/bin/sh
# Records the README's animation again, after `make test`: Emacs and `clsl view`, on an X server of
# their own, typed at by xdotool. It also needs xterm and fonts-dejavu-core. A frame is taken after
# each step, so the animation shows what happens and not how long that takes.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
[ "${1-}" = on-xvfb ] || exec "$root/tests/support/on-xvfb" 90 "$root/docs/images/live.sh" on-xvfb
work=$(mktemp -d)
cd "$work"

cat >rings.lisp <<'END'
(use-package :clsl-library)

(define-shader rings :fragment
    ((uv :vec2)
     &uniform (resolution :vec2)
     (warp :float :range (0 1)))
  (let* ((p (centred-point uv resolution))
         (noise (gradient-noise-2d (* 1.5 p)))
         (d (+ (norm p) (* warp noise)))
         (paint (hsv-to-rgb (vec3 (/ d 3) 0.7 1)))
         (band (sin (* 9 d))))
    (vec4 (* paint band) 1)))
END

cat >settings.el <<'END'
(load-theme 'wheatgrass t)
(set-face-background 'default "unspecified-bg")
(menu-bar-mode -1)
(show-paren-mode -1)
(electric-indent-mode -1)
(setq-default mode-line-format " %b %*")
(setq inhibit-message t make-backup-files nil auto-revert-interval 0.2)
(global-auto-revert-mode)
END

HOME=$work xterm -T editor -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 10 -geometry 56x17+0+0 \
    -b 10 -bg '#14161c' -fg gray90 -e emacs -nw -Q -l settings.el rings.lisp &
editor_process=$!
"$root/build/clsl" view rings.lisp --size 360x309 &
view_process=$!
trap 'kill $editor_process $view_process; rm -r "$work"' EXIT
editor=$(xdotool search --sync --onlyvisible --name '^editor$')
view=$(xdotool search --sync --name '^rings - ')
xdotool windowmove "$view" 470 0

count=0
# frames COUNT [SECONDS] waits for the screen to settle, and holds it for COUNT tenths of a second.
frames() {
    sleep "${2-0.4}"
    xwd -root -silent -out screen.xwd
    for _ in $(seq "$1"); do
        count=$((count + 1))
        ln screen.xwd "$count.xwd"
    done
    rm screen.xwd
}
keys() { xdotool windowfocus --sync "$editor" key "$@"; }
go_past() { keys Escape less ctrl+s && xdotool type "$1" && keys Return && frames 4; }
write() { for part; do xdotool type "$part" && frames 1; done; }
save() { keys ctrl+x ctrl+s && frames 14 3; }
point() { xdotool mousemove --window "$view" "$1" "$2"; }

sleep 5 && keys ctrl+a && frames 12 2
go_past '(* 9' && keys BackSpace && write 3 0 && save
go_past '(* paint ' && write '(an' ti al ia se d- st ep ' 0' ' '
keys Escape f && write ')' && save
xdotool windowfocus --sync "$view" key Tab
point 122 21 && frames 6 3
xdotool mousedown 1
for x in 132 144 156 168 180 192 204 216 228 240; do point $x 21 && frames 2; done
xdotool mouseup 1
point 150 44 && frames 6
xdotool click 1 && frames 25 4

ffmpeg -loglevel error -y -framerate 10 -i %d.xwd \
    -vf 'crop=830:309:0:0,split[a][b];[a]palettegen=96[p];[b][p]paletteuse=dither=none' "$root/docs/images/live.gif"
