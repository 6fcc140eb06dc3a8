# shellcheck shell=sh
# Sourced by ./check. Runs commands in parallel, and shows the output of each when it has finished.

job_folder=$(mktemp -d)

stop_jobs() {
    for pid in "$job_folder"/*.pid; do
        if [ -f "$pid" ]; then kill "$(cat "$pid")" 2>/dev/null || true; fi
    done
    wait
    rm -rf "$job_folder"
}
trap stop_jobs EXIT
trap 'exit 130' HUP INT TERM

# Usage: start TITLE COMMAND...
start() {
    job=$job_folder/$1
    shift
    # timeout passes a signal on to every process that its command has started.
    timeout 1h "$@" </dev/null >"$job.log" 2>&1 &
    echo $! >"$job.pid"
}

# Usage: finish TITLE
# Waits for a command, if it was started, and fails if that command failed.
finish() {
    job=$job_folder/$1 status=0
    [ -f "$job.pid" ] || return 0
    echo "== $1"
    wait "$(cat "$job.pid")" || status=$?
    rm "$job.pid"
    cat "$job.log"
    return $status
}
