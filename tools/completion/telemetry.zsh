#compdef telemetry
# Completion for the telemetry command, which is asked what may come next.

_telemetry() {
    local -a typed=("${(@Q)words[2,CURRENT]}") found
    if compset -P '--[^=]#='; then
        typed[-1]=("${IPREFIX%=}" "$PREFIX")
    fi
    found=(${(f)"$(${~words[1]} completion words -- "${typed[@]}" 2>/dev/null)"})
    if (( $#found )); then
        found=("${(@)found/$'\t'/:}")
        _describe telemetry found
    else
        _files
    fi
}

if [[ $funcstack[1] == _telemetry ]]; then
    _telemetry "$@"
else
    compdef _telemetry telemetry
fi
