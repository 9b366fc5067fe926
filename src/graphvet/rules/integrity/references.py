"""What the rules share about references to nodes."""

from collections.abc import Iterable, Iterator, Set
from itertools import chain
from operator import attrgetter

from graphvet.model.edits import Drop, Put, safe, unsafe
from graphvet.model.finding import Finding
from graphvet.model.origin import Collection
from graphvet.model.text import quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.integrity.matching import Matcher

REFERENCES_PASS = "references"


def edge_ends(context: Context) -> tuple[list[str], list[str]]:
    edges = context.graph.edges
    return list(map(attrgetter("source"), edges)), list(map(attrgetter("target"), edges))


def joined_ids(context: Context) -> set[str]:
    return set(chain(*context.shared(edge_ends)))


def missing_ends(context: Context) -> Set[str]:
    return context.shared(joined_ids).difference(context.graph.node_index)


def layered_ids(context: Context) -> Set[str]:
    return set(chain.from_iterable(layer.node_ids for layer in context.graph.layers))


def orphan_ids(context: Context) -> Set[str]:
    joined, missing = context.shared(joined_ids), context.shared(missing_ends)
    if len(joined) - len(missing) == len(context.graph.node_index):
        return set()
    return context.graph.node_index.keys() - joined - meant_by(context, missing)


def matcher_for(context: Context) -> Matcher:
    return Matcher(context.graph.node_index, context.graph.project.name)


def meant_by(context: Context, references: Iterable[str]) -> set[str]:
    """The nodes that the misspelt ones among these ids plainly mean: the misspelling is their only fault."""
    known = context.graph.node_index
    return {context.shared(matcher_for).exact(node_id) for node_id in references if node_id not in known}


def cause_of(meant: str) -> str:
    return "the id is misspelt" if meant else "no such node"


def suggest_node(context: Context, finding: Finding) -> str:
    return context.shared(matcher_for).suggestion(finding.subject)


def dangling_members(rule: Rule, context: Context, part: Collection) -> Iterator[Finding]:
    graph = context.graph
    if not graph.nodes or (part == "layers" and graph.node_index.keys() >= context.shared(layered_ids)):
        return
    matcher = context.shared(matcher_for)
    # A node is in one layer only, but may be in any number of tour steps.
    listed = {(index if part == "tour" else 0, node_id): index for index, _, node_id in graph.members(part)}
    for index, position, node_id in graph.members(part):
        if node_id in graph.node_index:
            continue
        path = graph.member_path(part, index, position)
        meant = matcher.exact(node_id)
        target = meant or (matcher.near(node_id) if context.guessing else "")
        place = (index if part == "tour" else 0, target)
        if target and place not in listed:
            listed[place] = index
            fix = (safe if meant else unsafe)(Put(path, target))
        else:
            fix = (safe if meant and listed[place] == index else unsafe)(Drop(path))
        message = f"{graph.label(part, index)} references non-existent node {quoted(node_id)}"
        yield rule.finding(message, path, node_id, fix, cause_of(meant), suggestion=meant)
