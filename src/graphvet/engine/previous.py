"""Finding an earlier version of a graph: in a file, a directory or git."""

import os
import posixpath

from graphvet.files.discovery import GRAPH_NAMES, find_graphs
from graphvet.files.limits import MAX_FILE_BYTES
from graphvet.files.reading import STDIN
from graphvet.formats.loading import load_graph, read_document
from graphvet.jsontext.document import Document
from graphvet.model.errors import GraphvetError
from graphvet.model.graph import Graph
from graphvet.model.vocabulary import DATA_DIRECTORIES, DOMAIN_TYPES

MAIN_GRAPH, DOMAIN_GRAPH = GRAPH_NAMES


def load_previous(against: str, path: str, root: str | None, notes: list[str]) -> Graph | None:
    """What `--against` names, for the graph at `path`. If there is none, `notes` gets the reason."""
    if against == STDIN:
        raise GraphvetError("--against takes a file or a git revision, not standard input")
    document = read_version(against, path, root)
    if document is None:
        notes.append(f"Not compared: {against} has no {'domain ' if _is_named_domain(path) else ''}graph yet.")
        return None
    graph = load_graph(document)
    if not graph.nodes:
        notes.append(f"Not compared: {document.name} has no nodes.")
        return None
    if _belongs_to_sibling(graph, document.name, path):
        notes.append(f"Not compared: {against} is a version of the project's other graph.")
        return None
    return graph


def read_version(name: str, path: str, root: str | None) -> Document | None:
    """A file, or the version of the graph at `path` that a directory or revision holds. A file outranks a revision."""
    if os.path.isdir(name):
        found = [each for each in find_graphs(name) if _is_named_domain(each) == _is_named_domain(path)]
        return read_document(found[0]) if found else None
    if name == STDIN or os.path.lexists(name):
        return read_document(name)
    directory = root or (os.path.dirname(path) if os.path.isfile(path) else "") or "."
    return _read_from_git(name, os.path.realpath(directory), path)


def _read_from_git(name: str, root: str, path: str) -> Document | None:
    from graphvet.code.git import Git, decode
    from graphvet.code.repository import resolve_commit

    git = Git(root)
    try:
        if git.problem:
            raise GraphvetError(f"there is no file {name}, and it cannot be a revision in {root}: {git.problem}")
        revision, _, inner = (name, "", "") if resolve_commit(git, name) else name.partition(":")
        commit = resolve_commit(git, revision)
        if commit is None:
            if revision == "HEAD" and git.run("rev-list", "-1", "--all") == b"":
                return None  # the first commit is yet to be made
            hint = " (the clone is shallow: try `git fetch --unshallow`)" if git.shallow else ""
            raise GraphvetError(f"'{name}' is neither a file nor a git revision{hint}")
        for place in _places(inner, git.prefix, root, path):
            listing = git.run("ls-tree", "-z", "--full-tree", commit, "--", f":(literal){place}")
            if listing is None:
                raise GraphvetError(f"git cannot look for {place} in {revision}")
            details, _, listed = decode(listing).partition("\0")[0].partition("\t")
            if listed == place and details.split()[1] == "blob":
                blob = git.read(details.split()[2], MAX_FILE_BYTES)
                if blob is None or blob.data is None:
                    why = "it is larger than the limit" if blob else "this clone lacks its content"
                    raise GraphvetError(f"cannot read {revision}:{place}: {why}")
                return Document.from_bytes(f"{revision}:{place}", blob.data)
        if inner and _is_mistyped(inner, git.prefix, root):
            raise GraphvetError(f"there is no graph at {name}, and no such path in the working tree")
        return None
    finally:
        git.close()


def _places(inner: str, prefix: str, root: str, path: str) -> list[str]:
    """Where in a commit the graph may lie, from the top of the repository: upstream renamed its data directory."""
    folder, name = os.path.split(os.path.abspath(path))
    usual = name if name in GRAPH_NAMES or os.path.basename(folder) in DATA_DIRECTORIES else MAIN_GRAPH
    if inner:
        own = _from_top(inner, prefix)
        places = [own, *(f"{own}/{directory}/{usual}" for directory in (*DATA_DIRECTORIES, "."))]
    else:
        places = [f"{prefix}{directory}/{usual}" for directory in DATA_DIRECTORIES]
        real = os.path.join(os.path.realpath(folder), name)
        if os.path.isfile(path) and real.startswith(os.path.join(root, "")):
            places.insert(0, prefix + os.path.relpath(real, root).replace(os.sep, "/"))
    return list(dict.fromkeys(map(posixpath.normpath, places)))


def _from_top(inner: str, prefix: str) -> str:
    """As in git, the path of `REV:PATH` counts from the top of the repository unless it starts with ./ or ../"""
    return posixpath.normpath(prefix + inner if inner.startswith(("./", "../")) else inner)


def _is_mistyped(inner: str, prefix: str, root: str) -> bool:
    """A graph that is yet to be committed is in the working tree. A slip of the pen must not pass for one."""
    return not os.path.lexists(os.path.join(root, "../" * prefix.count("/"), _from_top(inner, prefix)))


def _is_named_domain(path: str) -> bool:
    return os.path.basename(path) == DOMAIN_GRAPH


def _belongs_to_sibling(previous: Graph, name: str, path: str) -> bool:
    """One file cannot be the past of both of a project's graphs."""
    folder, own = os.path.split(path)
    if own not in GRAPH_NAMES or not all(os.path.exists(os.path.join(folder, each)) for each in GRAPH_NAMES):
        return False
    if name.endswith(GRAPH_NAMES):
        return not name.endswith(own)
    is_domain = 2 * sum(previous.node_types[each] for each in DOMAIN_TYPES) > len(previous.nodes)
    return is_domain != _is_named_domain(path)
