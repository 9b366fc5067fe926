#!/bin/sh
# This runs after most tool calls in every project, so Python starts only where there may be a graph.
event=$(cat)
project=${CLAUDE_PROJECT_DIR:-.}

case $event in
*knowledge-graph.json* | *domain-graph.json*) names_graph=yes ;;
*)
    names_graph=
    [ -d .ua ] || [ -d .understand-anything ] || [ -d "$project/.ua" ] || [ -d "$project/.understand-anything" ] || exit 0
    ;;
esac

if command -v graphvet >/dev/null 2>&1; then
    printf '%s' "$event" | graphvet hook
elif [ -n "$names_graph" ]; then
    echo "The graph was not checked: the graphvet plugin needs the graphvet command on the PATH." >&2
    exit 1
fi
