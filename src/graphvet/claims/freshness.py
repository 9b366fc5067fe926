"""Which files have changed since the analysis, and whether meta.json and fingerprints.json agree with the graph."""

from functools import cached_property

from graphvet.claims.fingerprints import Fingerprints
from graphvet.claims.history import is_hash
from graphvet.claims.table import Claims


class Freshness:
    def __init__(self, claims: Claims) -> None:
        self._claims = claims
        self._code, self._history = claims.code, claims.history
        self._should_know = claims.coverage.should_know
        self.fingerprints = Fingerprints(claims.code)

    @cached_property
    def changed(self) -> dict[str, str]:
        """The files in scope that are not as they were analysed: "added", "modified" or "deleted"."""
        commit = self._history.commit
        changes = self._code.changes_since(commit) if commit else None
        if changes is None:
            found = dict.fromkeys(self._mismatched, "modified")
        else:
            found = dict.fromkeys(changes.added, "added") | dict.fromkeys(changes.modified, "modified")
            found |= dict.fromkeys(changes.deleted, "deleted")
        paths = (path for path in sorted(found) if self._should_know(path) and not self.fingerprints.match(path))
        return {path: found[path] for path in paths if not self._claims.coverage.is_baseline(path)}

    @cached_property
    def outdating(self) -> dict[str, str]:
        """The changes that outdate this graph. If it shows part of the project, only the files that it names do."""
        files = self._claims.files
        if files.maps_files:
            return self.changed
        named = files.by_path.keys() | files.paths_now
        is_wiki = self._claims.graph.kind == "knowledge"
        return {path: how for path, how in self.changed.items() if path in named or (is_wiki and path.endswith(".md"))}

    @cached_property
    def to_reanalyze(self) -> list[str]:
        """The files with new content, and those of which the graph names a symbol that is not there."""
        paths = {path for path, how in self.outdating.items() if how != "deleted"}
        if paths and (base := self._history.base):
            paths -= {new for new in base.renames.values() if new in paths and not base.has_changed(new)}
        return sorted(paths | set(map(self._claims.files.path_now, self._claims.symbols.contradicted)))

    @cached_property
    def other_commits(self) -> dict[str, str]:
        """The sidecar files that name another commit than the graph does, each with that commit."""
        return {name: commit for name in ("meta.json", "fingerprints.json") if (commit := self._other_commit(name))}

    @cached_property
    def wrong_fingerprints(self) -> list[str]:
        """The files that differ from their fingerprints, though git shows them unchanged."""
        if not self._history.commit or "fingerprints.json" in self.other_commits:
            return []
        return [path for path in self._mismatched if path not in self.changed and path in self._code.files]

    @cached_property
    def _mismatched(self) -> list[str]:
        return self.fingerprints.mismatches(self._should_know)

    def _other_commit(self, name: str) -> str:
        sidecar, recorded = self._code.sidecar(name), self._history.recorded
        commit = sidecar.get("gitCommitHash") if isinstance(sidecar, dict) else None
        if not isinstance(commit, str) or not is_hash(commit) or not is_hash(recorded):
            return ""
        short, long = sorted((commit.lower(), recorded.lower()), key=len)
        return "" if long.startswith(short) or self._has_same_code(commit) else commit

    def _has_same_code(self, commit: str) -> bool:
        """Upstream's hook advances meta.json over a commit that changes nothing in scope."""
        code, graph_commit = self._code, self._history.commit
        if graph_commit is None:
            return False
        ours, theirs = code.changes_since(graph_commit), code.changes_since(commit)
        if ours is None or theirs is None:
            return False
        if any(map(self._should_know, (ours.added ^ theirs.added) | (ours.deleted ^ theirs.deleted))):
            return False
        old, other = code.at(graph_commit), code.at(commit)
        changed = filter(self._should_know, ours.modified | theirs.modified | ours.deleted)
        return bool(
            old and other and all((text := old.text(path)) is not None and text == other.text(path) for path in changed)
        )
