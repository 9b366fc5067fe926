from collections import Counter, defaultdict
from collections.abc import Iterator

from graphvet.model.edits import Fix, Remove, unsafe
from graphvet.model.finding import Evidence, Finding
from graphvet.model.graph import Graph
from graphvet.model.patches import Path
from graphvet.model.text import counted, quoted
from graphvet.model.vocabulary import FILE_LEVEL_TYPES, SYMBOL_TYPES
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.analysis import Analysis
from graphvet.rules.source.locations import Locations, Place
from graphvet.rules.source.relocate import relocate, relocated_id

_SAMPLE = 50
_MOST = 0.75


def check(context: Context) -> Iterator[Finding]:
    graph, locations = context.graph, context.shared(Locations)
    if locations.is_another_tree:
        yield _another_tree(context, locations)
    taken = set(graph.node_index)
    for place in locations.places.values():
        if not place.judgement.contradicted or (locations.is_another_tree and not place.drift and not place.moved_to):
            continue
        if place.moved_to:
            what, cause = f"is now {quoted(place.moved_to)}", "moved"
        else:
            what, cause = ("has been deleted", "deleted") if place.drift else ("does not exist", "")
        yield RULE.finding(
            f"File {quoted(place.path)} {what} ({counted(len(place.nodes), 'node')})",
            _pointer(graph, place),
            place.path,
            _follow(graph, place, taken) or _remove(graph, place),
            cause,
            drift=place.drift,
            evidence=Evidence(place.moved_to or place.path),
            is_about_a_file=True,
        )


def suggest(context: Context, finding: Finding) -> str:
    """The one file without a node that has the same name, or else the same but for its extension."""
    if finding.cause in ("moved", "another tree"):
        return ""
    name = finding.subject.rpartition("/")[2]
    same_stem = context.shared(_uncovered_by_stem).get(name.partition(".")[0], [])
    same_name = [path for path in same_stem[:_SAMPLE] if path.rpartition("/")[2] == name]
    return next((found[0] for found in (same_name, same_stem) if len(found) == 1), "")


def _uncovered_by_stem(context: Context) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for path in sorted(context.shared(Analysis).source.files - context.shared(Locations).places.keys()):
        groups[path.rpartition("/")[2].partition(".")[0]].append(path)
    return groups


def _pointer(graph: Graph, place: Place) -> Path:
    index = min(place.nodes, key=lambda at: graph.nodes[at].type not in FILE_LEVEL_TYPES)
    return graph.path("nodes", index, "filePath" if graph.nodes[index].file_path else "id")


def _follow(graph: Graph, place: Place, taken: set[str]) -> Fix | None:
    """None if the graph has nodes for the new path already: then these are left-overs."""
    if not place.moved_to:
        return None
    nodes = [graph.nodes[index] for index in place.nodes]
    renamed = {node.id: new for node in nodes if (new := relocated_id(node, place.path, place.moved_to)) != node.id}
    new_ids = set(renamed.values()) - {node.id for node in nodes}
    if not taken.isdisjoint(new_ids):
        return None
    taken |= new_ids
    edits = tuple(edit for index in place.nodes for edit in relocate(graph, index, place.path, place.moved_to))
    # Which node a reference to a shared id means is a guess.
    return Fix("safe" if graph.shared_ids.isdisjoint(renamed) else "unsafe", edits)


def _remove(graph: Graph, place: Place) -> Fix | None:
    """A flow's step or a concept is more than its file, so it stays."""
    parts = FILE_LEVEL_TYPES | SYMBOL_TYPES | {"article", "source", "module"}
    edits = [Remove("nodes", index) for index in place.nodes if graph.nodes[index].type in parts]
    return unsafe(*edits) if edits else None


def _another_tree(context: Context, locations: Locations) -> Finding:
    missing = locations.invented
    folder = _likely_folder(context, list(locations.places.values()))
    advice = f"they are under {quoted(folder)}: pass that as --root" if folder else "if it lies elsewhere, pass --root"
    return RULE.finding(
        f"The graph seems to describe other code: {len(missing):,} of its {counted(len(locations.places), 'file')} "
        f"do not exist, such as {quoted(missing[0].path)}; {advice}",
        _pointer(context.graph, missing[0]),
        missing[0].path,
        cause="another tree",
        is_about_a_file=True,
    )


def _likely_folder(context: Context, places: list[Place]) -> str:
    """The folder that has most of the graph's files, those found at the root included."""
    sample = {place.path for place in places[:: max(len(places) // _SAMPLE, 1)]}
    votes = Counter(
        path[:at]
        for path in context.shared(Analysis).source.files
        for at, character in enumerate(path)
        if character == "/" and path[at + 1 :] in sample
    )
    folder = min(votes, key=lambda each: (-votes[each], each), default="")
    return folder if votes[folder] >= _MOST * len(sample) else ""


RULE = Rule(
    name="missing-file",
    family="source",
    needs="code",
    severity="error",
    summary="A node's file does not exist",
    explanation="""\
The graph names a file that the project does not have. It is reported once, however many nodes name it.

If git shows that the file was there when the graph was made, this is drift, and only a warning. A file that is
absent but ignored by git, out of scope or inside a submodule is unverified.

When very many of the files are missing the graph is about other code. That is one finding, in place of
all that follows from it, and nothing is removed.
""",
    safe_fix="Follows a rename that git reports, or mends letter case, in the file's nodes and every reference to them",
    unsafe_fix="Removes the file's nodes",
    check=check,
    suggest=suggest,
)
