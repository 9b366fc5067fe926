# shellcheck shell=bash
# What the action's steps share. Inputs come through the environment, and each stays one argument.
set -euo pipefail

word() { printf '%s' "$1" | tr -d '[:space:]' | tr '[:upper:]' '[:lower:]'; }

is_on() {
    case $(word "$2") in
    true | yes | on | 1) return 0 ;;
    false | no | off | 0 | "") return 1 ;;
    esac
    echo "::error::The input '$1' must be true or false"
    exit 2
}

options=()
add() { if [[ -n $2 ]]; then options+=("--$1=$2"); fi; }
add root "${INPUT_ROOT-}"
add config "${INPUT_CONFIG-}"

paths=()
while read -r path; do
    path=${path%$'\r'}
    if [[ $path == -* ]]; then path=./$path; fi
    if [[ -n $path ]]; then paths+=("$path"); fi
done <<<"${INPUT_PATHS-}"
if ((${#paths[@]} == 0)); then paths=(.); fi

# The job may have checked the repository out into a folder.
project=${INPUT_ROOT:-${paths[0]}}
[[ -d $project ]] || project=$(dirname "$project")
in_project() { git -C "$project" "$@"; }

# The log quotes the graph, so the runner must take none of it for a command.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
as_text() {
    local code=0
    echo "::stop-commands::$token"
    "$@" 2>&1 || code=$?
    echo "::$token::"
    return "$code"
}
