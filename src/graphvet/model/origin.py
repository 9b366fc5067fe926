"""How the document differs from the typed graph that was recovered from it."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from graphvet.model.patches import Patch, Path

Collection = Literal["nodes", "edges", "layers", "tour"]
Part = Collection | Literal["root", "project"]
DeviationKind = Literal["reversed", "shape", "missing", "unknown", "noncanonical", "invalid"]


class Origin(Struct, gc=False):
    """Where an element lies in the document, and how it is written there."""

    part: Part
    index: int  # in the typed graph; -1 for what could not become an element
    path: Path
    raw: Any
    keys: Mapping[str, Path]  # the fields that lie under another key, relative to `path`


class Deviation(Struct, gc=False):
    """One value that is not as the format wants it. Paths are relative to the element's origin.

    Elements that deviate alike share one of these.
    """

    kind: DeviationKind
    at: Path  # what to point at: the value, or what should hold it
    problem: str  # completes a sentence that starts with the element: "has no 'weight'"
    patches: tuple[Patch, ...] = ()  # what makes the document say what the typed graph says
    swaps_ends: bool = False
    discards: bool = False  # nothing can be made of the element: only removing it helps
