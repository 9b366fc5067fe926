"""Which file each node is about, and whether that file is there."""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property

from msgspec import Struct

from graphvet.claims.verdict import VERIFIED, Judgement, contradicted, unverified
from graphvet.model.code import CLOSED_PATHS, Source
from graphvet.model.elements import Node
from graphvet.model.graph import Graph
from graphvet.model.ids import clean_path, file_of, is_absolute, split_id
from graphvet.model.vocabulary import SYMBOL_TYPES
from graphvet.rules.base import Context
from graphvet.rules.source.analysis import Analysis

WHOLE_FILE_TYPES = frozenset({"file", "config", "document"})
_WIKI_FOLDERS = {"article": "wiki/", "topic": "wiki/", "entity": "wiki/", "claim": "wiki/", "source": "raw/"}
# This many files missing, if they are this share of all, mean that the graph is about other code.
_ANOTHER_TREE = ((3, 1.0), (10, 0.5), (100, 0.25))


class Place(Struct):
    """A path that the graph names."""

    path: str
    nodes: list[int]
    judgement: Judgement = VERIFIED
    moved_to: str = ""  # where a missing file is now, when that is certain
    drift: bool = False

    @property
    def now(self) -> str:
        """The path at which the file can be read; empty if there is none."""
        return self.path if self.judgement.verified else self.moved_to


