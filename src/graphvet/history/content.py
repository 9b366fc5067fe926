"""All that an element says, in the format's own words whatever its dialect."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from graphvet.model.edits import Path, Put
from graphvet.model.elements import META_TYPES
from graphvet.model.graph import Graph
from graphvet.model.origin import Collection


class Contents:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def of(self, part: Collection, index: int) -> dict[str, Any]:
        """The element as `fix` would leave it: canonical, with its unknown keys."""
        fields = self.graph.canonical(part, index)
        for key in fields.keys() & META_TYPES.keys():
            if isinstance(written := self.graph.raw(part, index).get(key), dict):
                known = META_TYPES[key].__struct_encode_fields__
                fields[key] |= {inner: value for inner, value in written.items() if inner not in known}
        return fields | self.extras(part, index)

    def extras(self, part: Collection, index: int) -> dict[str, Any]:
        return self.graph.extras(part, index) | self._originals.get((part, index), {})

    @cached_property
    def _originals(self) -> dict[tuple[str, int], dict[str, Any]]:
        """The values that the canonical form replaces and that cannot be recomputed, such as `originalType`."""
        kept: dict[tuple[str, int], dict[str, Any]] = defaultdict(dict)
        for deviations in self.graph.deviations.values():
            for origin, deviation in deviations:
                for patch in deviation.patches:
                    if isinstance(patch, Put) and patch.keep:
                        kept[origin.part, origin.index][patch.keep] = _at(origin.raw, deviation.at)
        return kept


def _at(value: Any, path: Path) -> Any:
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
    return value
