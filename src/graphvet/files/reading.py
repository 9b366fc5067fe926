"""Reading a file's bytes without hanging, and bringing them to UTF-8."""

import codecs
import os
import stat
import sys

from graphvet.files.limits import MAX_FILE_BYTES
from graphvet.model.errors import GraphvetError

STDIN = "-"
_CHUNK = 1 << 24
# UTF-32 comes first, because its little-endian mark starts like that of UTF-16.
_MARKS = {
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-8": codecs.BOM_UTF8,
}
_WITH_MARK = " with a byte order mark"


def display_name(path: str) -> str:
    return "standard input" if path == STDIN else path


def read_bytes(path: str, limit: int = MAX_FILE_BYTES) -> bytes:
    """The whole of a regular file, or of standard input for "-"."""
    try:
        return _read_stdin(limit) if path == STDIN else _read_file(path, limit)
    except OSError as error:
        raise GraphvetError(f"cannot read {display_name(path)}: {reason(error)}") from None


def reason(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]


def _too_large(path: str, limit: int) -> GraphvetError:
    return GraphvetError(f"{display_name(path)} is larger than {limit >> 20:,} MiB, which is over the limit")


def _read_file(path: str, limit: int) -> bytes:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        what = {stat.S_IFDIR: "a directory", stat.S_IFIFO: "a pipe"}.get(stat.S_IFMT(status.st_mode), "a device")
        raise GraphvetError(f"cannot read {path}: it is {what}, not a regular file")
    if status.st_size > limit:
        raise _too_large(path, limit)
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def _read_stdin(limit: int) -> bytes:
    if sys.stdin is None:
        raise GraphvetError("cannot read standard input: it is closed")
    chunks: list[bytes] = []
    size = 0
    while chunk := sys.stdin.buffer.read(_CHUNK):
        size += len(chunk)
        if size > limit:
            raise _too_large(STDIN, limit)
        chunks.append(chunk)
    return b"".join(chunks)


def to_utf8(name: str, data: bytes) -> tuple[bytes, str]:
    """The text as UTF-8 with no byte order mark, and the encoding that it had: "utf-8" if that is the same."""
    for codec, mark in _MARKS.items():
        if data.startswith(mark):
            return _transcode(name, data[len(mark) :], codec), codec + _WITH_MARK
    # JSON starts with an ASCII character, so a zero byte beside it gives UTF-16 away.
    if len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        codec = "utf-16-be" if data[0] == 0 else "utf-16-le"
        return _transcode(name, data, codec), codec
    return data, "utf-8"


def from_utf8(data: bytes, encoding: str) -> bytes:
    """The reverse of `to_utf8`."""
    codec = encoding.removesuffix(_WITH_MARK)
    encoded = data if codec == "utf-8" else data.decode().encode(codec)
    return encoded if codec == encoding else _MARKS[codec] + encoded


def _transcode(name: str, data: bytes, codec: str) -> bytes:
    if codec == "utf-8":
        return data
    try:
        # A lone surrogate can only stand in a string, where its backslash escape means the same.
        return data.decode(codec, "surrogatepass").encode("utf-8", "backslashreplace")
    except UnicodeDecodeError:
        raise GraphvetError(f"{name} starts like {codec.upper()} text, but is cut off or is not text") from None
