"""The graph has no edges."""

from collections.abc import Iterator

from graphvet.model.finding import Finding
from graphvet.rules.base import Context, Rule


def check(context: Context) -> Iterator[Finding]:
    if not context.graph.edges:
        yield RULE.finding("The graph has no edges", context.graph.homes.get("edges", ()), "edges")


RULE = Rule(
    name="no-edges",
    family="integrity",
    severity="error",
    summary="The graph has no edges",
    explanation="""\
Without edges the graph is only a list. An update that empties the edge list is a known failure: `graphvet fix
--against HEAD` restores the edges from the last commit.""",
    check=check,
)
