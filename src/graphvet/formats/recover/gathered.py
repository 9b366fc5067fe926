"""The elements of one collection, as they were found in the document."""

from typing import Any

from msgspec import Struct, field

from graphvet.model.patches import END, Move, Patch, Path, Put


class Stray(Struct):
    """An element outside its collection's array, with the fields that its place implies."""

    path: Path
    raw: Any


class Gathered(Struct):
    home: Path | None = None
    items: list[Any] = field(default_factory=list)  # the array at `home`
    strays: list[Stray] = field(default_factory=list)
    holders: set[int] = field(default_factory=set)  # the items that only hold strays

    def adopt(self, home: Path, path: Path, raw: Any, implied: dict[str, Any]) -> list[Patch]:
        """Take in a stray. The patches write out what its place implies, and move it home."""
        self.strays.append(Stray(path, raw | implied))
        return [*(Put((*path, key), value) for key, value in implied.items()), Move(path, (*home, END))]


def is_objects(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)
