"""Where the files that have gone since a commit went."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from graphvet.model.source import Changes
from graphvet.source.cache import Cache
from graphvet.source.commit_tree import CommitTree
from graphvet.source.git import Git, decode
from graphvet.source.languages.paths import basename
from graphvet.source.text import MAX_SOURCE_BYTES
from graphvet.source.tree import Tree, UnreadableError, blob_id

_RENAMES_ONLY = ("-M", "-l5000", "--diff-filter=R", "--name-status", "-z", "--relative")
_NO_PROGRAMS = ("--no-ext-diff", "--no-textconv", "--ignore-submodules")
_MAX_COMMITS = 5000
_EMPTY = {blob_id(b""), blob_id(b"", "0" * 64)}


def find_renames(git: Git, cache: Cache, old: CommitTree, new: Tree, head: str, changes: Changes) -> dict[str, str]:
    """`head` is the commit of `new`, or the one that the working tree stands on."""
    if not changes.deleted:
        return {}
    whereabouts = _committed(git, cache, old.commit, head) if head != old.commit else {}
    if new.commit is None and not all(whereabouts.get(path) in new.files for path in changes.deleted):
        staged = git.run("diff-index", "--cached", *_RENAMES_ONLY, *_NO_PROGRAMS, head)
        whereabouts = _follow([list(whereabouts.items()), list(_pairs(staged))])
    # Git pairs any two empty files.
    moves = {
        path: whereabouts[path]
        for path in sorted(changes.deleted)
        if whereabouts.get(path) in new.files and old.ids[path] not in _EMPTY
    }
    return moves | _same_content(old, new, changes.deleted - moves.keys(), changes.added - set(moves.values()))


def _committed(git: Git, cache: Cache, start: str, end: str) -> dict[str, str]:
    """Commit by commit, since a file that was moved and then rewritten no longer resembles its old self."""
    key = f"renames {start} {end}"
    if (known := cache.get(key, dict[str, str])) is not None:
        return known
    commits = git.run("rev-list", "--topo-order", "--reverse", "--no-merges", f"-{_MAX_COMMITS}", f"{start}..{end}")
    # A commit with an object missing ends the command, and what it printed before that still holds.
    log = git.attempt("diff-tree", "-r", "--stdin", *_RENAMES_ONLY, *_NO_PROGRAMS, stdin=commits or b"")
    direct = git.run("diff-tree", "-r", *_RENAMES_ONLY, *_NO_PROGRAMS, start, end)
    moves = _follow(_steps(log.stdout if log else b"")) | dict(_pairs(direct))
    if log and commits is not None:
        cache.put(key, moves)
    return moves


def _steps(output: bytes) -> Iterator[list[tuple[str, str]]]:
    """The renames of each commit. Anything in place of a status is a commit's hash."""
    fields = iter(decode(output).split("\0"))
    step: list[tuple[str, str]] = []
    for field in fields:
        if field.startswith("R"):
            step.append((next(fields, ""), next(fields, "")))
        else:
            yield step
            step = []
    yield step


def _pairs(output: bytes | None) -> Iterator[tuple[str, str]]:
    return (pair for step in _steps(output or b"") for pair in step)


def _follow(steps: Iterable[list[tuple[str, str]]]) -> dict[str, str]:
    """From each path that a file ever had to its last. Goes backward, so a long chain takes linear time."""
    last: dict[str, str] = {}
    for step in reversed(list(steps)):
        last.update([(old, last.get(new, new)) for old, new in step])
    return last


def _same_content(old: CommitTree, new: Tree, gone: frozenset[str], added: frozenset[str]) -> dict[str, str]:
    """Moves that git has not been told of yet. The content must match, and single out one file on each side."""
    before, after = defaultdict(list), defaultdict(list)
    for path in gone:
        before[old.ids[path]].append(path)
    like = next(iter(before), "")
    for path in added if gone else ():
        try:
            content_id = new.known_id(path) or blob_id(new.read(path, MAX_SOURCE_BYTES).replace(b"\r\n", b"\n"), like)
        except UnreadableError:
            continue
        if content_id in before and content_id not in _EMPTY:
            after[content_id].append(path)
    moves = {}
    for content_id, arrivals in after.items():
        departures = before[content_id]
        if len(departures) == len(arrivals) == 1:
            moves[departures[0]] = arrivals[0]
            continue
        sources, targets = _unique_names(departures), _unique_names(arrivals)
        moves.update({sources[name]: targets[name] for name in sources.keys() & targets.keys()})
    return moves


def _unique_names(paths: list[str]) -> dict[str, str]:
    named = defaultdict(list)
    for path in paths:
        named[basename(path)].append(path)
    return {name: found[0] for name, found in named.items() if len(found) == 1}
