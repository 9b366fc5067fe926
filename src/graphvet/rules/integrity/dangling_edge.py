"""An edge names a node that does not exist."""

from collections.abc import Iterator

from graphvet.model.edits import Drop, Put, safe, unsafe
from graphvet.model.finding import Finding
from graphvet.model.text import quoted
from graphvet.rules.base import UNSAFE_UNPLANNED, Context, Rule
from graphvet.rules.integrity.references import (
    REFERENCES_PASS,
    cause_of,
    dangling_edges,
    matcher_for,
    missing_ends,
    suggest_node,
)


def check(context: Context) -> Iterator[Finding]:
    graph = context.graph
    missing = context.shared(missing_ends)
    if not missing or not graph.nodes:  # with no nodes at all, that is the one cause
        return
    matcher = context.shared(matcher_for)
    for index in context.shared(dangling_edges):
        edge = graph.edges[index]
        for end, node_id in (("source", edge.source), ("target", edge.target)):
            if node_id not in missing:
                continue
            path = graph.path("edges", index, end)
            other = edge.target if end == "source" else edge.source
            other = "" if other == node_id else matcher.exact(other) if other in missing else other
            meant = matcher.exact(node_id)
            if meant == other and not matcher.is_same_but_for_slashes(node_id, meant):
                meant = ""  # `Parse` calls `parse`: another thing of that name, not the edge's other end again
            if meant:
                fix = safe(Put(path, meant))
            elif context.guessing:
                guess = matcher.near(node_id)
                fix = unsafe(Put(path, guess) if guess and guess != other else Drop(graph.path("edges", index)))
            else:
                fix = UNSAFE_UNPLANNED
            written_end = path[-1] if path[-1] in ("source", "target") else end
            message = f"{graph.place('edges', index)} references non-existent {written_end} node {quoted(node_id)}"
            yield Finding(RULE.name, RULE.severity, message, path, node_id, fix, cause_of(meant), meant)


RULE = Rule(
    name="dangling-edge",
    family="integrity",
    severity="error",
    summary="An edge names a node that does not exist",
    explanation="""\
The loader drops such an edge. Often the node is there under another spelling of its id, such as `file:README.md`
for `document:README.md`.""",
    check=check,
    safe_fix="Relinks it where exactly one node has that id once prefix, slashes and letter case are set aside.",
    unsafe_fix="Relinks it to a near match in the same directory or file, else removes the edge.",
    fix_pass=REFERENCES_PASS,
    suggest=suggest_node,
)
