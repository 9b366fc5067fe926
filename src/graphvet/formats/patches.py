"""From edits of the graph to patches of the document."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from graphvet.model.edits import Drop, Fix, Move, Patch, Path, Put, RemoveNode, RenameNode
from graphvet.model.graph import Graph


class Expander:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def patches(self, fix: Fix) -> Iterator[Patch]:
        for edit in fix.edits:
            if isinstance(edit, Put | Drop | Move):
                yield edit
            elif isinstance(edit, RenameNode):
                yield from self._rename(edit)
            elif isinstance(edit, RemoveNode):
                yield from self._remove(edit.index)

    @cached_property
    def _memberships(self) -> dict[str, list[Path]]:
        graph = self._graph
        paths = defaultdict(list)
        for part in ("layers", "tour"):
            for index, position, node_id in graph.members(part):
                paths[node_id].append(graph.member_path(part, index, position))
        return paths

    @cached_property
    def _backlinks(self) -> dict[str, list[Path]]:
        paths = defaultdict(list)
        for index, node in enumerate(self._graph.nodes):
            for position, node_id in enumerate((node.knowledge_meta and node.knowledge_meta.backlinks) or ()):
                paths[node_id].append((*self._graph.path("nodes", index, "knowledgeMeta"), "backlinks", position))
        return paths

    def _referred_id(self, index: int) -> str | None:
        """Of nodes that share an id, references mean the first."""
        node_id = self._graph.nodes[index].id
        return node_id if self._graph.node_index[node_id] == index else None

    def _rename(self, rename: RenameNode) -> Iterator[Patch]:
        graph, new_id = self._graph, rename.new_id
        yield Put(graph.path("nodes", rename.index, "id"), new_id, "originalId" if rename.keeps_original else "")
        if (old_id := self._referred_id(rename.index)) is None:
            return
        for index in graph.edges_at.get(old_id, ()):
            edge = graph.edges[index]
            for end, node_id in (("source", edge.source), ("target", edge.target)):
                if node_id == old_id:
                    yield Put(graph.path("edges", index, end), new_id)
        for path in (*self._memberships.get(old_id, ()), *self._backlinks.get(old_id, ())):
            yield Put(path, new_id)

    def _remove(self, index: int) -> Iterator[Patch]:
        graph = self._graph
        yield Drop(graph.path("nodes", index))
        if (node_id := self._referred_id(index)) is not None:
            yield from (Drop(graph.path("edges", edge)) for edge in graph.edges_at.get(node_id, ()))
            yield from map(Drop, self._memberships.get(node_id, ()))
