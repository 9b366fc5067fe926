"""Finding where a function or class uses a name, by the look of its text."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from graphvet.claims.names import in_comment, line_before, mentions
from graphvet.model.code import Code
from graphvet.model.facts import Definition

_AFTER_CALLEE = re.compile(r"(?:(?:::)?<[^()\n]{0,200}>|!|\?\.|(?:\.|::)\w+)?\(")
_BARE_CALLS = ("shell", "ruby")  # no brackets needed
# A string, or its start. A quote after & or < opens a Rust lifetime.
_STRING = re.compile(r"""("|(?<![&<])')((?:\\.|(?!\1).)*)(\1?)""")


def line_of_use(code: Code, path: str, bodies: Sequence[Definition], name: str, *, is_call: bool) -> int:
    """The first line within `bodies` that calls the name, or just names it. 0 if there is none."""
    needs_brackets = is_call and code.family(path) not in _BARE_CALLS
    text = code.text(path) or ""
    starts = _line_starts(text)
    for body in sorted(bodies, key=lambda each: each.start):
        start, end = (starts[min(line, len(starts) - 1)] for line in (body.start - 1, body.end))
        for offset in (start + at for at in mentions(text[start:end], name)):
            is_use = not needs_brackets or (_looks_called(text, offset, name) and not _in_string(text, offset))
            if is_use and not in_comment(text, offset):
                return bisect_right(starts, offset)
    return 0


@lru_cache(2)  # the edges of one file are judged one after the other
def _line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def _looks_called(text: str, offset: int, name: str) -> bool:
    """In JSX, `<Name` calls a component."""
    return text[offset - 1 : offset] == "<" or bool(_AFTER_CALLEE.match(text, offset + len(name)))


def _in_string(text: str, offset: int) -> bool:
    """In a string that opens on this line, and not in a part of it that is evaluated, as `{…}` may be."""
    strings = _STRING.findall(line_before(text, offset))
    return any(not closing and content.count("{") <= content.count("}") for _, content, closing in strings)
