"""Reading graphvet's table from a TOML file."""

import re
import tomllib
from typing import Any

from graphvet.files.decoding import decode
from graphvet.model.errors import GraphvetError
from graphvet.model.text import shown

_MOST_DOTS = 500  # on one line: tomllib's time and memory grow with the square of a dotted key's length
_HEADER = r"""(?i)tool["']?[ \t]*\.[ \t]*["']?graphvet"""


def graphvet_table(name: str, content: bytes, *, is_shared: bool) -> dict[str, Any] | None:
    """`is_shared` is for pyproject.toml, which counts only if it has [tool.graphvet]. Other files may have it too."""
    text = re.sub(r"\r\n?", "\n", decode(content, "replace")).strip("\ufeff\x1a\0")
    try:
        document = _parse(name, text)
    except GraphvetError:
        if is_shared and not re.search(_HEADER, text):
            return None
        raise
    table = _member(_member(document, "tool"), "graphvet")
    if not is_shared:
        only_table = _member(document, "graphvet") if table is None else table
        table = only_table if only_table is not None and len(document) == 1 else document
    if table is not None and not isinstance(table, dict):
        raise GraphvetError(f"{name}: tool.graphvet must be a table")
    # A comment in a legacy encoding does no harm, but a name in one would silently match nothing.
    if "\ufffd" in text and "\ufffd" in _repr(name, table):
        raise GraphvetError(f"{name} is not UTF-8 text: save it as UTF-8")
    return table


def _parse(name: str, text: str) -> dict[str, Any]:
    lines = text.split("\n")
    if any(line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#") for line in lines):
        raise _too_deep(name)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = lines[int(place[1]) - 1] if place else lines[-1]
        raise GraphvetError(f"{name} is not valid TOML: {str(error)[:200]}, in {shown(line)}") from None


def _repr(name: str, table: object) -> str:
    try:
        return repr(table)
    except (RecursionError, ValueError):
        raise _too_deep(name) from None


def _too_deep(name: str) -> GraphvetError:
    return GraphvetError(f"{name} is nested too deeply, or has a line that is far too long")


def _member(table: object, name: str) -> Any:
    members = table.items() if isinstance(table, dict) else ()
    return next((value for key, value in members if key.strip().lower() == name), None)
