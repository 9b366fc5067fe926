"""Which nodes and files someone means who asks about an id, a file or a folder."""

from graphvet.claims.table import Claims
from graphvet.model.marks import mark_of


def nodes_at(claims: Claims, place: str) -> list[int]:
    """The nodes whose code was, or now is, in a file or folder. The root is ""."""
    graph, files = claims.graph, claims.files
    if not place:
        return list(range(len(graph.nodes)))
    found = {
        index
        for file in files.by_path.values()
        if _is_within(file.path, place) or _is_within(file.now, place)
        for index in file.nodes
    }
    marked = (index for index, node in enumerate(graph.nodes) if node.graphvet)
    found.update(index for index in marked if _is_within(mark_of(graph.nodes[index]).file_path, place))
    for source in _sources_of(claims, place) & files.by_path.keys():
        for index in files.by_path[source].nodes:
            fate = claims.following.fate(index)
            if fate and any(_is_within(spot.path, place) for spot in (fate.now, *fate.candidates) if spot):
                found.add(index)
    return sorted(found)


def uncovered_at(claims: Claims, place: str) -> list[str]:
    """The file itself if it is in scope and has no node; of a folder, the code files that are so."""
    code, files = claims.code, claims.files
    if not files.maps_files:
        return []
    paths = [path for path in _files_at(claims, place) if path == place or code.family(path)]
    return sorted(path for path in paths if path not in files.paths_now and claims.coverage.should_know(path))


def _sources_of(claims: Claims, place: str) -> set[str]:
    """The files that the definitions in a file or folder have come from."""
    following, code = claims.following, claims.code
    changed = [path for path in _files_at(claims, place) if not following.is_as_analysed(path) and code.in_scope(path)]
    code.prepare(changed)
    origins = (
        following.predecessor(path, definition)
        for path in changed
        if (facts := code.facts(path))
        for definition in facts.definitions
        if definition.kind not in ("local", "field")
    )
    return {origin.path for origin in origins if origin}


def _files_at(claims: Claims, place: str) -> list[str]:
    files = claims.code.files
    return [place] if place in files else [path for path in files if _is_within(path, place)]


def _is_within(path: str, place: str) -> bool:
    return not place or (path.startswith(place) and path[len(place) : len(place) + 1] in ("", "/"))
