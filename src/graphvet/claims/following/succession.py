"""What each file and definition of an earlier commit is today. This knows nothing of the graph."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from graphvet.claims.following.fate import Spot
from graphvet.claims.following.in_file import definition_at, pair_by_name
from graphvet.claims.history import EarlierCode
from graphvet.compare.pairing import grouped
from graphvet.model.code import Changes, Code, Source

_MOST = 0.6  # of a file's lines of definitions
_SOME = 0.2


class Succession:
    def __init__(self, earlier: EarlierCode, now: Source) -> None:
        self.earlier = earlier
        self._before, self._now = earlier.code, now
        self._pairs: dict[str, dict[Spot, Spot]] = {}
        self._origins: dict[str, dict[Spot, Spot]] = {}

    def path_now(self, path: str) -> str:
        """Where git says that an earlier file is. Empty if it is gone."""
        return path if path in self._now.files else self.earlier.renames.get(path, "")

    def is_untouched(self, path: str, path_now: str) -> bool:
        """Whether an earlier file has the content of one of today's."""
        if path == path_now:
            return path not in self._changes.modified
        return self._before.content_id(path) == self._now.content_id(path_now)

    def stayed(self, old: Spot) -> Spot | None:
        """The definition, if its file still has it under the same name and owner."""
        path = self.path_now(old.path)
        if path and self.is_untouched(old.path, path):
            return Spot.of(path, definition_at(old))
        return self._pairs_in(old.path).get(old)

    def went_to(self, old: Spot) -> Sequence[Spot]:
        """Where a definition that has not stayed is. With more than one answer, even one twice, none is certain."""
        return self._moves.get(old, ())

    def came_from(self, new: Spot) -> Sequence[Spot]:
        """What one of today's definitions was. Several copies may have become one."""
        path = self.earlier.path_of(new.path)
        if path and self.is_untouched(path, new.path):
            return [Spot.of(path, definition_at(new))]
        if path and path not in self._origins:
            self._origins[path] = {now: old for old, now in self._pairs_in(path).items()}
        if old := self._origins.get(path, {}).get(new):
            return [old]
        return self._moves_by_arrival.get((new,), ())

    def heirs(self, path: str) -> tuple[list[str], bool]:
        """The new files that have a deleted file's definitions, and whether one of them simply is that file."""
        spots = _outermost(self._before, path)
        shares = Counter[str]()
        for old in spots:
            if len(places := self.went_to(old)) == 1 and not self.earlier.path_of(places[0].path):
                shares[places[0].path] += _length(old)
        whole = sum(map(_length, spots))
        heirs = [heir for heir, lines in shares.most_common() if lines >= _SOME * whole]
        if len(heirs) != 1 or shares[heirs[0]] < _MOST * whole:
            return heirs, False
        own = _outermost(self._now, heirs[0])
        inherited = (new for new in own if any(old.path == path for old in self.came_from(new)))
        return heirs, sum(map(_length, inherited)) >= _MOST * sum(map(_length, own))

    @cached_property
    def _changes(self) -> Changes:
        return self._now.changes_since(self.earlier.commit) or Changes()

    def _pairs_in(self, path: str) -> dict[Spot, Spot]:
        if path not in self._pairs:
            now = self.path_now(path)
            old, new = (_spots(self._before, path), _spots(self._now, now)) if now else ((), ())
            self._pairs[path] = dict(pair_by_name(old, new, self._distance))
        return self._pairs[path]

    @cached_property
    def _moves(self) -> dict[Spot, tuple[Spot, ...]]:
        from graphvet.claims.following.elsewhere import Search

        changes, in_scope = self._changes, self._now.in_scope
        old_paths = sorted(path for path in changes.modified | changes.deleted if in_scope(path))
        self._before.prepare(old_paths)
        new_paths = sorted(filter(in_scope, changes.modified | changes.added))
        self._now.prepare(new_paths)
        pairs = {old: new for path in old_paths for old, new in self._pairs_in(path).items()}
        departed = [spot for path in old_paths for spot in _movable(self._before, path) if spot not in pairs]
        taken = set(pairs.values())
        arrived = [spot for path in new_paths for spot in _movable(self._now, path) if spot not in taken]
        paths_now = {path: self.path_now(path) for path in old_paths}
        return Search((self._before, self._now), departed, arrived, paths_now, self._distance).found

    @cached_property
    def _moves_by_arrival(self) -> dict[tuple[Spot, ...], list[Spot]]:
        return grouped(self._moves, self._moves.__getitem__)

    def _distance(self, old: Spot, new: Spot) -> float:
        before, now = self._before.sketch(old.path, old.definition), self._now.sketch(new.path, new.definition)
        return before.sample.distance(now.sample) if before and now else 1


def _spots(code: Code, path: str) -> list[Spot]:
    facts = code.facts(path)
    return [Spot.of(path, definition) for definition in facts.definitions] if facts else []


def _movable(code: Code, path: str) -> list[Spot]:
    """A local or a field is too common to be looked for elsewhere, unless it is as long as a function."""
    spots = _spots(code, path)
    return [spot for spot in spots if definition_at(spot).kind not in ("local", "field") or _length(spot) > 2]


def _outermost(code: Code, path: str) -> list[Spot]:
    found: list[Spot] = []
    for spot in sorted(_movable(code, path), key=lambda each: (each.lines[0], -each.lines[1])):
        if definition_at(spot).kind != "namespace" and (not found or spot.lines[1] > found[-1].lines[1]):
            found.append(spot)
    return found


def _length(spot: Spot) -> int:
    return spot.lines[1] - spot.lines[0] + 1
