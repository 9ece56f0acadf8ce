# Completion for the telemetry command, which is asked what may come next.

function __telemetry_words
    set -l typed (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~/' "$HOME/" -- $typed[1])
    set -e typed[1]
    set -l found ($program completion words -- $typed "$current" 2>/dev/null)
    set -q found[1]; and printf '%s\n' $found
end

complete -c telemetry -n '__telemetry_words >/dev/null' -f -a '(__telemetry_words)'
