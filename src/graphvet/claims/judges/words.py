"""Finding a name in source text, with no parser."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from graphvet.model.facts import Definition

_COMMENT_STARTS = ("#", "//", "/*", "* ", "--", "<!--")
# A string of several words, with nothing in it that could be code.
_PROSE = re.compile(r"""(?<!\w)(["'])[^"'{$(\s]++\s[^"'{$(]*+\1""")
_INDEXED_LENGTH = 200_000  # a text this long may be searched for thousands of names
_LONGEST_BLOCK = 4000  # how far back the start of a block comment is looked for


def mentions(text: str, name: str) -> Iterator[int]:
    """The offsets at which a name stands as a whole word."""
    if len(text) > _INDEXED_LENGTH and name.isascii() and name.isidentifier():
        yield from _word_offsets(text).get(name, ())
        return
    at = text.find(name) if name else -1
    while at >= 0:
        end = at + len(name)
        if not (_is_word(text[at - 1 : at]) and _is_word(name[0])) and not _is_word(text[end : end + 1]):
            yield at
        at = text.find(name, end)


def is_mentioned(text: str, name: str) -> bool:
    return next(mentions(text, name), None) is not None


def mentions_in_code(text: str, name: str) -> Iterator[int]:
    """The mentions that are outside comments."""
    return (offset for offset in mentions(text, name) if not in_comment(text, offset))


def lines_naming(lines: Sequence[str], body: Definition, name: str) -> Iterator[int]:
    """The lines of a definition that have the name outside prose. `lines` are the file's, without comments."""
    for number, line in enumerate(lines[body.lead - 1 : body.end], body.lead):
        if name in line and is_mentioned(_PROSE.sub("", line), name):
            yield number


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def line_before(text: str, offset: int) -> str:
    """What precedes an offset on its line, as far as it matters."""
    return text[max(offset - 300, 0) : offset].rpartition("\n")[2]


def in_comment(text: str, offset: int) -> bool:
    """A guess that works for most languages. No claim is contradicted on this alone."""
    before = line_before(text, offset).lstrip()
    if before.startswith(_COMMENT_STARTS):
        return not re.match(r"#(?:define|\[|\w*$)", before)
    near = max(offset - _LONGEST_BLOCK, 0)
    opened = text.rfind("/*", near, offset)
    in_block = opened > text.rfind("*/", near, offset) and not line_before(text, opened).strip()
    return in_block or "  # " in before or "; // " in before


@lru_cache(2)
def _word_offsets(text: str) -> dict[str, list[int]]:
    offsets = defaultdict(list)
    for word in re.finditer(r"\w+", text, re.ASCII):
        offsets[word[0]].append(word.start())
    return offsets


def _is_word(character: str) -> bool:
    return character.isascii() and (character.isalnum() or character == "_")
