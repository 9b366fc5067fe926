"""From a file's bytes to text that is worth parsing."""

from graphvet.code.tree import UnreadableError
from graphvet.files.decoding import decode

MAX_SOURCE_BYTES = 2 << 20
NOT_UTF8 = "not UTF-8"
_MINIFIED_LINE = 2000  # characters in an average line; prose with one line to a paragraph stays well below


def source_text(data: bytes, errors: str = "strict") -> str:
    """Raises UnreadableError."""
    start = decode(data[:8000], "replace")
    if start.count("\0") * 500 > len(start):  # a program may hold a NUL or two in its string literals
        raise UnreadableError("binary file")
    if start.startswith("version https://git-lfs."):
        raise UnreadableError("content not in this clone")
    try:
        text = decode(data, errors)
    except UnicodeDecodeError as error:
        raise UnreadableError(NOT_UTF8) from error
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if len(text) > _MINIFIED_LINE * (text.count("\n") + 1):
        raise UnreadableError("minified file")
    return text
