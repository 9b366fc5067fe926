"""`graphvet hook`: Claude Code's PostToolUse hook, which hands an agent the errors of a graph that it just wrote."""

import os
import re
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from zlib import crc32

import msgspec
from msgspec import Struct, field

from graphvet.cli import terminal
from graphvet.files.cache import read_cached, write_cached
from graphvet.files.discovery import GRAPH_NAMES, default_root, find_graphs
from graphvet.files.reading import STDIN, read_bytes
from graphvet.model.errors import GraphvetError

EXAMPLES = """\
examples:
  graphvet hook < event.json

It reads a PostToolUse event. If the tool wrote a graph that `check` rejects, it prints the errors for the agent.
exit codes, as Claude Code reads them: 0 whatever it finds, 1 if it could not do the job"""

_USUAL_DURATION_MS = 120_000  # for a version of Claude Code that does not tell how long the tool ran
_SLACK_SECONDS = 10
_GIT_WRITES = r"\bgit\s+(?:-C\s+\S+\s+)?(?:checkout|switch|restore|reset|pull|merge|rebase|stash|clone|worktree)\b"


class _ToolInput(Struct):
    file_path: str = ""
    command: str = ""


class _Event(Struct):
    session_id: str = ""
    cwd: str = "."
    tool_input: _ToolInput = field(default_factory=_ToolInput)
    duration_ms: float = _USUAL_DURATION_MS


class _Seen(Struct):
    """What the hook remembers of one graph between runs."""

    version: int = 1
    stamp: tuple[int, int] = (0, 0)  # the file's time and size
    told: int = 0  # a checksum of the session and the errors that were reported to it


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(args: Namespace) -> int:
    try:
        event = _read_event()
        advice = list(filter(None, (_advice(path, event) for path in dict.fromkeys(_candidates(event)))))
    except GraphvetError as error:
        terminal.complain(str(error))
        return 1  # for the user to see; 2 would send it to the agent
    if advice:
        from graphvet.output.encoding import json_bytes

        terminal.say(json_bytes({"decision": "block", "reason": "\n\n".join(advice)}))
    return 0


def _read_event() -> _Event:
    from graphvet.jsontext.document import Document

    try:
        return msgspec.convert(Document.from_bytes("the hook's input", read_bytes(STDIN)).plain(), _Event)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise GraphvetError(f"the hook's input is not an event of Claude Code: {error}") from None


def _candidates(event: _Event) -> Iterator[str]:
    """A file tool names its file. A shell command may have written a graph of any project that it ran in or names."""
    if file := event.tool_input.file_path:
        path = os.path.abspath(os.path.join(event.cwd, file))
        if os.path.basename(path) in GRAPH_NAMES:
            yield from (graph for graph in _graphs_of([os.path.dirname(path)]) if graph == path)
    elif command := event.tool_input.command:
        words = (word for word in re.split(r"[\s\"'=<>;]+", command) if len(word) < 1000)
        named = [found[1] for word in words if (found := re.match(r"(.+)/\.(?:ua|understand-anything)\b", word))]
        projects = [os.path.join(event.cwd, project) for project in (".", *dict.fromkeys(named))]
        yield from _graphs_of([*projects, os.environ.get("CLAUDE_PROJECT_DIR") or event.cwd])


def _graphs_of(directories: list[str]) -> Iterator[str]:
    for directory in filter(os.path.isdir, directories):
        with suppress(GraphvetError):
            yield from (path for path in find_graphs(os.path.abspath(directory)) if default_root(path))


def _advice(path: str, event: _Event) -> str:
    """Empty if the tool did not write the graph, or if the agent was told of the same errors before."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    is_named = bool(event.tool_input.file_path)
    is_recent = abs(time.time() - status.st_mtime) < event.duration_ms / 1000 + _SLACK_SECONDS
    if not (is_named or is_recent):
        return ""
    cache_name = f"{crc32(os.fsencode(path)):08x}.json"
    before = _recall(cache_name)
    now = _Seen(stamp=(status.st_mtime_ns, status.st_size))
    if now.stamp == before.stamp and not is_named:
        return ""
    _remember(cache_name, now)  # first, so that a failure is not repeated after every command
    if re.search(_GIT_WRITES, event.tool_input.command):
        return ""
    from graphvet.cli.hook_advice import advise

    advice, errors = advise(path)
    now.told = crc32(ascii((event.session_id, errors)).encode())
    _remember(cache_name, now)
    return "" if now.told == before.told else advice


def _recall(cache_name: str) -> _Seen:
    try:
        return msgspec.json.decode(read_cached("hook", cache_name), type=_Seen)
    except (ValueError, msgspec.DecodeError):
        return _Seen()


def _remember(cache_name: str, seen: _Seen) -> None:
    write_cached("hook", cache_name, msgspec.json.encode(seen))
