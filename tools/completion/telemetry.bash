# shellcheck shell=bash
# Completion for the telemetry command, which is asked what may come next.

_telemetry() {
    local words=("${COMP_WORDS[@]:1:COMP_CWORD}") word
    COMPREPLY=()
    # Bash makes three words of --format=otlp, and completes only what follows the sign.
    [[ ${COMP_WORDS[COMP_CWORD]} == = ]] && words+=("")
    while IFS=$'\t' read -r word _; do
        COMPREPLY+=("$word")
    done < <("${1/#\~\//$HOME/}" completion words -- "${words[@]}" 2>/dev/null)
}

complete -o default -F _telemetry telemetry
