"""Fixes as data. Every path refers to the document as it was when the finding was made."""

from typing import Literal

from msgspec import Struct

Path = tuple[str | int, ...]
Safety = Literal["safe", "unsafe"]

END = -1  # as the last step of a path: after the last item of an array, which is created if it is absent


class Put(Struct, gc=False):
    """Set a value. With `keep`, the value that was there stays on the same object, under that key."""

    path: Path
    value: object
    keep: str = ""


class Drop(Struct, gc=False):
    path: Path


class Move(Struct, gc=False):
    """Move a value with its spelling. Within one object this renames the key in place."""

    path: Path
    to: Path


class RenameNode(Struct, gc=False):
    """Give `graph.nodes[index]` another id, in every reference too."""

    index: int
    new_id: str
    keeps_original: bool = False  # the old id stays under `originalId`


class RemoveNode(Struct, gc=False):
    """Remove `graph.nodes[index]` with its edges and its places in layers and the tour."""

    index: int


class Recode(Struct, gc=False):
    """Save the text as plain UTF-8."""


Patch = Put | Drop | Move
Edit = Patch | RenameNode | RemoveNode | Recode


class Fix(Struct, gc=False):
    """Edits that apply together or not at all. Findings may share one Fix, which then applies once."""

    safety: Safety
    edits: tuple[Edit, ...]


def safe(*edits: Edit) -> Fix:
    return Fix("safe", edits)


def unsafe(*edits: Edit) -> Fix:
    return Fix("unsafe", edits)


def original_key(field: str) -> str:
    """Where a replaced value stays: `type` under `originalType`."""
    return f"original{field[:1].upper()}{field[1:]}"


def pointer(path: Path) -> str:
    """The path as a JSON Pointer (RFC 6901)."""
    return "".join(f"/{str(step).replace('~', '~0').replace('/', '~1')}" for step in path)
