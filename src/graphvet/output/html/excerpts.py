"""The lines of code that the page shows beside the claims. Each file is read once, and each line kept once."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec import Struct

from graphvet.model.finding import Evidence
from graphvet.model.text import printable, shortened

_CONTEXT = 3
_MOST_LINES = 18
_LONGEST_LINE = 200
_MOST_CHARACTERS = 4_000_000


class Excerpt(Struct, array_like=True, gc=False):
    file: int
    first: int
    last: int
    marked_first: int  # 0 if no line is marked
    marked_last: int
    is_evidence: bool  # the marked lines are what the finding rests on, not merely what the graph names


class Excerpts:
    def __init__(self, read_source: Callable[[str], str | None]) -> None:
        self._read_source = read_source
        self._wanted: dict[str, set[int]] = defaultdict(set)

    def plan(self, file: int, path: str, evidence: Evidence | None, claimed: Sequence[int]) -> Excerpt:
        """Around the evidence, else around the lines that the graph gives, else the top of the file."""
        start = end = 0
        if evidence and evidence.line:
            start, end = evidence.line, max(evidence.line, evidence.end_line)
        elif claimed and 1 <= claimed[0] <= claimed[1]:
            start, end = claimed
        first = max(1, start - _CONTEXT)
        last = min(end + _CONTEXT, first + _MOST_LINES - 1) if start else _MOST_LINES
        self._wanted[path].update(range(first, last + 1))
        return Excerpt(file, first, last, start, end, bool(evidence and evidence.line))

    def read(self) -> dict[str, dict[int, str] | None]:
        """The lines by file and number. None for a file that may not be shown; files past the budget are left out."""
        found: dict[str, dict[int, str] | None] = {}
        room = _MOST_CHARACTERS
        for path, numbers in self._wanted.items():
            if room <= 0:
                break
            text = self._read_source(path)
            if text is None:
                found[path] = None
                continue
            lines = text.removesuffix("\n").split("\n")
            kept = found[path] = {n: _line(lines[n - 1]) for n in sorted(numbers) if n <= len(lines)}
            room -= sum(map(len, kept.values()))
        return found


def _line(line: str) -> str:
    return printable(shortened(line.rstrip(), _LONGEST_LINE).expandtabs(4))
