"""Whether each file that the graph names is there."""

from collections import Counter, defaultdict
from functools import cached_property
from posixpath import basename

from msgspec import Struct

from graphvet.claims.history import CodeHistory
from graphvet.claims.node_paths import WHOLE_FILE_TYPES, is_whole_file, path_of
from graphvet.claims.verdict import BASELESS, VERIFIED, Judgement, unverified
from graphvet.model.code import CLOSED_PATHS, Source
from graphvet.model.elements import Node
from graphvet.model.graph import Graph
from graphvet.model.ids import stem
from graphvet.model.moving import moved_node

# A graph is about another project if this many of its files are missing, and they are this share of all.
_ANOTHER_PROJECT = ((3, 1.0), (10, 0.5), (100, 0.25))
_SAMPLE = 50
_MOST = 0.75


class FileClaim(Struct, frozen=True):
    """A path that the graph names."""

    path: str
    nodes: list[int]
    judgement: Judgement = VERIFIED
    held: bool = False  # the file is missing, but was there when the graph was made
    moved_to: str = ""  # where a missing file is now, if that is certain

    @property
    def now(self) -> str:
        """The path at which the file can be read. Empty if there is none."""
        return self.path if self.judgement.verified else self.moved_to

    @property
    def is_gone(self) -> bool:
        return self.judgement.contradicted and not self.moved_to


class FileClaims:
    def __init__(self, graph: Graph, source: Source, history: CodeHistory) -> None:
        self._graph, self._source = graph, source
        paths = ["" if graph.kind == "design" else path_of(node, source) for node in graph.nodes]
        nodes_at = defaultdict(list)
        for index, path in enumerate(paths):
            if path:
                nodes_at[path].append(index)
        self.by_path = self._judge(nodes_at, history)
        self.of_node = [self.by_path.get(path) for path in paths]

    def path_now(self, node_index: int) -> str:
        file = self.of_node[node_index]
        return file.now if file else ""

    def verdict_without_file(self, node_index: int) -> Judgement | None:
        """The verdict on any claim about a node whose file cannot be read. None if it can."""
        file = self.of_node[node_index]
        if file is None:
            return unverified("no file path")
        if file.now:
            return None
        return BASELESS if file.judgement.contradicted else file.judgement

    @cached_property
    def paths_now(self) -> set[str]:
        return {file.now for file in self.by_path.values() if file.now}

    @cached_property
    def file_nodes(self) -> dict[str, int]:
        """From a file's path today to the node that stands for the whole of it."""
        nodes, found = self._graph.nodes, dict[str, int]()
        for file in sorted(self.by_path.values(), key=lambda each: bool(each.moved_to)):
            whole = [index for index in file.nodes if is_whole_file(nodes[index], file.path)]
            if whole and file.now:
                found.setdefault(file.now, min(whole, key=lambda index: nodes[index].type != "file"))
        return found

    @cached_property
    def moved_nodes(self) -> dict[str, dict[int, Node]]:
        """By the old path of each moved file, what its nodes become. Leaves out files whose new ids are taken."""
        nodes, taken, found = self._graph.nodes, set(self._graph.node_index), {}
        for file in self.by_path.values():
            if file.moved_to:
                moved = {index: moved_node(nodes[index], file.path, file.moved_to) for index in file.nodes}
                new_ids = {node.id for node in moved.values()} - {nodes[index].id for index in moved}
                if taken.isdisjoint(new_ids):
                    taken |= new_ids
                    found[file.path] = moved
        return found

    @cached_property
    def invented(self) -> list[FileClaim]:
        """The missing files that nothing accounts for."""
        return [file for file in self.by_path.values() if file.is_gone and not file.held]

    @cached_property
    def is_another_project(self) -> bool:
        """Whether so much is missing that the graph must be about other code."""
        judged = sum(file.judgement.verdict != "unverified" for file in self.by_path.values())
        missing = len(self.invented)
        return any(missing >= count and missing >= share * judged for count, share in _ANOTHER_PROJECT)

    @cached_property
    def maps_files(self) -> bool:
        """Whether the graph means to have a node for each file, which a domain, wiki or subdomain graph does not."""
        is_whole = _lists_files(self._graph) and not _is_partial(self._source)
        return is_whole and bool(self.by_path) and not self.is_another_project

    @property
    def likely_root(self) -> str:
        """The folder below which most of the graph's paths exist. Empty if there is none."""
        sample = set(list(self.by_path)[:: max(len(self.by_path) // _SAMPLE, 1)])
        votes = Counter(
            path[:at]
            for path in self._source.files
            for at, character in enumerate(path)
            if character == "/" and path[at + 1 :] in sample
        )
        folder = min(votes, key=lambda each: (-votes[each], each), default="")
        return folder if votes[folder] >= _MOST * len(sample) else ""

    def lookalike(self, path: str) -> str:
        """The one file without a node that has the same name, or else the same name but for its extension."""
        same_stem = self._unnamed_by_stem.get(stem(path), [])
        same_name = [other for other in same_stem[:_SAMPLE] if basename(other) == basename(path)]
        return next((found[0] for found in (same_name, same_stem) if len(found) == 1), "")

    @cached_property
    def _unnamed_by_stem(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for path in sorted(self._source.files - self.by_path.keys()):
            groups[stem(path)].append(path)
        return groups

    def _judge(self, nodes_at: dict[str, list[int]], history: CodeHistory) -> dict[str, FileClaim]:
        files, absent = {}, {}
        for path, indexes in nodes_at.items():
            kind = "directory" if path == "." else self._source.kind(path)
            files[path] = FileClaim(path, indexes, unverified(CLOSED_PATHS[kind]) if kind in CLOSED_PATHS else VERIFIED)
            if kind == "absent":
                absent[path] = [self._graph.nodes[index] for index in indexes]
        if absent:
            from graphvet.claims.absent_files import judge_absent

            for path, judgement, held, moved_to in judge_absent(absent, self._source, history):
                files[path] = FileClaim(path, nodes_at[path], judgement, held, moved_to)
        return files


def _is_partial(source: Source) -> bool:
    """Whether the graph's file name marks it as a domain graph, or as a subdomain graph beside the main one."""
    name = basename(source.graph_name or "")
    if "knowledge-graph" not in name or name == "knowledge-graph.json":
        return name == "domain-graph.json"
    return source.kind((source.graph_name or "").removesuffix(name) + "knowledge-graph.json") == "file"


def _lists_files(graph: Graph) -> bool:
    types = graph.node_types
    files = sum(types[each] for each in WHOLE_FILE_TYPES)
    return graph.kind == "codebase" and files > types["domain"] + types["flow"] + types["article"]