class Locations:
    def __init__(self, context: Context) -> None:
        self._graph = graph = context.graph
        self._analysis = context.shared(Analysis)
        self._source = source = self._analysis.source
        self.places: dict[str, Place] = {}
        self.of_node: list[Place | None] = []
        for index, node in enumerate(graph.nodes):
            path = "" if graph.kind == "design" else _path_of(node, source)
            if path and path not in self.places:
                self.places[path] = Place(path, [])
            self.of_node.append(self.places.get(path))
            if path:
                self.places[path].nodes.append(index)
        self._judge_places()

    def path_now(self, node_index: int) -> str:
        place = self.of_node[node_index]
        return place.now if place else ""

    @cached_property
    def file_nodes(self) -> dict[str, int]:
        """From a file's path today to the node that stands for the whole of it."""
        found: dict[str, int] = {}
        for place in sorted(self.places.values(), key=lambda each: bool(each.moved_to)):
            whole = [index for index in place.nodes if _is_whole_file(self._graph.nodes[index], place.path)]
            if whole and place.now:
                found.setdefault(place.now, min(whole, key=lambda index: self._graph.nodes[index].type != "file"))
        return found

    @cached_property
    def invented(self) -> list[Place]:
        """The missing files that nothing accounts for."""
        missing = (place for place in self.places.values() if place.judgement.contradicted)
        return [place for place in missing if not place.drift and not place.moved_to]

    @cached_property
    def is_another_tree(self) -> bool:
        """Whether so much is missing that the graph must be about other code."""
        judged = sum(place.judgement.verdict != "unverified" for place in self.places.values())
        missing = len(self.invented)
        return any(missing >= count and missing >= share * judged for count, share in _ANOTHER_TREE)

    @cached_property
    def maps_files(self) -> bool:
        """Whether the graph means to have a node for each file, which a domain, wiki or subdomain graph does not."""
        name = (self._source.graph_name or "").rpartition("/")[2]
        is_partial = name == "domain-graph.json" or ("knowledge-graph" in name and _is_subdomain(name, self._source))
        return not is_partial and _lists_files(self._graph) and bool(self.places) and not self.is_another_tree

    def _judge_places(self) -> None:
        source = self._source
        absent = []
        for place in self.places.values():
            kind = "directory" if place.path == "." else source.kind(place.path)
            if kind == "absent":
                absent.append(place)
            elif kind in CLOSED_PATHS:
                place.judgement = unverified(CLOSED_PATHS[kind])
        ignored = source.git_ignored(place.path for place in absent)
        for place in absent:
            place.judgement = self._judge_absent(place, place.path in ignored)
            if place.judgement.contradicted:
                place.drift = any(past.code.kind(place.path) != "absent" for past in self._analysis.pasts())
                place.moved_to = self._analysis.moved(place.path) or self._respelt(place.path)
        # An incremental update may have kept the nodes of a file that moved before the graph's commit.
        lost = [place.path for place in absent if place.judgement.contradicted and not (place.drift or place.moved_to)]
        for path, moved_to in source.trace(lost).items():
            self.places[path].moved_to = moved_to

    def _judge_absent(self, place: Place, is_ignored: bool) -> Judgement:
        path = place.path
        if is_ignored or ".local." in path.rpartition("/")[2] + ".":
            return unverified("ignored by git")
        if not self._source.in_scope(path):
            return unverified("out of scope")
        if self._is_loose(path) or not any(self._claims_a_file(self._graph.nodes[at], path) for at in place.nodes):
            return unverified("not the path of one file")
        return contradicted("")

    def _is_loose(self, path: str) -> bool:
        """A pattern, a list, or a real path with something after it."""
        start = re.split(r"[:#,;]| [(+&]", path, maxsplit=1)[0]
        return (
            bool(re.search(r"[*<>|]|\{.*,.*\}|\.\.\.(?:/|$)|^[nN]/[aA]$", path)) or self._source.kind(start) == "file"
        )

    def _claims_a_file(self, node: Node, path: str) -> bool:
        """`table:public.users` and a service in "external" do not."""
        if node.type in WHOLE_FILE_TYPES and node.file_path:
            return True
        if node.file_path:
            return "/" in path or "." in path
        return "/" in path or node.type in ("file", "document", "article") or self._source.family(path) is not None

    def _respelt(self, path: str) -> str:
        """The one file that differs only in letter case, or the other spelling of a Rust module."""
        if len(same := self._by_folded_path.get(_folded(path), [])) == 1:
            return same[0]
        if path.endswith(".rs"):
            other = path.removesuffix("/mod.rs") + ".rs" if path.endswith("/mod.rs") else path[:-3] + "/mod.rs"
            return other if other in self._source.files else ""
        return ""

    @cached_property
    def _by_folded_path(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for path in self._source.files:
            groups[_folded(path)].append(path)
        return groups


def _path_of(node: Node, source: Source) -> str:
    path = file_of(node)
    if not path and node.type == "article" and node.id.startswith("article:"):
        page = f"{clean_path(split_id(node.id)[1])}.md"
        path = next((each for each in (f"wiki/{page}", page) if source.kind(each) == "file"), "")
    if path and is_absolute(path):
        inside = path.removeprefix(clean_path(source.root) + "/")
        if inside == path:  # "/src/a.py" is most often meant from the root; any other is from another machine
            return path[1:] if source.kind(path[1:]) == "file" else f"/{path}"
        path = inside
    path = path.rstrip("/")
    folder = _WIKI_FOLDERS.get(node.type)
    if path and folder and source.kind(folder[:-1]) == "directory":
        is_from_root = path.startswith(folder) or source.kind(path) != "absent"
        return path if is_from_root and source.kind(folder + path) == "absent" else folder + path
    return path


def _is_whole_file(node: Node, path: str) -> bool:
    if node.type in WHOLE_FILE_TYPES:
        return f"{path}:" not in node.id
    return node.type not in SYMBOL_TYPES and clean_path(split_id(node.id)[1]) == path


def _is_subdomain(name: str, source: Source) -> bool:
    directory = (source.graph_name or "").removesuffix(name)
    return name != "knowledge-graph.json" and source.kind(directory + "knowledge-graph.json") == "file"


def _lists_files(graph: Graph) -> bool:
    types = graph.node_types
    files = sum(types[each] for each in WHOLE_FILE_TYPES)
    return graph.kind == "codebase" and files > types["domain"] + types["flow"] + types["article"]


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).lower()
