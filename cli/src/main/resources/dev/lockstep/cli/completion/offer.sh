# shellcheck shell=bash disable=SC2034
# Tab completion for Lockstep, from 'lockstep completion'.

# Says what may follow a command, or a flag that takes a value, in names, flags and files. It fails for any other words.
_lockstep_describe() {
    names='' flags='' files=''
    case $1 in
        'lockstep spark') names='life price' flags='--master --conf --help --debug' ;;
        'lockstep spark life') names='census' flags='--master --conf --help --debug' ;;
        'lockstep spark'*' --master' | 'lockstep spark'*' --conf') ;;
        'lockstep spark '*) _lockstep_describe "lockstep ${1#lockstep spark }" ;;
        # CASES
        *) return 1 ;;
    esac
}

# Usage: _lockstep_offer UNFINISHED EARLIER...
# Sets names to the words that may stand at the cursor, and files to yes if a file may.
_lockstep_offer() {
    local unfinished=$1 command=lockstep flag='' flags word
    shift
    for word in "$@"; do
        if [ -n "$flag" ]; then
            [ "$word" = = ] || flag=''
        elif _lockstep_describe "$command $word"; then
            case $word in
                -*) flag=" $word" ;;
                *) command="$command $word" ;;
            esac
        fi
    done
    _lockstep_describe "$command$flag"
    if [ -z "$flag" ] && [[ $unfinished == -* || -z $names$files ]]; then names=$flags files=''; fi
}
