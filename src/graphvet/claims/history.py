"""The code as it was when the graph was made."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from graphvet.claims.judges.edges import EdgeJudge
from graphvet.claims.judges.imports import ImportJudge
from graphvet.claims.judges.symbols import SymbolJudge
from graphvet.model.code import Code, Source
from graphvet.model.graph import Graph


class EarlierCode:
    """The code at a commit that the graph may describe."""

    def __init__(self, source: Source, commit: str, code: Code) -> None:
        self._source = source
        self.commit = commit
        self.code = code
        self.symbol_judge = SymbolJudge(code)
        self.import_judge = ImportJudge(code)
        self.edge_judge = EdgeJudge(self.symbol_judge, self.import_judge, source.in_scope)
        self._has_changed: dict[str, bool] = {}

    @property
    def renames(self) -> Mapping[str, str]:
        return self._source.renames_since(self.commit)

    def path_of(self, path: str) -> str:
        """What one of today's files was called. Empty if it was not there."""
        return path if path in self.code.files else self._former_paths.get(path, "")

    def has_changed(self, path: str) -> bool:
        """Whether one of today's files is new or has other content. Moving a file does not change it."""
        changes = self._source.changes_since(self.commit)
        if changes is None or path not in changes.added:
            return changes is not None and path in changes.modified
        if path not in self._has_changed:
            text = self._source.text(path)
            self._has_changed[path] = text is None or text != self.code.text(self.path_of(path))
        return self._has_changed[path]

    @cached_property
    def _former_paths(self) -> dict[str, str]:
        return {new: old for old, new in self.renames.items() if old in self.code.files}


class CodeHistory:
    def __init__(self, graph: Graph, source: Source) -> None:
        self._source = source
        self.recorded = graph.project.git_commit_hash.strip()
        # "HEAD" or a branch would resolve, but not to what was analysed.
        self.commit = source.resolve(self.recorded) if is_hash(self.recorded) else None
        self._earlier: dict[str, EarlierCode] = {}

    def earlier(self) -> Iterator[EarlierCode]:
        """The recorded commit, then those that wrote the graph, since analyses often cover uncommitted work."""
        for commit in filter(None, self._commits()):
            if commit not in self._earlier and (code := self._source.at(commit)):
                self._earlier[commit] = EarlierCode(self._source, commit, code)
            if commit in self._earlier:
                yield self._earlier[commit]

    @cached_property
    def named_commit(self) -> str | None:
        """The recorded commit, or failing that the one that fingerprints.json names."""
        sidecar = None if self.commit else self._source.sidecar("fingerprints.json")
        named = sidecar.get("gitCommitHash") if isinstance(sidecar, dict) else None
        return self._source.resolve(named) if isinstance(named, str) and is_hash(named) else self.commit

    @cached_property
    def base(self) -> EarlierCode | None:
        """The code that the graph most likely describes."""
        return next(self.earlier(), None)

    def earlier_with(self, *paths: str) -> Iterator[tuple[EarlierCode, list[str]]]:
        """The earlier states that had all of these files, each with the files' paths at the time."""
        for earlier in self.earlier():
            paths_then = [earlier.path_of(path) for path in paths]
            if all(paths_then):
                yield earlier, paths_then

    def prepare(self, paths: Iterable[str]) -> None:
        """Parses the earlier versions of today's files in one go. Only an optimisation."""
        if (wanted := set(paths)) and self.base:
            self.base.code.prepare(filter(None, map(self.base.path_of, wanted)))

    def renamed_to(self, path: str) -> str:
        """Where git says that a missing file went. Empty if it does not say."""
        renames = (each.renames for each in self.earlier() if path in each.code.files)
        return next((each[path] for each in renames if path in each), "")

    def _commits(self) -> Iterator[str | None]:
        yield self.named_commit
        if self.commit is None:
            yield self._source.graph_commit()
            yield from self._source.graph_commits_since("")[1:][-1:]  # the latest may only have saved a `fix`
        elif written := self._source.graph_commits_since(self.commit):
            yield from dict.fromkeys((written[-1], written[0]))


def is_hash(text: str) -> bool:
    return re.fullmatch(r"[0-9a-fA-F]{4,64}", text) is not None
