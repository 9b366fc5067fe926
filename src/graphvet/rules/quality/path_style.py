"""A path is absolute, or has backslashes or `./`."""

import re
from collections.abc import Iterator
from operator import attrgetter

from graphvet.model.edits import Edit, Put, RenameNode, safe
from graphvet.model.elements import Node
from graphvet.model.finding import Finding
from graphvet.model.ids import clean_path, is_absolute, split_id
from graphvet.model.text import quoted
from graphvet.model.vocabulary import FILE_LEVEL_TYPES, SYMBOL_TYPES
from graphvet.rules.base import Context, Rule

# In paths that each follow a line break, every one that is not plain has one of these.
_MARKS = ("\\", "./", "//", "\n/", "\n~/", ":/")
_LONGEST_ROOT = 1024


def check(context: Context) -> Iterator[Finding]:
    graph = context.graph
    paths = "\n" + "\n".join(map(attrgetter("file_path"), graph.nodes))
    if not any(mark in paths for mark in _MARKS):
        return
    roots = _known_roots(context)
    taken: set[str] = set()
    for index, node in enumerate(graph.nodes):
        written = node.file_path
        if "://" in written and not written.startswith("file://"):
            continue
        if is_absolute(written):
            cause, proper = "an absolute path", _relative(node, roots)
        elif (proper := clean_path(written)) != written:
            cause = "backslashes" if "\\" in written else "a needless './' or '/'"
        else:
            continue
        path = graph.path("nodes", index, "filePath")
        edits: list[Edit] = [Put(path, proper)]
        new_id = (
            node.id.replace(written, proper, 1) if written in node.id else node.id.replace(_plain(written), proper, 1)
        )
        if graph.node_index.get(node.id) == index and new_id not in graph.node_index and new_id not in taken:
            taken.add(new_id)
            edits.append(RenameNode(index, new_id))
        message = f"{graph.label('nodes', index)} has {cause} in its filePath {quoted(written)}"
        yield RULE.finding(message, path, node.id, safe(*edits) if proper else None, cause)


def _plain(path: str) -> str:
    return clean_path(path.removeprefix("file://"))


def _path_in_id(node: Node) -> str:
    """The relative path in the id, if the absolute filePath ends in it."""
    path = clean_path(split_id(node.id)[1].partition(":")[0])
    return path if path and _plain(node.file_path).endswith(f"/{path}") else ""


def _known_roots(context: Context) -> set[str]:
    """Where the project lies here, and where the graph's own nodes show that it lay."""
    roots = {_plain(context.root).rstrip("/") + "/"} if context.root else set()
    for node in context.graph.nodes:
        if node.type in FILE_LEVEL_TYPES | SYMBOL_TYPES and is_absolute(node.file_path) and (path := _path_in_id(node)):
            roots.add(_plain(node.file_path).removesuffix(path))
    name = context.graph.project.name
    for node in context.graph.nodes if len(roots) == bool(context.root) and name else ():
        # The project's name as a directory marks the root only where it occurs once.
        if is_absolute(node.file_path) and (path := _plain(node.file_path)).count(f"/{name}/") == 1:
            roots.add(path[: path.index(f"/{name}/")] + f"/{name}/")
    return roots


def _relative(node: Node, roots: set[str]) -> str:
    """Empty if there is no telling where the project starts."""
    if node.type in FILE_LEVEL_TYPES | SYMBOL_TYPES and (path := _path_in_id(node)):
        return path
    path = _plain(node.file_path)
    starts = (match.end() for match in re.finditer("/", path[:_LONGEST_ROOT]))
    return next((path[start:] for start in starts if path[:start] in roots), "")


RULE = Rule(
    name="path-style",
    family="quality",
    severity="warning",
    summary="A path is absolute, or has backslashes or `./`",
    explanation="""\
A `filePath` is relative to the project, with forward slashes. Anything else breaks the dashboard's source preview
on another machine, and an absolute path gives away a user name.""",
    check=check,
    safe_fix=(
        "Rewrites the path, and the id with its references if it holds the same path. An absolute path is "
        "made relative only where the project's root is known, and is not kept, since it is the leak."
    ),
)
