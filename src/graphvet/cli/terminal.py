"""Writing to standard output and error, whatever their encoding and whether or not anyone still reads."""

import errno
import os
import sys
from contextlib import suppress
from typing import TextIO

from graphvet.model.errors import GraphvetError
from graphvet.model.text import printable, without_workflow_commands

_kept: list[object] = []


def keep_until_exit(results: object) -> None:
    """Freeing a large graph object by object takes a tenth of the run; the end of the process does it at once."""
    _kept[:] = [results]


def wants_colour(stream: TextIO | None) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or stream is None:
        return False
    # On Windows, only terminals that set one of these variables are sure to understand colour codes.
    return stream.isatty() and (sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM" in os.environ)


def write(content: str | bytes, stream: TextIO | None) -> None:
    """Bytes go out as they are. Text is UTF-8, unless a terminal or the user asks for another encoding."""
    if stream is None:
        return
    if isinstance(content, str):
        encoding = stream.encoding if stream.isatty() or os.environ.get("PYTHONIOENCODING") else "utf-8"
        content = without_workflow_commands(content).encode(encoding, "backslashreplace")
    try:
        stream.flush()
        unwritten = memoryview(content)
        while unwritten:  # an unbuffered stream may take only a part
            unwritten = unwritten[stream.buffer.write(unwritten) :]
        stream.buffer.flush()
    except OSError as error:
        # A reader such as `head` may close the pipe, which is EINVAL on Windows. The exit code still tells the verdict.
        if stream is not sys.stderr and error.errno not in (errno.EPIPE, errno.EINVAL):
            raise GraphvetError(f"cannot write to standard output: {error.strerror}") from None


def say(content: str | bytes) -> None:
    write(content, sys.stdout)


def complain(message: str) -> None:
    write(f"graphvet: {printable(message)}\n", sys.stderr)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
