"""`check` and `fix` as functions."""

import json
import os
from collections.abc import Iterable, Mapping

from graphvet.config.settings import Settings
from graphvet.engine.check import check_document
from graphvet.engine.fix import fix_content
from graphvet.engine.project import OpenProject
from graphvet.files.discovery import find_graphs
from graphvet.files.reading import read_bytes
from graphvet.jsontext.document import Document
from graphvet.model.errors import GraphvetError
from graphvet.model.report import Detail, FixResult, Report
from graphvet.rules.catalog import selectors

FilePath = str | os.PathLike[str]
GraphInput = FilePath | bytes | Mapping[str, object]
ConfigInput = bool | FilePath | Mapping[str, object]
_IN_MEMORY = "<graph>"


def check(
    graph: GraphInput,
    *,
    root: FilePath | None = None,
    source: bool = True,
    rev: str | None = None,
    against: FilePath | None = None,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    strict: bool = False,
    config: ConfigInput = True,
    baseline: bool | FilePath = True,
    write_baseline: FilePath | None = None,
) -> Report:
    """Check one graph: a file, a project directory's main graph, a file's bytes, or a parsed JSON object."""
    settings = _settings(root, source, against, select, ignore)
    settings.rev, settings.strict = rev, strict
    _configure(settings, config, baseline)
    settings.write_baseline = None if write_baseline is None else os.fspath(write_baseline)
    path, content = _read(graph)
    with OpenProject(path, settings) as project:
        return check_document(project, Document.from_bytes(path, content), Detail())


def fix(
    graph: GraphInput,
    *,
    unsafe: bool = False,
    write: bool = True,
    root: FilePath | None = None,
    source: bool = True,
    against: FilePath | None = None,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    fill_lines: bool = False,
    config: ConfigInput = True,
    baseline: bool | FilePath = True,
) -> FixResult:
    """Repair one graph. A file is repaired in place unless `write` is false; bytes and objects are never changed."""
    settings = _settings(root, source, against, select, ignore)
    settings.unsafe, settings.fill_lines = unsafe, fill_lines
    _configure(settings, config, baseline)
    path, content = _read(graph)
    destination = path if write and isinstance(graph, str | os.PathLike) else None
    with OpenProject(path, settings) as project:
        return fix_content(project, content, destination, Detail())


def _settings(
    root: FilePath | None, source: bool, against: FilePath | None, select: Iterable[str], ignore: Iterable[str]
) -> Settings:
    return Settings(
        root=None if root is None else os.fspath(root),
        source=source,
        against=None if against is None else os.fspath(against),
        select=selectors([select] if isinstance(select, str) else select),
        ignore=selectors([ignore] if isinstance(ignore, str) else ignore),
    )


def _configure(settings: Settings, config: ConfigInput, baseline: bool | FilePath) -> None:
    settings.config = os.fspath(config) if isinstance(config, os.PathLike) else config
    settings.baseline = os.fspath(baseline) if isinstance(baseline, os.PathLike) else baseline


def _read(graph: GraphInput) -> tuple[str, bytes]:
    if isinstance(graph, bytes):
        return _IN_MEMORY, graph
    if isinstance(graph, str | os.PathLike):
        path = find_graphs(os.fspath(graph))[0]
        return path, read_bytes(path)
    try:
        return _IN_MEMORY, json.dumps(graph, indent=2, ensure_ascii=False).encode("utf-8", "backslashreplace")
    except (TypeError, ValueError, RecursionError) as error:
        raise GraphvetError(f"the graph is not a JSON value: {error}") from None
