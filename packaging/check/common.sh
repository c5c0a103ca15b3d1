# shellcheck shell=bash
# What the package checks share: a display, and a user who reads the window and works it. Sourced by each check.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"
install_missing xvfb xdotool x11-utils openbox imagemagick tesseract-ocr tesseract-ocr-eng
packages=$root/build/packages
shots=$root/build/package-checks
scratch=$(mktemp -d)
chmod 755 "$scratch"
mkdir -p "$shots"
unset HEADROOM_DATA_DIR QT_QPA_PLATFORM WAYLAND_DISPLAY
# shellcheck disable=SC2046 # A list of process numbers.
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf --one-file-system "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    shot failure
    exit 1
}

# expect DESCRIPTION COMMAND...
expect() {
    "${@:2}" >/dev/null || fail "$1"
    echo "ok: $1"
}

not() {
    ! "$@"
}

# says TEXT COMMAND... succeeds if the command does, and prints the text.
says() {
    local output
    output=$("${@:2}") && grep -qF -- "$1" <<<"$output"
}

# Retries a command for up to two minutes.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 1
    done
}

check_downloads() {
    expect "the checksums match" env -C "$packages" sha256sum --check SHA256SUMS
    expect "each download is under 50 MB" test -z "$(find "$packages" -size +49999999c)"
}

start_display() {
    Xvfb -displayfd 3 -screen 0 1600x1000x24 -noreset 3>"$scratch/display" 2>/dev/null &
    eventually test -s "$scratch/display"
    DISPLAY=:$(<"$scratch/display")
    export DISPLAY
    # Openbox may overlook a window that opens while it starts.
    openbox --startup "touch $scratch/managed" >/dev/null 2>&1 &
    eventually test -e "$scratch/managed"
}

shot() {
    import -window root "$shots/$1.png" 2>/dev/null || true
}

# Prints where a phrase starts on the screen, if it is there. Long lines are wiped first, as a frame hides its text.
locate() {
    import -window root -depth 8 ppm:- |
        convert - -colorspace gray -negate \( +clone -morphology Open Rectangle:30x1 \) -compose MinusSrc -composite \
            -negate -resize 200% pgm:- | OMP_THREAD_LIMIT=1 tesseract - - --psm 11 tsv 2>/dev/null |
        awk -F '\t' -v phrase="${1// /}" '
            $1 == 5 {
                text = text $12
                ends[++count] = length(text)
                place[count] = int($7 / 2) " " int(($8 + $10 / 2) / 2)
            }
            END {
                start = index(text, phrase)
                if (start == 0) exit 1
                for (word = 1; ends[word] < start; word++);
                print place[word]
            }'
}

see() {
    eventually locate "$1" >/dev/null || fail "the window never showed \"$1\""
}

# click_on PHRASE [RIGHT DOWN]
click_on() {
    local place
    place=$(eventually locate "$1") || fail "the window never showed \"$1\""
    # A nested compositor knows where the pointer is only once it has come in from outside.
    xdotool mousemove 0 0 sleep 0.3
    xdotool mousemove $((${place% *} + ${2:-8})) $((${place#* } + ${3:-0})) sleep 0.3 mousemove_relative 1 0 sleep 0.3 click 1
}

press() {
    xdotool key --delay 600 "$@"
}

answer_a_question() {
    see "Mock exam"
    press ctrl+2
    see "All domains"
    press Return
    see "guessed"
    # A question may want one option, two or three. Once it is answered, it can no longer be marked as a guess.
    local letter
    for letter in a b c; do
        press "$letter" Return
        sleep 2
        locate "guessed" >/dev/null || return 0
    done
    fail "the question took no answer"
}

move_a_slider() {
    press ctrl+6
    see "x 1 sequence"
    click_on "Batch" 150 21
    see "sequences ="
}

measure() {
    stdbuf -oL xprop -root -spy _NET_CLIENT_LIST >"$scratch/windows" &
    local watcher=$!
    click_on "Measure this"
    see "Measured on"
    kill $watcher
    (($(sort -u "$scratch/windows" | wc -l) == 1)) || fail "another window appeared while the probe ran"
}

# main_job NAME answers a question, moves a slider, runs a measurement and opens the manual, with a picture of each.
main_job() {
    answer_a_question
    shot "$1-question"
    move_a_slider
    shot "$1-lab"
    measure
    shot "$1-measure"
    press F1
    see "Drag a slider"
    shot "$1-help"
    press Escape
    echo "ok: $1: a question, a slider, a measurement and the manual"
}

open_window() {
    "$@" &
    window=$!
}

close_window() {
    press alt+F4
    eventually not kill -0 "$window" 2>/dev/null || fail "the window did not close"
    wait "$window" || fail "Headroom exited with status $?"
}

# has_answers COUNT COMMAND... asks a headroom-cli how many answers are stored.
has_answers() {
    says "\"answers\": $1," "${@:2}" progress --json
}

# Succeeds if a CUDA probe starts: with a GPU it lists it, and without one its exit status is 3.
cuda_probe_starts() {
    "$@" gpus 2>/dev/null || (($? == 3))
}

printf 'Which is the smaller unit? {=A bit ~A byte}\n' >"$scratch/mine.gift"
