"""A file-level node is in no layer."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from graphvet.model.edits import END, Put, unsafe
from graphvet.model.elements import Layer, Node
from graphvet.model.finding import Finding
from graphvet.model.graph import Graph
from graphvet.model.ids import file_of
from graphvet.model.vocabulary import FILE_LEVEL_TYPES
from graphvet.rules.base import UNSAFE_UNPLANNED, Context, Rule, directory_cause
from graphvet.rules.integrity.references import layered_ids, meant_by


def check(context: Context) -> Iterator[Finding]:
    graph = context.graph
    if not graph.layers:
        return
    listed = context.shared(layered_ids)
    unlayered = {node.id: None for node in graph.nodes if node.type in FILE_LEVEL_TYPES and node.id not in listed}
    if not unlayered:
        return
    meant = meant_by(context, listed)
    chooser = _LayerChooser(graph) if context.guessing else None
    for node_id in unlayered:
        if node_id in meant:
            continue
        index = graph.node_index[node_id]
        node = graph.nodes[index]
        fix = UNSAFE_UNPLANNED
        if chooser:
            fix = unsafe(Put((*graph.path("layers", chooser.layer_for(node), "nodeIds"), END), node_id))
        message = f"{graph.label('nodes', index)} is in no layer"
        yield RULE.finding(message, graph.path("nodes", index), node_id, fix, directory_cause(node))


def _names_of(layer: Layer) -> tuple[str, ...]:
    return layer.id.lower(), layer.id.lower().removeprefix("layer:"), layer.name.lower()


class _LayerChooser:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._layer_of = {node_id: index for index, _, node_id in graph.members("layers")}
        self._by_directory: dict[str, Counter[int]] = defaultdict(Counter)
        self._by_file: dict[str, int] = {}
        self._by_name = {name: index for index, layer in enumerate(graph.layers) for name in _names_of(layer)}
        self._largest = max(range(len(graph.layers)), key=lambda index: len(graph.layers[index].node_ids))
        for node_id, index in self._layer_of.items():
            if (node := graph.node(node_id)) and (path := file_of(node)):
                self._by_file[path] = index
                self._by_directory[path.rpartition("/")[0]][index] += 1

    def layer_for(self, node: Node) -> int:
        """The layer that it names, else that of its file, its directory, or the nodes that it is joined to."""
        stated = self._graph.raw("nodes", self._graph.node_index[node.id]).get("layer")
        if isinstance(stated, str) and stated.lower() in self._by_name:
            return self._by_name[stated.lower()]
        path = file_of(node)
        if path in self._by_file:
            return self._by_file[path]
        votes = self._by_directory.get(path.rpartition("/")[0]) if path else None
        if not votes:
            edges = [self._graph.edges[index] for index in self._graph.edges_at.get(node.id, ())]
            ends = [end for edge in edges for end in (edge.source, edge.target)]
            votes = Counter(self._layer_of[end] for end in ends if end in self._layer_of)
        while not votes and path:
            path = path.rpartition("/")[0]
            votes = self._by_directory.get(path)
        return votes.most_common(1)[0][0] if votes else self._largest


RULE = Rule(
    name="unlayered-node",
    family="integrity",
    severity="error",
    summary="A file-level node is in no layer",
    explanation="""\
Every file, config, document, service, pipeline, table, schema, resource and endpoint belongs in exactly one
layer; the dashboard's overview reaches it no other way. A graph with no layers at all gets `no-layers` instead.""",
    check=check,
    unsafe_fix="Puts it in the layer of its neighbours: the files beside it, else the nodes that it has edges with.",
)
