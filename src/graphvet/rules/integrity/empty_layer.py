"""A layer has no nodes."""

from collections.abc import Iterator

from graphvet.model.edits import Drop, unsafe
from graphvet.model.finding import Finding
from graphvet.rules.base import Context, Rule


def check(context: Context) -> Iterator[Finding]:
    graph = context.graph
    for index, layer in enumerate(graph.layers):
        if not layer.node_ids:
            path = graph.path("layers", index)
            yield RULE.finding(f"{graph.label('layers', index)} has no nodes", path, layer.id, unsafe(Drop(path)))


RULE = Rule(
    name="empty-layer",
    family="integrity",
    severity="error",
    summary="A layer has no nodes",
    explanation="""\
The dashboard shows it as an empty box.""",
    check=check,
    unsafe_fix="Removes the layer.",
)
