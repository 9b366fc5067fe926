"""Where the two graphs' files are today, and which have changed since the previous analysis."""

from functools import cached_property

from graphvet.model.graph import Graph
from graphvet.model.ids import file_of
from graphvet.rules.base import Context
from graphvet.rules.source.analysis import Analysis, Past
from graphvet.rules.source.locations import Locations
from graphvet.rules.source.survey import Survey


class Files:
    def __init__(self, context: Context, previous: Graph) -> None:
        then = Context(previous, source=context.source, root=context.root)
        self._graphs = (previous, context.graph)
        self._analysis = then.shared(Analysis)
        self._changed: dict[str, bool] = {}
        self.source = self._analysis.source
        self.survey = context.shared(Survey)
        self.old, self.new = then.shared(Locations), context.shared(Locations)
        for place in self.old.places.values():
            if place.moved_to and self._stood_together(place.path, place.moved_to):
                place.moved_to = ""  # deleting one of two copies moves nothing

    @cached_property
    def moves(self) -> dict[str, str]:
        """From a path as either graph writes it to today's, where they differ."""
        return {
            written: place.now
            for graph, locations in zip(self._graphs, (self.old, self.new), strict=True)
            for node, place in zip(graph.nodes, locations.of_node, strict=True)
            if place and place.now and (written := file_of(node)) and written != place.now
        }

    @cached_property
    def past(self) -> Past | None:
        return next(self._analysis.pasts(), None)

    @property
    def is_dated(self) -> bool:
        """Whether git has the commit of the previous analysis. If not, `has_changed` sees only the latest changes."""
        return self._analysis.commit is not None

    def has_changed(self, path: str) -> bool:
        """Moving a file does not change it."""
        if path not in self._changed:
            self._changed[path] = self._differs(path)
        return self._changed[path]

    def changed_alone(self, path: str, other: str) -> bool:
        """Whether `path` changed, and `other` did not, since a commit that the previous graph may describe."""
        changes = (self.source.changes_since(past.commit) for past in self._analysis.pasts())
        return any(
            each and path in each.modified and other not in each.modified and other not in each.added
            for each in changes
        )

    def is_wanted(self, path: str) -> bool:
        """Whether an analysis would look at this file or directory."""
        return path == "." or (self.source.in_scope(path) and (path in self.source.files or self.is_directory(path)))

    def is_directory(self, path: str) -> bool:
        return path == "." or self.source.kind(path) == "directory"

    def _stood_together(self, *paths: str) -> bool:
        states = (*(past.code for past in self._analysis.pasts()), self.source.at(self.source.commit or "HEAD"))
        return any(code and all(path in code.files for path in paths) for code in states)

    def _differs(self, path: str) -> bool:
        past = self.past
        changes = self.source.changes_since(past.commit) if past else None
        if past is None or changes is None or path not in changes.added:
            return changes is not None and path in changes.modified
        text = self.source.text(path)
        return text is None or text != past.code.text(past.path_of(path))
