"""Turning the deviations that `recover` noted into the findings of a rule."""

from collections.abc import Iterator

from graphvet.model.edits import END, Drop, Fix, Move, Patch, Put, original_key, safe, unsafe
from graphvet.model.finding import Finding
from graphvet.model.graph import Graph, place_of
from graphvet.model.origin import Deviation, DeviationKind, Origin
from graphvet.model.text import quoted
from graphvet.rules.base import SAFE_UNPLANNED, Context, Rule

SCHEMA_PASS = "schema"
_NOUNS = {"nodes": "node", "edges": "edge", "layers": "layer", "tour": "tour step", "root": "graph"}


def findings_of(rule: Rule, context: Context, kind: DeviationKind) -> Iterator[Finding]:
    graph = context.graph
    name, severity = rule.name, rule.severity
    causes: dict[int, str] = {}
    for origin, deviation in graph.deviations[kind]:
        part = origin.part
        if part == "root" or part == "project" or origin.index < 0:
            subject = _field_named(origin, deviation)
            message = f"{place_of(origin)} {deviation.problem}"
        else:
            subject = graph.subject(part, origin.index)
            if deviation.swaps_ends:  # as the file has it
                subject = f"{graph.edges[origin.index].target} -> {graph.edges[origin.index].source}"
            message = f"{place_of(origin)} ({quoted(subject)}) {deviation.problem}"
        cause = causes.get(id(deviation)) or causes.setdefault(
            id(deviation), f"{_NOUNS.get(part, part)} {deviation.problem}"
        )
        fix = _fix(graph, origin, deviation) if context.fixing or deviation.discards else SAFE_UNPLANNED
        yield Finding(name, severity, message, origin.path + deviation.at, subject, fix, cause)


def _field_named(origin: Origin, deviation: Deviation) -> str:
    """The subject for what has no id: the field that the fix would write, else the collection."""
    if origin.index < 0 or not deviation.patches:
        return origin.part
    last = deviation.patches[-1]
    path = last.to if isinstance(last, Move) else last.path
    is_one_project_field = origin.part == "project" and len(deviation.patches) <= 2
    return ".".join(map(str, path[: 2 if is_one_project_field else 1]))


def _fix(graph: Graph, origin: Origin, deviation: Deviation) -> Fix:
    base = origin.path
    if deviation.discards:
        if origin.raw in (None, {}):
            return safe(Drop(base))
        if isinstance(origin.raw, dict):
            return unsafe(Drop(base))
        return safe(Move(base, (original_key(origin.part), END)))
    patches: list[Patch] = []
    for patch in deviation.patches:
        if isinstance(patch, Put):
            patches.append(Put(base + patch.path, patch.value, patch.keep))
        elif isinstance(patch, Move):
            patches.append(Move(base + patch.path, base + patch.to))
        else:
            patches.append(Drop(base + patch.path))
    if deviation.swaps_ends:
        patches += swapped_ends(graph, origin.index)
    return safe(*patches)


def swapped_ends(graph: Graph, index: int) -> tuple[Put, Put]:
    edge = graph.edges[index]
    return Put(graph.path("edges", index, "source"), edge.target), Put(
        graph.path("edges", index, "target"), edge.source
    )
