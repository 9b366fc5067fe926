"""Writing to standard output and error, whatever their encoding and whether or not anyone still reads."""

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
    """Text that the stream's encoding lacks is escaped; bytes go out as they are."""
    if stream is None:
        return
    if isinstance(content, str):
        content = without_workflow_commands(content).encode(stream.encoding, "backslashreplace")
    try:
        stream.flush()
        unwritten = memoryview(content)
        while unwritten:  # an unbuffered stream may take only a part
            unwritten = unwritten[stream.buffer.write(unwritten) :]
        stream.buffer.flush()
    except BrokenPipeError:
        pass  # the reader, such as `head`, has closed the pipe; the exit code still tells the verdict
    except OSError as error:
        if stream is not sys.stderr:
            raise GraphvetError(f"cannot write to standard output: {error.strerror}") from None


def say(content: str | bytes) -> None:
    write(content, sys.stdout)


def complain(message: str) -> None:
    write(f"graphvet: {printable(message)}\n", sys.stderr)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
