#!/usr/bin/env bash
# The action's sync step: it brings the graphs to HEAD, commits them and pushes.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

finish() {
    echo "changed=$1" >>"$GITHUB_OUTPUT"
    exit 0
}

is_on sync "${INPUT_SYNC-}" || finish false
# GitHub's merge button runs no merge driver, so a pull request leaves the graph alone.
case $GITHUB_EVENT_NAME in pull_request* | merge_group) finish false ;; esac
[[ $GITHUB_REF == refs/heads/* ]] || finish false
if [[ $(in_project rev-parse --is-shallow-repository) == true ]]; then
    echo "::warning::In a shallow clone, sync cannot tell how far code has changed or where it went. Use fetch-depth: 0."
fi

code=0
as_text "$GRAPHVET" sync ${options[@]+"${options[@]}"} "${paths[@]}" || code=$?
# A graph that is still rejected is nearer the truth than before. The check step gives the verdict.
((code <= 1)) || exit "$code"

# Only what a sync writes is committed, whatever else the job has changed.
written=()
for path in "${paths[@]}"; do
    folder=$path
    [[ -d $folder ]] || folder=$(dirname "$path")
    folder=$(cd "$folder" && pwd -P)
    candidates=("$folder"/{,.ua/,.understand-anything/}{*knowledge-graph*,domain-graph,graphvet-removed}.json)
    candidates+=("$folder"/{.ua,.understand-anything}/{meta,fingerprints}.json)
    case $folder in */.ua | */.understand-anything) candidates+=("$folder"/{meta,fingerprints}.json) ;; esac
    [[ -d $path ]] || candidates+=("$folder/$(basename "$path")")
    for file in "${candidates[@]}"; do
        if [[ -f $file && -n $(in_project --literal-pathspecs status --porcelain -uall -- "$file") ]]; then written+=("$file"); fi
    done
done
((${#written[@]} > 0)) || finish false
is_on commit "${INPUT_COMMIT-true}" || finish true

branch=${GITHUB_REF#refs/heads/}
if [[ $(in_project branch --show-current) != "$branch" ]]; then
    echo "::error::The job has not checked out the branch that it runs for, so nothing is pushed. Use commit: false."
    exit 2
fi
synced=$(in_project rev-parse HEAD)
in_project --literal-pathspecs add -- "${written[@]}"
in_project --literal-pathspecs -c user.name='github-actions[bot]' \
    -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
    commit --quiet --no-verify --message "Sync the knowledge graph to ${synced:0:7}" -- "${written[@]}"
as_text in_project push --quiet origin "HEAD:$GITHUB_REF" && finish true

tip=$(in_project ls-remote origin "$GITHUB_REF" | cut -f1)
if [[ -z $tip || $tip == "$synced" ]]; then
    echo "::error::The push was refused. The job needs 'contents: write'; on a protected branch, use commit: false and open a pull request."
    exit 2
fi
echo "::notice::The branch has moved on, so the run for its newer commit will sync the graph."
finish false
