"""All that a graph claims, each with its verdict. Every answer is worked out on first use and kept.

Start-up is most of a usual run, so each part is imported only when it is asked for.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from graphvet.claims.references import References
from graphvet.claims.summaries import Template, generic_summaries, templated_summaries
from graphvet.model.graph import Graph

if TYPE_CHECKING:
    from graphvet.claims.layer_choice import LayerChooser
    from graphvet.model.code import Source

T = TypeVar("T")


class Claims:
    """One graph at one moment. `fix` makes a new one for each pass, with the same `source`."""

    def __init__(
        self, graph: Graph, source: Source | None = None, previous: Graph | None = None, root: str | None = None
    ) -> None:
        self.graph = graph
        self.source = source
        self.previous = previous
        self.root = root  # the project's absolute path, if it is known
        # TEMPORARY, with `shared`: the source and history rules still use these.
        self.fill_lines = self.fixing = self.guessing = False
        self.lost_files: set[str] = set()
        self.lost_imports: list[tuple[str, str]] = []
        self._shared: dict[Callable[[Claims], Any], Any] = {}

    def shared(self, compute: Callable[[Claims], T]) -> T:
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        result: T = self._shared[compute]
        return result

    @cached_property
    def references(self) -> References:
        return References(self.graph)

    @cached_property
    def generic_summaries(self) -> Mapping[int, str]:
        return generic_summaries(self.graph)

    @cached_property
    def templated_summaries(self) -> Mapping[int, Template]:
        return templated_summaries(self.graph)

    @cached_property
    def layer_chooser(self) -> LayerChooser:
        """Needs a graph that has layers."""
        from graphvet.claims.layer_choice import LayerChooser

        return LayerChooser(self.graph)
