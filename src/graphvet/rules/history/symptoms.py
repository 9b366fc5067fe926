"""One cause, one finding: the warnings that a reported loss explains."""

from collections.abc import Iterator

from graphvet.model.finding import Finding
from graphvet.rules.base import Context
from graphvet.rules.history.losses import Losses
from graphvet.rules.history.lost_membership import lost_tour_seats
from graphvet.rules.history.seating import Seating


def without_symptoms(context: Context, findings: list[Finding]) -> list[Finding]:
    """Errors stay: a graph that the loader would cut is rejected whatever the cause."""
    symptoms = set(_symptoms(context, {finding.rule for finding in findings}))
    return [each for each in findings if each.severity == "error" or (each.rule, each.subject) not in symptoms]


def _symptoms(context: Context, reported: set[str]) -> Iterator[tuple[str, str]]:
    """Rules and subjects."""
    losses = context.shared(Losses)
    ends: set[str] = set()
    seats = list(lost_tour_seats(context)) if "lost-membership" in reported else []
    if "lost-edge" in reported:
        ends.update(end for source, _, target in losses.edges for end in (source, target))
    if "lost-node" in reported:
        ends.update(end.node.id for _, source, target in losses.edges_of_nodes() for end in (source, target))
        seats += context.shared(Seating).tour_seats({old_id: lost.end.node.id for old_id, lost in losses.nodes.items()})
    yield from ((rule, node_id) for node_id in ends for rule in ("orphan-node", "expected-edge"))
    for seat in seats:
        if seat.now is None:
            yield from (("tour-order", "tour"), ("tour-length", "tour"))
        else:
            yield "empty-tour-step", context.graph.tour[seat.now].title
