"""What `no-layers` and `no-tour` share: both parts are optional in a domain graph, and can be derived."""

from collections.abc import Callable, Iterator

from graphvet.model.edits import Put, unsafe
from graphvet.model.finding import Finding
from graphvet.model.graph import Graph
from graphvet.model.origin import Collection
from graphvet.rules.base import UNSAFE_UNPLANNED, Context, Rule


def absence_of(rule: Rule, context: Context, part: Collection, derive: Callable[[Graph], object]) -> Iterator[Finding]:
    graph = context.graph
    if getattr(graph, part):
        return
    path = graph.homes.get(part, ())
    if graph.is_domain:
        yield rule.finding(f"The domain graph has no {part}", path, part, severity="warning")
        return
    fix = None
    if graph.nodes:
        fix = unsafe(Put(path or (part,), derive(graph))) if context.guessing else UNSAFE_UNPLANNED
    yield rule.finding(f"The graph has no {part}", path, part, fix)
