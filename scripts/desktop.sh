# Sourced by the other scripts: a private X server with an empty data folder, and the game on it.

start_desktop() {
    scratch=$(mktemp -d)
    trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$scratch"' EXIT
    mkfifo "$scratch/display"
    Xvfb -displayfd 3 -noreset -screen 0 1280x720x24 3>"$scratch/display" 2>/dev/null &
    read -r number <"$scratch/display"
    export DISPLAY=:$number IRONROLL_HOME=$scratch/home WINIT_X11_SCALE_FACTOR=1
    unset WAYLAND_DISPLAY
}

# start_game PROGRAM [ARGUMENT...]
start_game() {
    "$@" >/dev/null &
    game=$!
    timeout 60 xdotool search --sync --onlyvisible --name '^Ironroll' windowfocus
    sleep 4
}

stop_game() {
    kill "$game"
    wait "$game" || true
    rm -rf "$IRONROLL_HOME"
}

press() { for key in "$@"; do xdotool key "$key"; sleep 0.4; done; }
click() { xdotool mousemove "$1" "$2" sleep 0.3 click 1 sleep 0.5; }
screenshot() { import -window root -strip "$1"; }
