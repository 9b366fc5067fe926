#!/usr/bin/env bash
# The action's check step. Its inputs come through the environment, and each stays one argument.
set -euo pipefail

is_on() {
    case $(printf '%s' "$2" | tr -d '[:space:]' | tr '[:upper:]' '[:lower:]') in
    true | yes | on | 1) return 0 ;;
    false | no | off | 0 | "") return 1 ;;
    esac
    echo "::error::The input '$1' must be true or false"
    exit 2
}

options=()
add() { if [[ -n $2 ]]; then options+=("--$1=$2"); fi; }
add root "${INPUT_ROOT-}"
add select "${INPUT_SELECT-}"
add ignore "${INPUT_IGNORE-}"
add config "${INPUT_CONFIG-}"
add baseline "${INPUT_BASELINE-}"
# A push that makes a branch has forty zeros as the commit before it.
[[ ${INPUT_AGAINST-} =~ ^0{40,}$ ]] || add against "${INPUT_AGAINST-}"
if is_on strict "${INPUT_STRICT-}"; then options+=(--strict); fi

while read -r path; do
    path=${path%$'\r'}
    if [[ $path == -* ]]; then path=./$path; fi
    if [[ -n $path ]]; then options+=("$path"); fi
done <<<"${INPUT_PATHS-}"

status=0
check() {
    local code=0
    "$GRAPHVET" check "$@" ${options[@]+"${options[@]}"} || code=$?
    if ((code > status)); then status=$code; fi
}

# The log quotes the graph, so the runner must take none of it for a command.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
as_text() {
    echo "::stop-commands::$token"
    check "$@" 2>&1
    echo "::$token::"
}

as_text
check --format=github 2>/dev/null
if is_on summary "${INPUT_SUMMARY-true}"; then check --format=markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null; fi
if [[ -n ${INPUT_SARIF_FILE-} ]]; then as_text --format=sarif "--output=$INPUT_SARIF_FILE"; fi
if [[ -n ${INPUT_HTML_FILE-} ]]; then as_text --format=html "--output=$INPUT_HTML_FILE"; fi

if ((status == 0)); then approved=true; else approved=false; fi
echo "approved=$approved" >>"$GITHUB_OUTPUT"
if ! is_on fail "${INPUT_FAIL-true}" && ((status == 1)); then exit 0; fi
exit "$status"
