"""The graph has no tour."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest

from graphvet.model.edits import Put, unsafe
from graphvet.model.finding import Finding
from graphvet.model.graph import Graph
from graphvet.rules.base import UNSAFE_UNPLANNED, Context, Rule

_MOST_STEPS = 15
_NODES_PER_STEP = 3


def check(context: Context) -> Iterator[Finding]:
    graph = context.graph
    if graph.tour:
        return
    path = graph.homes.get("tour", ())
    if graph.is_domain:
        yield RULE.finding("The domain graph has no tour", path, "tour", severity="warning")
        return
    fix = unsafe(Put(path or ("tour",), _derived_tour(graph))) if context.guessing and graph.nodes else UNSAFE_UNPLANNED
    yield RULE.finding("The graph has no tour", path, "tour", fix if graph.nodes else None)


def _derived_tour(graph: Graph) -> list[dict[str, object]]:
    """A step for each layer, from those that use others to those that are used, at its best connected nodes."""
    groups = [(layer.name, known) for layer in graph.layers if (known := [*filter(graph.node, layer.node_ids)])]
    groups = groups or [("Overview", list(graph.node_index))]
    outgoing = Counter(edge.source for edge in graph.edges if edge.type != "contains")
    incoming = Counter(edge.target for edge in graph.edges if edge.type != "contains")
    groups.sort(key=lambda group: sum(incoming[node_id] - outgoing[node_id] for node_id in group[1]))
    return [
        {
            "order": order,
            "title": name,
            "description": f"The best connected parts of {name}.",
            "nodeIds": nlargest(_NODES_PER_STEP, dict.fromkeys(node_ids), key=lambda n: incoming[n] + outgoing[n]),
            "derivedBy": "graphvet",
        }
        for order, (name, node_ids) in enumerate(groups[:_MOST_STEPS], 1)
    ]


RULE = Rule(
    name="no-tour",
    family="integrity",
    severity="error",
    summary="The graph has no tour",
    explanation="""\
The tour is a newcomer's way into the graph. A domain graph needs none, so there this is a warning.""",
    check=check,
    unsafe_fix='Derives a step for each layer, in the order of their dependencies, marked `"derivedBy": "graphvet"`.',
)
