"""Where a missing file may have gone, when git does not say."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from posixpath import basename, splitext

from graphvet.compare.moves import folders_of, route
from graphvet.compare.pairing import grouped
from graphvet.model.code import Source


def with_their_folders(
    source: Source, paths: Sequence[str], known: Mapping[str, str], is_free: Callable[[str], bool]
) -> dict[str, str]:
    """The files that went where the `known` moves show that their folder went."""
    destinations = defaultdict(list)
    for (old, new), count in Counter(route(*move) for move in known.items()).items():
        if old != new and (count > 1 or (old and source.kind(old[:-1]) == "absent")):
            destinations[old].append(new)
    found, taken = {}, set(known.values())
    for path in paths:
        for folder in folders_of(path):
            candidates = (new + path.removeprefix(folder) for new in destinations.get(folder, ()))
            if homes := [each for each in candidates if each in source.files and each not in taken and is_free(each)]:
                if len(homes) == 1:
                    found[path] = homes[0]
                    taken.add(homes[0])
                break
    return found


def by_their_names(
    source: Source, paths: Sequence[str], free: Iterable[str], may_be: Callable[[str, str], bool]
) -> dict[str, str]:
    """For each path, the one free file whose path ends most like it. The extension may change within a language."""
    keys: tuple[Callable[[str], Hashable], ...] = (
        lambda path: tuple(path.split("/")[-3:]),
        lambda path: tuple(path.split("/")[-2:]),
        basename,
        lambda path: (splitext(path)[0], source.family(path)),
        lambda path: (splitext(basename(path))[0], source.family(path)),
    )
    found: dict[str, str] = {}
    left = set(free)
    for key in keys:
        groups = grouped(left, key)
        for path in paths:
            homes = groups.get(key(path), [])
            if path not in found and len(homes) == 1 and homes[0] in left and may_be(path, homes[0]):
                found[path] = homes[0]
                left.remove(homes[0])
    return found | with_their_folders(source, [path for path in paths if path not in found], found, left.__contains__)
