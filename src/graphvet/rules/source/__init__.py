"""Is the graph true? These rules compare it with the code."""

from graphvet.rules.source import (
    ignored_file,
    missing_file,
    missing_import,
    missing_link,
    missing_symbol,
    sidecar_mismatch,
    stale_graph,
    stale_mention,
    uncovered_file,
    uncovered_symbol,
    unknown_commit,
    unsupported_call,
    unsupported_edge,
    unsupported_import,
    wrong_lines,
)

RULES = (
    missing_file.RULE,
    missing_symbol.RULE,
    wrong_lines.RULE,
    unsupported_import.RULE,
    unsupported_call.RULE,
    unsupported_edge.RULE,
    missing_import.RULE,
    missing_link.RULE,
    uncovered_file.RULE,
    uncovered_symbol.RULE,
    ignored_file.RULE,
    stale_mention.RULE,
    stale_graph.RULE,
    unknown_commit.RULE,
    sidecar_mismatch.RULE,
)
