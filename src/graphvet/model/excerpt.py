"""Some lines of a file, cut to a size."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from graphvet.model.facts import Definition

GAP = "[...]"
_LONGEST_LINE = 400


class Excerpt(Struct, frozen=True):
    path: str
    lines: Sequence[str]  # of the whole file
    span: range  # indexes into `lines`
    landmarks: Sequence[int] = ()  # declarations and headings

    def text(self, room: int) -> str:
        """In about `room` characters: all of it if it fits, else its landmarks and as much of its start as fits."""
        chosen: set[int] = set()
        spare = room - room // 2 + self._take(self.landmarks, room // 2, chosen)
        self._take(self.span, spare, chosen)
        shown, expected = [], self.span.start
        for index in sorted(chosen):
            if index > expected:
                shown.append(GAP)
            line = self.lines[index]
            shown.append(line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + GAP)
            expected = index + 1
        return "\n".join([*shown, GAP] if expected < self.span.stop else shown).strip("\n")

    def _take(self, indexes: Iterable[int], room: int, chosen: set[int]) -> int:
        """Adds lines until the room is used up, and returns what is left of it."""
        for index in indexes:
            if room <= 0:
                break
            if index not in chosen:
                chosen.add(index)
                room -= min(len(self.lines[index]), _LONGEST_LINE) + 1
        return room


def outlined(path: str, lines: Sequence[str], span: range, definitions: Iterable[Definition]) -> Excerpt:
    """An excerpt whose landmarks are a document's headings, or else the declarations, the outermost first."""
    if path.endswith((".md", ".mdx")):
        return Excerpt(path, lines, span, [index for index in span if lines[index].startswith("#")])
    outermost_first = sorted(definitions, key=lambda found: (bool(found.owner), found.start))
    return Excerpt(path, lines, span, [found.start - 1 for found in outermost_first if found.start - 1 in span])
