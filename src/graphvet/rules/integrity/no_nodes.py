"""The graph has no nodes."""

from collections.abc import Iterator

from graphvet.model.finding import Finding
from graphvet.rules.base import Context, Rule


def check(context: Context) -> Iterator[Finding]:
    if not context.graph.nodes:
        yield RULE.finding("The graph has no nodes", context.graph.homes.get("nodes", ()), "nodes")


RULE = Rule(
    name="no-nodes",
    family="integrity",
    severity="error",
    summary="The graph has no nodes",
    explanation="""\
There is nothing to show, and the loader refuses the file. The analysis has to be run again.""",
    check=check,
)
