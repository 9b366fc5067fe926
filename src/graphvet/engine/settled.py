"""Remembering what a sync had to say of a graph, for as long as nothing changes that another sync would read.

A hook runs `sync` after every commit, and many commits, such as that of the graph itself, give it nothing to do.
"""

import hashlib
import os
import zlib
from contextlib import suppress
from posixpath import basename
from typing import Any

import msgspec

from graphvet.code.cache import installed_files
from graphvet.engine.project import OpenProject
from graphvet.files.cache import read_cached, remove_old, write_cached
from graphvet.files.reading import read_bytes
from graphvet.model.errors import GraphvetError
from graphvet.model.ids import is_in_data_directory

_SECTION = "sync"
_DAYS_KEPT = 30


class Answer(msgspec.Struct):
    """The outcome for one graph, ready to be printed."""

    approved: bool
    changed: bool
    text: str
    json: dict[str, Any]


class _Record(msgspec.Struct):
    commit: str
    inputs: str
    answer: Answer


def remembered(project: OpenProject, *, complete: bool) -> Answer | None:
    with suppress(msgspec.DecodeError, GraphvetError, OSError, UnicodeError):
        record = msgspec.msgpack.decode(read_cached(_SECTION, _name(project)), type=_Record)
        if _is_untouched(project, record.commit) and record.inputs == _inputs(project, complete=complete):
            return record.answer
    return None


def remember(project: OpenProject, commit: str, graph: bytes, answer: Answer, *, complete: bool) -> None:
    """`answer` is what a sync of this graph at this commit says."""
    with suppress(GraphvetError, OSError, UnicodeError):
        record = _Record(commit, _inputs(project, complete=complete), answer)
        if read_bytes(project.path) == graph and _is_untouched(project, commit):
            write_cached(_SECTION, _name(project), msgspec.msgpack.encode(record))
            remove_old(_SECTION, _DAYS_KEPT)


def _name(project: OpenProject) -> str:
    return hashlib.sha256(os.fsencode(os.path.abspath(project.path))).hexdigest()[:32]


def _is_untouched(project: OpenProject, commit: str) -> bool:
    """Whether HEAD and the working tree differ from the commit only by edits and new files that concern no graph."""
    source = project.source
    if source is None or not source.descends_from(commit):
        return False
    for revision in dict.fromkeys((commit, source.resolve("HEAD") or commit)):
        changes = source.changes_since(revision)
        if changes is None:
            return False
        paths = [path for path in changes.paths if not is_in_data_directory(path)]
        if not changes.deleted.isdisjoint(paths) or any(map(source.in_scope, paths)):
            return False
        # A graph may name a file that is out of scope. How it spells an unusual name is not known.
        graph = read_bytes(project.path) if paths else b""
        for name in map(basename, paths):
            if name.endswith("ignore") or not name.isascii() or name.encode() in graph or b"\0" in graph:
                return False
    return True


def _inputs(project: OpenProject, *, complete: bool) -> str:
    """A digest of all but the code: the options, the files beside the graph, the baseline, and graphvet itself."""
    settings, folder = project.settings, os.path.dirname(project.path) or os.curdir
    files = [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith((".json", "ignore"))]
    files += [project.path, os.path.join(folder, "intermediate", "incremental-baseline.json")]
    files += [settings.baseline] if isinstance(settings.baseline, str) else []
    contents = {file: zlib.crc32(read_bytes(file)) for file in dict.fromkeys(files) if os.path.lexists(file)}
    is_shallow = project.source and project.source.shallow
    inputs = (project.root, settings, complete, is_shallow, contents, installed_files(""))
    return hashlib.sha256(msgspec.msgpack.encode(inputs, order="deterministic")).hexdigest()
