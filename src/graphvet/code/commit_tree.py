"""The files of a commit."""

from collections.abc import Sequence, Set
from functools import cached_property

from graphvet.code.git import Git, decode
from graphvet.code.languages.paths import ancestors, parent
from graphvet.code.tree import REASONS, TOO_LARGE, UnreadableError, stays_inside
from graphvet.model.code import PathKind

_SPECIAL_MODES: dict[str, PathKind] = {"160000": "submodule", "120000": "unsafe"}


class CommitTree:
    def __init__(self, git: Git, commit: str, listing: bytes) -> None:
        self.commit = commit
        self.ids: dict[str, str] = {}
        self._git = git
        self._special: dict[str, PathKind] = {}
        for entry in decode(listing).split("\0")[:-1]:
            details, _, path = entry.partition("\t")
            mode, _, content_id = details.split(" ")
            if mode in _SPECIAL_MODES:
                self._special[path] = _SPECIAL_MODES[mode]
            else:
                self.ids[path] = content_id

    @classmethod
    def load(cls, git: Git, commit: str) -> "CommitTree | None":
        listing = git.run("ls-tree", "-r", "-z", commit)
        return None if listing is None else cls(git, commit, listing)

    @property
    def files(self) -> Set[str]:
        return self.ids.keys()

    def kind(self, path: str) -> PathKind:
        if path in self.ids:
            return "file"
        if not stays_inside(path):
            return "unsafe"
        for place in (path, *ancestors(path)):
            if place in self._special:
                return self._special[place]
        return "directory" if path in self._directories else "absent"

    def read(self, path: str, limit: int) -> bytes:
        if path not in self.ids:
            raise UnreadableError(REASONS[self.kind(path)])
        blob = self._git.read(self.ids[path], limit)
        if blob is None:
            raise UnreadableError("content not in this clone")
        if blob.data is None:
            raise UnreadableError(TOO_LARGE)
        return blob.data

    def known_id(self, path: str) -> str | None:
        return self.ids.get(path)

    def stamp(self, path: str) -> str | None:
        return self.ids.get(path)

    def content_ids(self, path: str, like: str, limit: int) -> Sequence[str]:
        return (self.ids[path],) if path in self.ids else ()

    @cached_property
    def _directories(self) -> set[str]:
        holders = {parent(path) for path in (*self.ids, *self._special)}
        return holders.union(*map(ancestors, holders))
