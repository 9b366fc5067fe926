"""What a node becomes when its file moves."""

from collections.abc import Iterator
from posixpath import basename

from msgspec.structs import replace

from graphvet.model.edits import Edit, RenameNode, SetField
from graphvet.model.elements import Node
from graphvet.model.ids import file_of


def moved_node(node: Node, old: str, new: str) -> Node:
    """The node with the new path wherever it spells the old: in its filePath, its id, and a file's name."""
    written = file_of(node)
    if written and old.endswith(f"/{written}"):  # a wiki's paths leave out their first folder
        old, new = written, new.removeprefix(old.removesuffix(written))
    name = {old: new, basename(old): basename(new)}.get(node.name, node.name)
    return replace(node, id=_moved_id(node, old, new), name=name, file_path=node.file_path and new)


def moving_edits(index: int, node: Node, moved: Node) -> Iterator[Edit]:
    """The edits that turn the node at this index into the moved one."""
    for field in ("file_path", "name"):
        if getattr(moved, field) != getattr(node, field):
            yield SetField("nodes", index, field, getattr(moved, field))
    if moved.id != node.id:
        yield RenameNode(index, moved.id)


def _moved_id(node: Node, old: str, new: str) -> str:
    spellings = [(node.file_path or old, new), (old, new)]
    if node.type in ("article", "source"):  # their ids have no extension
        spellings.append((old.rpartition(".")[0], new.rpartition(".")[0]))
    padded = f":{node.id}:"
    for before, after in spellings:
        for end in ":#":
            if f":{before}{end}" in padded:
                return padded.replace(f":{before}{end}", f":{after}{end}", 1)[1:-1]
    return node.id
