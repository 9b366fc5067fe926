"""The edits that give a node another file."""

from collections.abc import Iterator

from graphvet.model.edits import Edit, RenameNode
from graphvet.model.elements import Node
from graphvet.model.graph import Graph
from graphvet.model.ids import file_of
from graphvet.model.patches import Put


def relocate(graph: Graph, index: int, old: str, new: str) -> Iterator[Edit]:
    """Changes the path wherever the node spells it: in filePath, in its id, and in a file's name."""
    node = graph.nodes[index]
    old, new = _as_written(node, old, new)
    if node.file_path:
        yield Put(graph.path("nodes", index, "filePath"), new)
    names = {old: new, old.rpartition("/")[2]: new.rpartition("/")[2]}
    if names.get(node.name, node.name) != node.name:
        yield Put(graph.path("nodes", index, "name"), names[node.name])
    if (new_id := relocated_id(node, old, new)) != node.id:
        yield RenameNode(index, new_id)


def relocated_id(node: Node, old: str, new: str) -> str:
    old, new = _as_written(node, old, new)
    spellings = [(node.file_path or old, new), (old, new)]
    if node.type in ("article", "source"):
        spellings.append((old.rpartition(".")[0], new.rpartition(".")[0]))
    padded = f":{node.id}:"
    for before, after in spellings:
        for end in ":#":
            if f":{before}{end}" in padded:
                return padded.replace(f":{before}{end}", f":{after}{end}", 1)[1:-1]
    return node.id


def _as_written(node: Node, old: str, new: str) -> tuple[str, str]:
    """A wiki's paths leave out their first folder."""
    written = file_of(node)
    folder = old.removesuffix(written) if written and old.endswith("/" + written) else ""
    return old.removeprefix(folder), new.removeprefix(folder)
