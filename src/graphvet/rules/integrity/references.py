"""What the rules share about references to nodes."""

from collections.abc import Iterable, Iterator, Set
from itertools import chain

from graphvet.model.edits import Drop, Put, safe, unsafe
from graphvet.model.finding import Finding
from graphvet.model.graph import NO_NODE
from graphvet.model.origin import Collection
from graphvet.model.text import quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.integrity.matching import Matcher

REFERENCES_PASS = "references"


def dangling_edges(context: Context) -> list[int]:
    sources, targets = context.graph.ends
    if NO_NODE not in context.shared(joined_nodes):
        return []
    return [index for index, source in enumerate(sources) if NO_NODE in (source, targets[index])]


def joined_nodes(context: Context) -> Set[int]:
    sources, targets = context.graph.ends
    joined = set(targets)
    joined.update(sources)
    return joined


def missing_ends(context: Context) -> Set[str]:
    graph = context.graph
    edges = map(graph.edges.__getitem__, context.shared(dangling_edges))
    return {end for edge in edges for end in (edge.source, edge.target) if end not in graph.node_index}


def layered_ids(context: Context) -> Set[str]:
    return set(chain.from_iterable(layer.node_ids for layer in context.graph.layers))


def orphan_ids(context: Context) -> Set[str]:
    joined, known = context.shared(joined_nodes), context.graph.node_index
    if len(joined) - (NO_NODE in joined) == len(known):
        return set()
    unjoined = {node_id for node_id, index in known.items() if index not in joined}
    return unjoined - meant_by(context, context.shared(missing_ends))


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
