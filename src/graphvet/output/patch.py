"""A unified diff of two texts, in about linear time: difflib is quadratic on a graph's many equal lines."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from graphvet.model.text import printable

_CONTEXT = 3
_SMALL = 40_000  # the product of two gaps' lengths up to which difflib is quick

Change = tuple[int, int, int, int]  # the old lines from and to, then the new ones


def unified_diff(path: str, before: str, after: str) -> str:
    old, new = _lines(before), _lines(after)
    name = printable(path)
    out = [f"--- {name}\n+++ {name}\n"]
    for hunk in _hunks(_changes(old, new)):
        lead, trail = min(_CONTEXT, hunk[0][0]), min(_CONTEXT, len(old) - hunk[-1][1])
        at, new_start = hunk[0][0] - lead, hunk[0][2] - lead
        out.append(f"@@ -{at + 1},{hunk[-1][1] + trail - at} +{new_start + 1},{hunk[-1][3] + trail - new_start} @@\n")
        for old_from, old_to, new_from, new_to in hunk:
            out += [*_marked(" ", old[at:old_from]), *_marked("-", old[old_from:old_to])]
            out += _marked("+", new[new_from:new_to])
            at = old_to
        out += _marked(" ", old[at : at + trail])
    return "".join(out)


def _lines(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + ([last] if last else [])


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield f"{mark}{line}" if line.endswith("\n") else f"{mark}{line}\n\\ No newline at end of file\n"


def _hunks(changes: list[Change]) -> list[list[Change]]:
    hunks: list[list[Change]] = []
    for change in changes:
        if hunks and change[0] - hunks[-1][-1][1] <= 2 * _CONTEXT:
            hunks[-1].append(change)
        else:
            hunks.append([change])
    return hunks


def _changes(old: list[str], new: list[str]) -> list[Change]:
    from difflib import SequenceMatcher

    changes: list[Change] = []
    gaps = [(0, len(old), 0, len(new))]
    while gaps:
        a, a_end, b, b_end = gaps.pop()
        while a < a_end and b < b_end and old[a] == new[b]:
            a, b = a + 1, b + 1
        while a < a_end and b < b_end and old[a_end - 1] == new[b_end - 1]:
            a_end, b_end = a_end - 1, b_end - 1
        if a == a_end and b == b_end:
            continue
        if (a_end - a) * (b_end - b) <= _SMALL:
            steps = SequenceMatcher(None, old[a:a_end], new[b:b_end], autojunk=False).get_opcodes()
            changes += [(a + i, a + j, b + k, b + m) for tag, i, j, k, m in steps if tag != "equal"]
        elif anchors := _anchors(old[a:a_end], new[b:b_end]):
            starts = [(a, b), *((a + i + 1, b + j + 1) for i, j in anchors)]
            ends = [*((a + i, b + j) for i, j in anchors), (a_end, b_end)]
            gaps += [(i, k, j, m) for (i, j), (k, m) in zip(starts, ends, strict=True) if i < k or j < m]
        else:
            changes.append((a, a_end, b, b_end))
    return sorted(changes)


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The longest chain of the rarest lines that both sides have equally often, paired in order."""
    old_counts, new_counts = Counter(old), Counter(new)
    balanced = {line: size for line, size in old_counts.items() if new_counts[line] == size}
    rarest = min(balanced.values(), default=0)
    places: dict[str, list[int]] = {line: [] for line, size in balanced.items() if size == rarest}
    for index in range(len(new) - 1, -1, -1):
        if new[index] in places:
            places[new[index]].append(index)
    pairs = [(index, places[line].pop()) for index, line in enumerate(old) if line in places]
    tails: list[int] = []
    ranks = []
    for _, place in pairs:
        rank = bisect_left(tails, place)
        tails[rank : rank + 1] = [place]
        ranks.append(rank)
    chain, wanted = [], len(tails) - 1
    for pair, rank in zip(reversed(pairs), reversed(ranks), strict=True):
        if rank == wanted:
            chain.append(pair)
            wanted -= 1
    return chain[::-1]
