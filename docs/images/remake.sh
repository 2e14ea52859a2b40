#!/bin/sh
# Draws the README's pictures again, after `make`. It needs pngquant and ffmpeg.
set -eu
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# keep NAME LEVEL halves the picture LEVEL times, and reduces it to 256 colours.
keep() {
    build/clsl -e "(save-image (texture-image (load-texture \"$work/$1.png\") :level $2)
                               \"$work/small.png\")" >/dev/null
    pngquant --force --speed 1 --floyd=0.5 --output "docs/images/$1.png" "$work/small.png"
}

for demo in demos/*.lisp; do
    name=$(basename "$demo" .lisp)
    build/clsl demo "$name" -o "$work/$name.png"
    keep "$name" 1
done

# Seams are one pixel wide, and halving would blur them.
build/clsl demo seams --size 512x256 -o "$work/seams.png"
keep seams 0

# So would it blur the noise of :LEVEL 0.
sed 's/:bias -0.5/:level 0/' demos/mirrors.lisp >"$work/level-0.lisp"
build/clsl render "$work/level-0.lisp" --size 400x300 -o "$work/left.png"
build/clsl demo mirrors --size 400x300 -o "$work/right.png"
ffmpeg -nostdin -v error -i "$work/left.png" -i "$work/right.png" -filter_complex hstack \
    "$work/mirrors-compared.png"
keep mirrors-compared 0

sed -n '/^```lisp/,/^```$/{/^```$/q;/^```/!p}' README.md >"$work/contours.lisp"
build/clsl render "$work/contours.lisp" contours --size 720x160 -o "$work/contours.png"
keep contours 0
