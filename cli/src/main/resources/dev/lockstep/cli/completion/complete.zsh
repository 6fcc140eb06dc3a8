_lockstep() {
    local names files result=1
    local -a earlier=("${(@)words[2,CURRENT-1]}")
    if compset -P 1 '--*='; then earlier+=("${IPREFIX%=}"); fi
    _lockstep_offer "$PREFIX" "${earlier[@]}"
    compadd -- ${=names} && result=0
    if [[ -n $files ]]; then _files && result=0; fi
    return result
}

compdef _lockstep lockstep
