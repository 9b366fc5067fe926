"""Where the files that have gone since a commit went."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from graphvet.code.cache import Cache
from graphvet.code.commit_tree import CommitTree
from graphvet.code.git import Git, decode
from graphvet.code.languages.paths import basename
from graphvet.code.text import MAX_SOURCE_BYTES
from graphvet.code.tree import Tree, blob_id
from graphvet.model.code import Changes

_DEPARTURES = ("-M", "-l5000", "--diff-filter=RD", "--raw", "--no-abbrev", "-z", "--relative")
_NO_PROGRAMS = ("--no-ext-diff", "--no-textconv", "--ignore-submodules")
_MAX_COMMITS = 5000
_MAX_TRACED = 200  # they go on a command line
_EMPTY = {blob_id(b""), blob_id(b"", "0" * 64)}


def find_renames(git: Git, cache: Cache, old: CommitTree, new: Tree, head: str, changes: Changes) -> dict[str, str]:
    """`head` is the commit of `new`, or the one that the working tree stands on."""
    if not changes.deleted:
        return {}
    whereabouts = _committed(git, cache, old.commit, head) if head != old.commit else {}
    if new.commit is None and not all(whereabouts.get(path) in new.files for path in changes.deleted):
        staged = git.run("diff-index", "--cached", *_DEPARTURES, *_NO_PROGRAMS, head)
        whereabouts = _follow([list(whereabouts.items()), list(_pairs(staged))])
    moves = {path: whereabouts[path] for path in sorted(changes.deleted) if whereabouts.get(path) in new.files}
    moves |= _same_content(old, new, changes.deleted - moves.keys(), changes.added - set(moves.values()))
    return _without_boilerplate(old, moves)


def _without_boilerplate(old: CommitTree, moves: dict[str, str]) -> dict[str, str]:
    """Git pairs the tsconfig.json of a deleted package with that of a new one. Such a copy moves only in company."""
    copies = Counter(old.ids.values())
    routes = {_route(path, moved) for path, moved in moves.items() if copies[old.ids[path]] == 1}
    return {path: moved for path, moved in moves.items() if _route(path, moved) in routes}


def _route(path: str, moved: str) -> tuple[str, str]:
    """The directories that a move leaves and enters, less the end that they share."""
    before, after = path.split("/")[:-1], moved.split("/")[:-1]
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    return "/".join(before), "/".join(after)


def trace(git: Git, cache: Cache, head: str, paths: list[str]) -> dict[str, str]:
    """Where files went that left at some unknown point before `head`."""
    pathspecs = [f":(literal){path}" for path in sorted(paths)[:_MAX_TRACED]]
    key = f"trace {head} {blob_id(repr(pathspecs).encode())}"
    if (known := cache.get(key, dict[str, str])) is not None:
        return known
    commits = _commits(git, head)
    deletions = git.run("diff-tree", "-r", "--stdin", "-s", "--diff-filter=D", "--", *pathspecs, stdin=commits)
    moves = _renames_in(git, commits[commits.find(deletions.split()[0]) :]) if deletions else {}
    if not git.shallow:  # or a deeper fetch would change the answer
        cache.put(key, moves)
    return moves


def _committed(git: Git, cache: Cache, start: str, end: str) -> dict[str, str]:
    """Commit by commit, since a file that was moved and then rewritten no longer resembles its old self."""
    key = f"renames {start} {end}"
    if (known := cache.get(key, dict[str, str])) is not None:
        return known
    direct = git.run("diff-tree", "-r", *_DEPARTURES, *_NO_PROGRAMS, start, end)
    moves = {old: new for old, new in _pairs(direct) if new} | _renames_in(git, _commits(git, f"{start}..{end}"))
    if direct is not None and not git.shallow:
        cache.put(key, moves)
    return moves


def _commits(git: Git, span: str) -> bytes:
    """The oldest first."""
    return git.run("rev-list", "--topo-order", "--reverse", "--no-merges", f"-{_MAX_COMMITS}", span, "--") or b""


def _renames_in(git: Git, commits: bytes) -> dict[str, str]:
    # A commit with an object missing ends the command, and what it printed before that still holds.
    log = git.attempt("diff-tree", "-r", "--stdin", *_DEPARTURES, *_NO_PROGRAMS, stdin=commits)
    return _follow(_steps(log.stdout if log else b""))


def _steps(output: bytes) -> Iterator[list[tuple[str, str]]]:
    """For each commit, the paths that it vacates and where their files go: "" for nowhere."""
    fields = iter(decode(output).split("\0"))
    step: list[tuple[str, str]] = []
    for field in fields:
        if field.startswith(":"):
            *_, content_id, _, status = field.split(" ")
            old, new = next(fields, ""), next(fields, "") if status.startswith("R") else ""
            step.append((old, "" if content_id in _EMPTY else new))  # git pairs any two empty files
        else:  # the next commit's hash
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
    return {old: new for old, new in last.items() if new}


def _same_content(old: CommitTree, new: Tree, gone: frozenset[str], added: frozenset[str]) -> dict[str, str]:
    """Moves that git has not been told of yet. The content must match, and single out one file on each side."""
    before, after = defaultdict(list), defaultdict(list)
    for path in gone:
        before[old.ids[path]].append(path)
    like = next(iter(before), "")
    for path in added if gone else ():
        for content_id in new.content_ids(path, like, MAX_SOURCE_BYTES):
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
