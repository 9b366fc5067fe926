"""A node that remains is no longer in its layer or tour step."""

from collections.abc import Iterator

from graphvet.model.edits import safe
from graphvet.model.finding import Finding
from graphvet.model.text import quoted
from graphvet.model.vocabulary import FILE_LEVEL_TYPES
from graphvet.rules.base import SAFE_UNPLANNED, Context, Rule
from graphvet.rules.history.seating import Seat, Seating
from graphvet.rules.history.update import Update


def check(context: Context) -> Iterator[Finding]:
    graph, old = context.graph, context.shared(Update).old
    for seats in (list(_layer_seats(context)), list(lost_tour_seats(context))):
        fix = safe(*context.shared(Seating).edits(seats)) if context.fixing else SAFE_UNPLANNED
        for seat in seats:
            group = f"{'layer' if seat.part == 'layers' else 'tour step'} {quoted(old.subject(seat.part, seat.was))}"
            cause = f"no longer in the {group}" + ", which is gone" * (seat.now is None)
            path = graph.path("nodes", graph.node_index[seat.node_id])
            yield RULE.finding(f"Node {quoted(seat.node_id)} is {cause}", path, seat.node_id, fix, cause)


def _layer_seats(context: Context) -> Iterator[Seat]:
    update, seating = context.shared(Update), context.shared(Seating)
    if [layer.node_ids for layer in update.old.layers] == [layer.node_ids for layer in update.new.layers]:
        return
    for old_id in dict.fromkeys(node_id for layer in update.old.layers for node_id in layer.node_ids):
        node = update.new.node(update.matching.new_id(old_id)) if old_id in update.old.node_index else None
        seat = seating.layer_seat(old_id, node.id) if node else None
        if node and seat and (node.type in FILE_LEVEL_TYPES or not update.is_regeneration):
            yield seat


def lost_tour_seats(context: Context) -> Iterator[Seat]:
    """A step with new words had the choice of its nodes."""
    update = context.shared(Update)
    old, new, new_id = update.old, update.new, update.matching.new_id
    listed = {node_id for step in old.tour for node_id in step.node_ids if node_id in old.node_index}
    ids = {node_id: new_id(node_id) for node_id in listed if new_id(node_id) in new.node_index}
    for seat in context.shared(Seating).tour_seats(ids):
        if seat.now is None or old.tour[seat.was].description == new.tour[seat.now].description:
            yield seat


RULE = Rule(
    name="lost-membership",
    family="history",
    needs="previous",
    severity="warning",
    summary="A node is no longer in the layer or tour step that it was in",
    explanation="""\
An update that removes a changed file's nodes takes them out of the layers and the tour, and does not always put them
back. A node that is in another layer now has lost nothing, nor has one that a rewritten step or tour leaves out.""",
    check=check,
    safe_fix="Lists it there again. A layer or step that is gone comes back with its prose.",
)
