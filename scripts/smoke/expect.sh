# shellcheck shell=sh disable=SC2154
# Sourced by the smoke tests, after they set root. It moves to a scratch folder with a space in its name.

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch" && rm -rf "$scratch"' EXIT
mkdir "$scratch/a folder"
touch "$scratch/out" "$scratch/err"
cd "$scratch/a folder" || exit

fail() {
    echo "$0: $1" >&2
    cat "$scratch/out" "$scratch/err" >&2
    exit 1
}

# Usage: expect CODE PATTERN COMMAND...
# Success prints PATTERN on stdout and nothing on stderr. Failure prints it on stderr's only line.
expect() {
    code=$1 pattern=$2 status=0
    shift 2
    "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
    [ "$status" = "$code" ] || fail "'$*' exited with $status, not $code"
    if [ "$code" = 0 ]; then
        [ ! -s "$scratch/err" ] || fail "'$*' wrote to stderr"
        grep -q -- "$pattern" "$scratch/out" || fail "'$*' did not print $pattern"
    else
        [ "$(wc -l <"$scratch/err")" -eq 1 ] || fail "'$*' did not give a one-line error"
        grep -q -- "$pattern" "$scratch/err" || fail "'$*' did not report $pattern"
    fi
}

try_launcher() {
    expect 0 '^lockstep [0-9]' "$@" --version
    expect 0 '"vectors":{"ok":true' "$@" doctor --json
    expect 0 '"population":5,' "$@" life run glider --rule B3/S23:T64,64 -g 100 --json
    expect 0 '^965092832$' "$@" rng stream --seed 0 --count 1
    expect 0 '"alive":1600,' "$@" particles run fountain --steps 10 --device cpu --json
    expect 0 '"id":"euro-knock-in","price":0.0' "$@" price "$root/examples/pricing/portfolio.csv" --paths 2000 --seed 1 --json
    expect 2 "^lockstep: .*'né such'" env LC_ALL=C "$@" 'né such'
    expect 0 '^lockstep [0-9]' env LOCKSTEP_OPTS=-XX:MaxRAM=256m "$@" --version
    # This option makes the JVM refuse to start without its start-up cache.
    expect 0 '^lockstep [0-9]' env LOCKSTEP_OPTS=-XX:AOTMode=on "$@" --version
}
