# Bash makes three words of --flag=value, and gives the part after the sign as $2.
_lockstep() {
    local names files found
    _lockstep_offer "$2" "${COMP_WORDS[@]:1:COMP_CWORD-1}"
    COMPREPLY=()
    while IFS= read -r found; do COMPREPLY+=("$found"); done < <(
        compgen -W "$names" -- "$2"
        if [ -n "$files" ]; then compgen -f -- "$2"; fi
    )
    if [ -n "$files" ]; then compopt -o filenames 2>/dev/null; fi
}

complete -F _lockstep lockstep
