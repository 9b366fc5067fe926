"""Which code of an earlier commit still exists, and where, by git's renames and by comparing text."""

import re
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from judges.checkout import Checkout
from judges.ctags import without_comments
from judges.graph import Node

_WITH_ITS_NAME = 0.6  # how alike code in another file must be to be the same code
_WITH_ANOTHER_NAME = 0.9
_LEAST_WORDS = 20


class Body(NamedTuple):
    path: str
    name: str
    start: int
    end: int
    tokens: tuple[str, ...]  # without comments and its own name

    @property
    def words(self) -> list[str]:
        return [token for token in self.tokens if token[0].isalnum() or token[0] == "_"]

    def likeness(self, other: "Body", least: float = 0) -> float:
        mine, theirs = self.words, other.words
        if 2 * min(len(mine), len(theirs)) < least * (len(mine) + len(theirs)):
            return 0
        matcher = SequenceMatcher(None, mine, theirs, autojunk=len(mine) > 2000)
        return matcher.ratio() if matcher.quick_ratio() >= least else 0


class Version:
    """The functions and classes in some files of a checkout."""

    def __init__(self, checkout: Checkout, paths: set[str]) -> None:
        self.checkout = checkout
        checkout.in_scope &= paths
        self.bodies = {path: list(self._bodies(path)) for path in checkout.facts}

    def body_of(self, node: Node) -> Body | None:
        """The definition with the node's name, and at its lines if there are several."""
        name = re.split(r"[.:#]", node.name.partition("(")[0])[-1]
        found = [body for body in self.bodies.get(node.path, ()) if body.name.lstrip("#") == name]
        if len(found) > 1 and node.lines:
            found = [body for body in found if abs(body.end - node.lines[1]) <= 1 and node.lines[0] <= body.start + 1]
        return found[0] if len(found) == 1 else None

    def _bodies(self, path: str):
        text = self.checkout.text(path) or ""
        lines = without_comments(path, text).split("\n")
        for each in dict.fromkeys(self.checkout.facts[path].definitions):
            if each.is_symbol and each.end:
                tokens = re.findall(r"\w+|\S", "\n".join(lines[each.start - 1 : each.end]))
                yield Body(path, each.name, each.start, each.end, tuple(word for word in tokens if word != each.name))


class Lineage:
    def __init__(self, then: Checkout, now: Checkout, commit: str) -> None:
        self.touched = set(now.git("diff", "--name-only", "--no-renames", "-z", commit, "HEAD", may_fail=True))
        fields = now.git("diff", "--name-status", "-M", "-l0", "--diff-filter=R", "-z", commit, "HEAD", may_fail=True)
        self._renames = dict(zip(fields[1::3], fields[2::3], strict=True))
        self.then, self.now = Version(then, self.touched), Version(now, self.touched)

    def file_now(self, path: str) -> str | None:
        return path if path in self.now.checkout.files else self._renames.get(path)

    def body_now(self, old: Body) -> Body | None:
        """None if it is gone, or if this judge cannot tell which of several it is."""
        namesakes = [new for new in self.now.bodies.get(self.file_now(old.path), ()) if new.name == old.name]
        if len(namesakes) == sum(each.name == old.name for each in self.then.bodies[old.path]) == 1:
            return namesakes[0]
        if namesakes:
            return _clearly_likest(old, namesakes, _WITH_ANOTHER_NAME)
        found = _clearly_likest(old, [new for new in self.arrivals if new.name == old.name], _WITH_ITS_NAME)
        if found or len(old.words) < _LEAST_WORDS:
            return found
        return _clearly_likest(old, self.arrivals, _WITH_ANOTHER_NAME)

    @cached_property
    def arrivals(self) -> list[Body]:
        known = {(self.file_now(old.path), old.name) for bodies in self.then.bodies.values() for old in bodies}
        return [new for bodies in self.now.bodies.values() for new in bodies if (new.path, new.name) not in known]


def _clearly_likest(old: Body, others: list[Body], least: float) -> Body | None:
    alike = [new for new in others if old.likeness(new, least) >= least]
    same = [new for new in alike if new.tokens == old.tokens]
    return next((found[0] for found in (same, alike) if len(found) == 1), None)
