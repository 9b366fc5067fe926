"""Finding the definitions that left their place among those that have appeared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from graphvet.claims.following.fate import Spot
from graphvet.claims.following.in_file import Distance, definition_at, pair_namesakes
from graphvet.compare.pairing import grouped
from graphvet.model.code import Code
from graphvet.model.sketch import Sample

# The greatest share of its tokens that code may have lost, and still be known again.
_WITH_ITS_NAME = 0.5
_RENAMED_IN_ITS_FILE = 0.3
_RENAMED_AND_MOVED = 0.2
_MARGIN = 0.1  # by which the best match must beat the next
# Under another name, less code than this may be the same by chance.
_LEAST_TOKENS_SAME = 6
_LEAST_TOKENS_ALIKE = 20
_NO_SAMPLE = Sample(0, "")


class Search:
    """Tries the surest kind of evidence first. What one step settles, the later ones no longer see."""

    def __init__(
        self,
        codes: tuple[Code, Code],
        departed: Sequence[Spot],
        arrived: Sequence[Spot],
        paths_now: dict[str, str],
        distance: Distance,
    ) -> None:
        """`paths_now` has today's path of each earlier file that lives on."""
        self._before, self._now = codes
        self._departed, self._arrived = dict.fromkeys(departed), dict.fromkeys(arrived)
        self._members_before, self._members_now = grouped(departed, _holder), grouped(arrived, _holder)
        self._paths_now, self._distance = paths_now, distance
        self._found: dict[Spot, tuple[Spot, ...]] = {}

    @cached_property
    def found(self) -> dict[Spot, tuple[Spot, ...]]:
        """For each departed definition that was found: where it is, or the several places that it may be."""
        for step in (self._with_its_name, self._with_its_code, self._with_like_code):
            for wants_owners in (True, False):  # a class leads its members, which may be too small to find alone
                wanted = [spot for spot in self._departed if self._has_members(spot) == wants_owners]
                if wanted and self._arrived:
                    self._settle(list(step(wanted)))
        return self._found

    def _with_its_name(self, wanted: Sequence[Spot]) -> Iterator[tuple[Spot, Spot, float]]:
        namesakes = grouped(self._arrived, lambda spot: definition_at(spot).name)
        for old in wanted:
            for new in namesakes.get(definition_at(old).name, ()):
                if self._may_be(old, new) and self._is_told_by_name(old, new):
                    is_same = definition_at(old).digest == definition_at(new).digest != 0
                    distance = 0 if is_same else self._distance(old, new)
                    if distance <= _WITH_ITS_NAME:
                        yield old, new, distance

    def _is_told_by_name(self, old: Spot, new: Spot) -> bool:
        """Many classes have a small method of one name, so such a one moves only with its class."""
        is_in_other_class = definition_at(old).owner != definition_at(new).owner and definition_at(old).owner
        return not is_in_other_class or _sample(self._before, old).size >= _LEAST_TOKENS_ALIKE

    def _with_its_code(self, wanted: Sequence[Spot]) -> Iterator[tuple[Spot, Spot, float]]:
        twins = grouped(self._arrived, lambda spot: definition_at(spot).digest)
        for old in wanted:
            for new in twins.get(definition_at(old).digest or -1, ()):
                least = _LEAST_TOKENS_SAME if self._is_in_its_file(old, new) else _LEAST_TOKENS_ALIKE
                if self._may_be(old, new) and _sample(self._before, old).size >= least:
                    yield old, new, 0

    def _with_like_code(self, wanted: Sequence[Spot]) -> Iterator[tuple[Spot, Spot, float]]:
        samples = {old: _sample(self._before, old) for old in wanted}
        index = defaultdict(list)
        for old, sample in samples.items():
            for band in sample.bands() if sample.size >= _LEAST_TOKENS_ALIKE else ():
                index[band].append(old)
        for new in self._arrived if index else ():
            sample = _sample(self._now, new)
            for old in dict.fromkeys(old for band in sample.bands() for old in index.get(band, ())):
                limit = _RENAMED_IN_ITS_FILE if self._is_in_its_file(old, new) else _RENAMED_AND_MOVED
                if self._may_be(old, new) and (distance := samples[old].distance(sample)) <= limit:
                    yield old, new, distance

    def _settle(self, matches: list[tuple[Spot, Spot, float]]) -> None:
        """Each side keeps its best matches. Copies of one name may all become one definition; others compete."""
        scored = [(old, new, distance - self._nearness(old, new)) for old, new, distance in matches]
        best_for_new = {new: min(each[2] for each in rivals) for new, rivals in grouped(scored, lambda m: m[1]).items()}
        kept: list[tuple[Spot, Spot]] = []
        for old, options in grouped(scored, lambda match: match[0]).items():
            options = [each for each in options if _is_copy(old, each[1]) or each[2] < best_for_new[each[1]] + _MARGIN]
            best = min((score for _, _, score in options), default=0)
            kept += [(old, new) for _, new, score in options if score < best + _MARGIN]
        claimants = grouped(kept, lambda pair: pair[1])
        for old, pairs in grouped(kept, lambda pair: pair[0]).items():
            places = tuple(new for _, new in pairs)
            rivals = [rival for rival, _ in claimants[places[0]]]
            if len(places) == 1 and (len(rivals) == 1 or all(_is_copy(rival, places[0]) for rival in rivals)):
                self._take(old, places[0])
            elif old in self._departed:
                del self._departed[old]
                self._found[old] = places * 2 if len(places) == 1 else places

    def _take(self, old: Spot, new: Spot) -> None:
        if old not in self._departed:
            return
        del self._departed[old]
        self._arrived.pop(new, None)
        self._found[old] = (new,)
        before, now = definition_at(old), definition_at(new)
        members = [each for each in self._members_now.get((new.path, now.name), ()) if each in self._arrived]
        namesakes = grouped(members, lambda spot: definition_at(spot).name)
        left = [each for each in self._members_before.get((old.path, before.name), ()) if each in self._departed]
        for name, spots in grouped(left, lambda spot: definition_at(spot).name).items():
            # A constructor may have the name of its class.
            for pair in pair_namesakes(
                spots, namesakes.get(now.name if name == before.name else name, ()), self._distance
            ):
                self._take(*pair)

    def _has_members(self, spot: Spot) -> bool:
        return (spot.path, definition_at(spot).name) in self._members_before

    def _nearness(self, old: Spot, new: Spot) -> float:
        """Of two that are as alike, the one in the same file wins, and then the one in the same class."""
        has_same_owner = definition_at(old).owner == definition_at(new).owner
        return 1.01 * _MARGIN * (self._is_in_its_file(old, new) + has_same_owner)

    def _is_in_its_file(self, old: Spot, new: Spot) -> bool:
        return self._paths_now.get(old.path) == new.path

    def _may_be(self, old: Spot, new: Spot) -> bool:
        before, now = definition_at(old), definition_at(new)
        if (
            before.has_body != now.has_body
            or (before.is_class and now.is_function)
            or (before.is_function and now.is_class)
        ):
            return False
        return self._before.family(old.path) == self._now.family(new.path)


def _holder(spot: Spot) -> tuple[str, str]:
    return spot.path, definition_at(spot).owner


def _is_copy(old: Spot, new: Spot) -> bool:
    before, now = definition_at(old), definition_at(new)
    return (before.owner, before.name) == (now.owner, now.name)


def _sample(code: Code, spot: Spot) -> Sample:
    sketch = code.sketch(spot.path, spot.definition)
    return sketch.sample if sketch else _NO_SAMPLE
