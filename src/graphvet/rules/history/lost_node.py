"""A node is gone, though the code still has its file or symbol."""

from collections.abc import Iterator

from graphvet.model.edits import Fix, Safety
from graphvet.model.finding import Finding
from graphvet.model.patches import END, Put
from graphvet.model.text import quoted
from graphvet.model.vocabulary import FILE_LEVEL_TYPES
from graphvet.rules.base import Context, Rule
from graphvet.rules.history.losses import Losses
from graphvet.rules.history.seating import Seat, Seating
from graphvet.rules.history.update import RESTORE_PASS
from graphvet.rules.history.verdicts import LostNode


def check(context: Context) -> Iterator[Finding]:
    losses = context.shared(Losses)
    if not losses.nodes:
        return
    safeties = {old_id: _safety(context, old_id, lost) for old_id, lost in losses.nodes.items()}
    # Lost nodes are joined to each other, so they come back in one piece.
    fixes = {
        safety: Fix(safety, tuple(_restore(context, safeties, safety)) if context.fixing else ())
        for safety in set(safeties.values())
    }
    home = context.graph.homes.get("nodes", ())
    for old_id, lost in losses.nodes.items():
        loss, node = lost.loss, lost.end.node
        context.lost_files.add(lost.end.path)
        message = f"Node {quoted(node.id)} is lost: {loss.reason}"
        fix = fixes[safeties[old_id]]
        yield RULE.finding(message, home, node.id, fix, loss.reason, severity=loss.severity, evidence=loss.evidence)


def _safety(context: Context, old_id: str, lost: LostNode) -> Safety:
    """Without the code, that it is still there is a guess. So is the layer of a file that was in none."""
    is_unlayered = _needs_layer(context, lost) and not _layer_seat(context, old_id, lost)
    return "unsafe" if context.shared(Losses).update.files is None or is_unlayered else "safe"


def _needs_layer(context: Context, lost: LostNode) -> bool:
    node = lost.end.node
    return (
        node.type in FILE_LEVEL_TYPES and bool(context.graph.layers) and node.id not in context.shared(Seating).layer_of
    )


def _layer_seat(context: Context, old_id: str, lost: LostNode) -> Seat | None:
    return context.shared(Seating).layer_seat(old_id, lost.end.node.id, is_needed=_needs_layer(context, lost))


def _restore(context: Context, safeties: dict[str, Safety], safety: Safety) -> Iterator[Put]:
    graph, losses, seating = context.graph, context.shared(Losses), context.shared(Seating)
    update = losses.update
    ids = {old_id: lost.end.node.id for old_id, lost in losses.nodes.items() if safeties[old_id] == safety}
    for old_id in ids:
        lost = losses.nodes[old_id]
        node = lost.end.node
        today = {"id": node.id, "name": node.name, "filePath": node.file_path, "lineRange": list(node.line_range)}
        fields = update.contents.of("nodes", lost.index) | {key: value for key, value in today.items() if value}
        yield Put((*graph.homes.get("nodes", ("nodes",)), END), fields)
    for index, source, target in losses.edges_of_nodes():
        edge = update.old.edges[index]
        if safeties.get(edge.source, safety) == safeties.get(edge.target, safety) == safety:
            fields = update.contents.of("edges", index) | {"source": source.node.id, "target": target.node.id}
            yield Put((*graph.homes.get("edges", ("edges",)), END), fields)
    # If all layers or the whole tour are gone, `lost-membership` brings them back in one piece.
    in_layers = (_layer_seat(context, old_id, losses.nodes[old_id]) for old_id in ids) if graph.layers else ()
    yield from seating.edits([*filter(None, in_layers), *(seating.tour_seats(ids) if graph.tour else ())])


RULE = Rule(
    name="lost-node",
    family="history",
    needs="previous",
    severity="error",
    summary="A node of the previous graph is gone, and its code is not",
    explanation="""\
An update may drop a batch of files, or leave out a function that a changed file still has. What is left is well formed,
so only `--against` shows it. A node that went with its code, or that has another id or path, is no loss, and a lost
node's edges are no further loss.

It is a warning where a new analysis may have chosen otherwise: a symbol in a full regeneration, a short symbol in a
file that was analysed again, and a node that no parser shows, such as a table or a concept. With no source to read it
fires only on a collapse: most nodes gone, or all those of a directory of three files or more.""",
    check=check,
    safe_fix="Restores it with its prose, edges, layer and tour steps, at today's path and lines.",
    unsafe_fix="Also restores a file that was in no layer, and the nodes of a collapse that no code confirms.",
    fix_pass=RESTORE_PASS,
)
