"""The name that a symbol node stands for, and finding a name in text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from graphvet.model.elements import Node
from graphvet.model.ids import clean_path, file_of, split_id

_IDENTIFIER = r"[~#@$]?[\w$]+(?:-\w+)*[?!=]?"
_COMMENT_STARTS = ("#", "//", "/*", "* ", "--", "<!--")
_INDEXED_LENGTH = 200_000  # a text this long may be searched for thousands of names
_LONGEST_BLOCK = 4000  # how far back the start of a block comment is looked for


class Name(Struct, frozen=True, gc=False):
    text: str
    owner: str = ""
    is_identifier: bool = True  # false for a description, such as "login handler"
    whole: str = ""  # as written, which in a shell script is one name: `log::info`


def names_of(node: Node) -> tuple[Name, ...]:
    """What the code may call a function or class: by its `name` first, then by its id."""
    is_file_name = "." in node.name and f"/{file_of(node)}".endswith(f"/{node.name}")
    names = [read_name(node.name.rpartition("/")[2].rpartition(".")[0] if is_file_name else node.name)]
    rest = split_id(node.id)[1]
    path, colon, tail = rest.partition(":")
    if not colon or not ("." in path or clean_path(path) == file_of(node)):
        tail = rest
    if tail != node.name and "/" not in tail:
        from_id = read_name(re.sub(r"(?:[:@#]L?\d+(?:-\d+)?)+$", "", tail))
        if from_id.text == names[0].text:
            return (names[0] if names[0].owner else from_id,)
        names.append(from_id)
    return tuple(names)


def read_name(written: str) -> Name:
    """`Cart::total(prices)` is `total` of `Cart`."""
    if written.isidentifier():
        return Name(written)
    text = written.strip()
    if len(text) > 500:
        return Name(text, is_identifier=False)
    text = re.sub(r"^\(\w*\s?\*?(\w+)\)\.", r"\1.", text)  # a Go receiver
    text = re.sub(r"<[^()]*?>(?=$|[.:(])|\[[\w\s,]+\]|(?<=\S)\(.*", "", text)
    *owners, last = re.split(r"::|->|[.:\\]|(?<=\w)#", text.replace(".prototype.", "."))
    if re.fullmatch(_IDENTIFIER, last) and all(re.fullmatch(_IDENTIFIER, owner) for owner in owners):
        return Name(last, owners[-1] if owners else "", whole=text)
    return Name(written, is_identifier=False)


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


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def line_before(text: str, offset: int) -> str:
    """What precedes an offset on its line, as far as it matters."""
    return text[max(offset - 300, 0) : offset].rpartition("\n")[2]


def in_comment(text: str, offset: int) -> bool:
    """By the look of it, in any language. No contradiction rests on this."""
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
