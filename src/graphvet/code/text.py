"""From a file's bytes to text that is worth parsing."""

from graphvet.code.tree import UnreadableError

MAX_SOURCE_BYTES = 2 << 20
NOT_UTF8 = "not UTF-8"
_MINIFIED_LINE = 2000  # characters in an average line; prose with one line to a paragraph stays well below


def source_text(data: bytes, errors: str = "strict") -> str:
    """Raises UnreadableError."""
    is_utf16 = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    if not is_utf16 and b"\0" in data[:8000] and _is_mostly_binary(data[:8000]):
        raise UnreadableError("binary file")
    if data.startswith(b"version https://git-lfs."):
        raise UnreadableError("content not in this clone")
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors)
    except UnicodeDecodeError as error:
        raise UnreadableError(NOT_UTF8) from error
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if len(text) > _MINIFIED_LINE * (text.count("\n") + 1):
        raise UnreadableError("minified file")
    return text


def _is_mostly_binary(start: bytes) -> bool:
    """A program may hold a NUL or two in its string literals."""
    return start.count(0) * 500 > len(start)
