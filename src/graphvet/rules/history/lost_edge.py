"""An edge is gone, though both its ends remain."""

from collections.abc import Iterator

from graphvet.model.edits import safe
from graphvet.model.finding import Finding
from graphvet.model.patches import END, Put
from graphvet.model.text import quoted
from graphvet.rules.base import SAFE_UNPLANNED, Context, Rule
from graphvet.rules.history.losses import Losses
from graphvet.rules.history.update import RESTORE_PASS


def check(context: Context) -> Iterator[Finding]:
    graph, losses = context.graph, context.shared(Losses)
    update = losses.update
    at_end = (*graph.homes.get("edges", ("edges",)), END)
    for triple, loss in losses.edges.items():
        source, edge_type, target = triple
        fix = SAFE_UNPLANNED
        if context.fixing:
            edges = (update.contents.of("edges", index) for index in update.dropped_edges[triple])
            fix = safe(*(Put(at_end, fields | {"source": source, "target": target}) for fields in edges))
        if edge_type == "imports":
            context.lost_imports.append((source, target))
        yield RULE.finding(
            f"The {edge_type} edge from {quoted(source)} to {quoted(target)} is lost: {loss.reason}",
            graph.path("nodes", graph.node_index[source]),
            f"{source} -> {target}",
            fix,
            loss.reason,
            severity=loss.severity,
            evidence=loss.evidence,
        )


RULE = Rule(
    name="lost-edge",
    family="history",
    needs="previous",
    severity="error",
    summary="An edge of the previous graph is gone, and both its ends remain",
    explanation="""\
An update removes every edge that touches a changed file, and writes anew only those that start there. So the edges into
it are lost.

It is an error when the code shows the edge: an import, a call, a file that contains a symbol. It is a warning when no
code can show it and its source's file did not change, or when a new analysis of that file may have chosen otherwise. An
edge that the code contradicts, or that was turned round or given another type, is no loss. With no source to read it
fires only when most edges are gone.""",
    check=check,
    safe_fix="Restores it with its description and weight.",
    fix_pass=RESTORE_PASS,
)
