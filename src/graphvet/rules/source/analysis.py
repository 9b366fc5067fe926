"""What is known of the code as it was when the graph was made, and what has changed since."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from graphvet.claims.judges.imports import ImportJudge
from graphvet.claims.judges.symbols import SymbolJudge
from graphvet.model.code import Code, Source
from graphvet.rules.base import Context
from graphvet.rules.source.fingerprints import Fingerprints

_BASELINE_START = r'\s*\{\s*"version": 1,\s*"graphs": \{\s*"[^\n]*": \{\s*"project": "[^\n]*",\s*"findings": \{'


class Past:
    """The code at a commit that the graph may describe."""

    def __init__(self, source: Source, commit: str, code: Code) -> None:
        self._source = source
        self.commit = commit
        self.code = code
        self.symbols = SymbolJudge(code)
        self.imports = ImportJudge(code)

    @property
    def renames(self) -> Mapping[str, str]:
        return self._source.renames_since(self.commit)

    def path_of(self, path: str) -> str:
        """What one of today's files was called. Empty if it was not there."""
        return path if path in self.code.files else self._former_paths.get(path, "")

    @cached_property
    def _former_paths(self) -> dict[str, str]:
        return {new: old for old, new in self.renames.items() if old in self.code.files}


class Analysis:
    def __init__(self, context: Context) -> None:
        assert context.source is not None
        self.source = context.source
        self.recorded = context.graph.project.git_commit_hash.strip()
        # "HEAD" or a branch would resolve, but not to what was analysed.
        self.commit = self.source.resolve(self.recorded) if is_hash(self.recorded) else None
        self.fingerprints = Fingerprints(self.source)
        self._pasts: dict[str | None, Past] = {}

    def pasts(self) -> Iterator[Past]:
        """The recorded commit, then those that wrote the graph: analyses often cover work not yet committed."""
        for commit in self._commits():
            if commit and commit not in self._pasts and (code := self.source.at(commit)):
                self._pasts[commit] = Past(self.source, commit, code)
            if commit in self._pasts:
                yield self._pasts[commit]

    def moved(self, path: str) -> str:
        """Where git says that a missing file went. Empty if it does not say."""
        return next(
            (past.renames[path] for past in self.pasts() if path in past.code.files and path in past.renames), ""
        )

    @cached_property
    def changed(self) -> dict[str, str]:
        """The files in scope that are not as they were analysed: "added", "modified" or "deleted"."""
        changes = self.source.changes_since(self.commit) if self.commit else None
        if changes is None:
            found = dict.fromkeys(self.mismatched, "modified")
        else:
            found = dict.fromkeys(changes.added, "added") | dict.fromkeys(changes.modified, "modified")
            found |= dict.fromkeys(changes.deleted, "deleted")
        paths = (path for path in sorted(found) if self.counts(path) and not self.fingerprints.match(path))
        return {path: found[path] for path in paths if not self.is_baseline(path)}

    @cached_property
    def mismatched(self) -> list[str]:
        """The files that differ from their fingerprints."""
        return self.fingerprints.mismatches(self.counts)

    def counts(self, path: str) -> bool:
        """Whether a file is one that the graph should know. The graph itself and graphvet's own files are not."""
        name = path.rpartition("/")[2].lstrip(".")
        is_ours = name.startswith("graphvet") and name.endswith((".json", ".toml"))
        return not is_ours and path != self.source.graph_name and self.source.in_scope(path)

    def is_baseline(self, path: str) -> bool:
        """By its content, since a run need not be told of it."""
        if not path.endswith(".json"):
            return False
        past = None if path in self.source.files else next(self.pasts(), None)
        return re.match(_BASELINE_START, (past.code if past else self.source).text(path) or "") is not None

    def _commits(self) -> Iterator[str | None]:
        yield self.commit
        if self.commit is None:
            yield self.source.graph_commit()
            yield from self.source.graph_commits_since("")[1:][-1:]  # the last may be no more than a `fix`
        elif written := self.source.graph_commits_since(self.commit):
            yield from dict.fromkeys((written[-1], written[0]))


def is_hash(text: str) -> bool:
    return re.fullmatch(r"[0-9a-fA-F]{4,64}", text) is not None
