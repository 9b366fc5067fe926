"""The way in to the facts about a project's code."""

import os
from collections.abc import Iterable

from graphvet.code.cache import Cache
from graphvet.code.commit_tree import CommitTree
from graphvet.code.git import Git
from graphvet.code.progress import TerminalProgress
from graphvet.code.repository import Repository, last_change, resolve_commit
from graphvet.code.snapshot import Progress
from graphvet.code.tree import Tree, stays_inside
from graphvet.code.working_tree import WorkingTree
from graphvet.model.code import Source
from graphvet.model.errors import GraphvetError


def open_source(
    root: str,
    *,
    rev: str | None = None,
    graph_path: str | None = None,
    own_files: Iterable[str] = (),
    progress: Progress | None = None,
) -> Source:
    """The working tree, or the code at `rev`; "graph" is the commit that last changed `graph_path`.

    `own_files`, such as a config, are out of scope. Call `close()` when done, or the cache is not saved.
    """
    if not os.path.isdir(root):
        raise GraphvetError(f"the project root {root} is not a directory")
    git = Git(os.path.realpath(root))
    graph_name = _name_within(git.root, graph_path) if graph_path else None
    cache = Cache(git.root)
    try:
        tree: Tree = WorkingTree(git, cache) if rev is None else _tree_at(git, rev, graph_name)
    except GraphvetError:
        git.close()
        raise
    own_names = {name for path in own_files if (name := _name_within(git.root, path))}
    return Repository(git, tree, cache, graph_name, own_names, progress or TerminalProgress())


def _tree_at(git: Git, rev: str, graph_name: str | None) -> CommitTree:
    if git.problem:
        raise GraphvetError(f"cannot read {git.root} at --rev {rev}: {git.problem}")
    if rev == "graph":
        commit = last_change(git, graph_name) if graph_name else None
        if commit is None:
            raise GraphvetError("--rev graph needs a graph file that is committed in the project")
    elif (commit := resolve_commit(git, rev)) is None:
        hint = " (the clone is shallow: try `git fetch --unshallow`)" if git.shallow else ""
        raise GraphvetError(f"git has no commit '{rev}'{hint}")
    tree = CommitTree.load(git, commit)
    if tree is None:
        raise GraphvetError(f"git cannot list the files of '{rev}'")
    return tree


def _name_within(root: str, path: str) -> str | None:
    directory, name = os.path.split(os.path.abspath(path))
    try:
        relative = os.path.relpath(os.path.join(os.path.realpath(directory), name), root).replace(os.sep, "/")
    except ValueError:  # on another drive
        return None
    return relative if stays_inside(relative) else None
