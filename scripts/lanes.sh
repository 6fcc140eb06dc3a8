# shellcheck shell=sh
# Sourced by ./check. Runs commands beside each other, and shows the output of each in one piece.

lanes=$(mktemp -d)

end_lanes() {
    for pid in "$lanes"/*.pid; do
        if [ -f "$pid" ]; then kill "$(cat "$pid")" 2>/dev/null || true; fi
    done
    wait
    rm -rf "$lanes"
}
trap end_lanes EXIT
trap 'exit 130' HUP INT TERM

# Usage: start TITLE COMMAND...
start() {
    lane=$lanes/$1
    shift
    # timeout hands a signal on to all that its command has started.
    timeout 1h "$@" </dev/null >"$lane.log" 2>&1 &
    echo $! >"$lane.pid"
}

# Usage: finish TITLE
# Waits for a command, if it was started, and fails if it did.
finish() {
    lane=$lanes/$1 status=0
    [ -f "$lane.pid" ] || return 0
    echo "== $1"
    wait "$(cat "$lane.pid")" || status=$?
    rm "$lane.pid"
    cat "$lane.log"
    return $status
}
