"""The code that a graph is checked against, with its scope and its history."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import takewhile
from posixpath import dirname

import msgspec

from graphvet.code.cache import Cache
from graphvet.code.commit_tree import CommitTree
from graphvet.code.git import Git, decode, encode
from graphvet.code.ignore import gitignore_excludes, ignore_text
from graphvet.code.renames import find_renames, trace
from graphvet.code.scope import Scope
from graphvet.code.snapshot import MAX_HASHED_BYTES, Progress, Snapshot
from graphvet.code.tree import Tree, UnreadableError, stays_inside
from graphvet.code.working_tree import WorkingTree
from graphvet.files import decoding
from graphvet.model.code import Changes, UnreadableSidecar
from graphvet.model.vocabulary import DATA_DIRECTORIES

_MAX_COMMIT_BYTES = 1 << 20
_MAX_SIDECAR_BYTES = 256 << 20
_MAX_REWRITES = 50
_ANALYSIS_MARK = re.compile(rb'"(?:analyzedAt|gitCommitHash)"\s*:\s*"([^"]+)"')


class Repository(Snapshot):
    """Implements `Source`."""

    def __init__(
        self, git: Git, tree: Tree, cache: Cache, graph_name: str | None, own_files: Set[str], progress: Progress
    ) -> None:
        super().__init__(tree, cache, progress)
        self.root = git.root
        self.graph_name = graph_name
        self.shallow = git.shallow
        self._git = git
        self._own_files = own_files
        self._disk = tree if tree.commit is None else WorkingTree(git, cache)
        self._commits: dict[str, str | None] = {}
        self._trees: dict[str, CommitTree | None] = {tree.commit: tree} if isinstance(tree, CommitTree) else {}
        self._snapshots: dict[str | None, Snapshot] = {tree.commit: self}
        self._changes: dict[str, Changes] = {}
        self._renames: dict[str, dict[str, str]] = {}
        self._graph_commits: dict[str, list[str]] = {}
        self._sidecars: dict[str, object] = {}
        self._ignored: dict[str, bool] = {}

    @property
    def git_problem(self) -> str | None:
        return self._git.problem

    def in_scope(self, path: str) -> bool:
        return path not in self._own_files and self._scope.admits(path)

    def git_ignored(self, paths: Iterable[str]) -> Set[str]:
        asked = {path for path in paths if path not in self.files and self.kind(path) in ("file", "absent")}
        if new := [path for path in asked if path not in self._ignored]:
            ignored = self._ask_git_ignored(new)
            if ignored is None:
                ignored = gitignore_excludes(self._tree, new)
            self._ignored.update((path, path in ignored) for path in new)
        return {path for path in asked if self._ignored[path]}

    @property
    def has_sidecars(self) -> bool:
        directory, _, graph = (self.graph_name or "").rpartition("/")
        return graph == "knowledge-graph.json" and directory in DATA_DIRECTORIES

    def sidecar(self, name: str) -> object:
        if not self.has_sidecars:
            return None
        if name not in self._sidecars:
            path = f"{dirname(self.graph_name or '')}/{name}"
            try:
                data = self._disk.read(path, _MAX_SIDECAR_BYTES)
                self._sidecars[name] = msgspec.json.decode(decoding.decode(data), type=dict)
            except (UnreadableError, ValueError, RecursionError) as error:
                self._sidecars[name] = None if self._disk.kind(path) == "absent" else UnreadableSidecar(str(error))
        return self._sidecars[name]

    def assume_sidecar(self, name: str, content: bytes) -> None:
        self._sidecars[name] = msgspec.json.decode(content)

    def at_head(self) -> "Repository | None":
        tree = self._tree_at("HEAD")
        if tree is None or not any(map(self.in_scope, tree.files)):
            return None
        head = Repository(self._git, tree, self._cache, self.graph_name, self._own_files, self._progress)
        head._disk, head._commits, head._trees, head._sidecars = self._disk, self._commits, self._trees, self._sidecars
        head._commits[tree.commit] = tree.commit
        head._scope = self._scope
        return head

    def descends_from(self, commit: str) -> bool:
        older, head = self.resolve(commit), self.resolve("HEAD")
        if older is None or head is None:
            return False
        return older == head or self._git.run("merge-base", "--is-ancestor", older, head) is not None

    def resolve(self, revision: str) -> str | None:
        if revision not in self._commits:
            self._commits[revision] = resolve_commit(self._git, revision)
        return self._commits[revision]

    def graph_commit(self) -> str | None:
        return self._graph_commit

    def analysis_commit(self) -> str | None:
        commits = self._commits_of_the_analysis
        if not commits or self.graph_name is None:
            return None
        try:
            marks = set(_ANALYSIS_MARK.findall(self._disk.read(self.graph_name, _MAX_SIDECAR_BYTES)))
        except UnreadableError:
            return None
        return commits[-1] if self._analysis_marks(commits[0]) <= marks else None

    def graph_commits_since(self, revision: str) -> Sequence[str]:
        commit = self.resolve(revision)
        if self.graph_name is None:
            return ()
        if commit is None:
            return self._commits_of_the_analysis
        if commit not in self._graph_commits:
            listed = self._git.run("rev-list", f"{commit}..HEAD", "--", f":(literal){self.graph_name}")
            self._graph_commits[commit] = decode(listed or b"").split()
        return self._graph_commits[commit]

    def at(self, revision: str) -> Snapshot | None:
        tree = self._tree_at(revision)
        if tree is None:
            return None
        if tree.commit not in self._snapshots:
            self._snapshots[tree.commit] = Snapshot(tree, self._cache, self._progress)
        return self._snapshots[tree.commit]

    def changes_since(self, revision: str) -> Changes | None:
        old = self._tree_at(revision)
        if old is None:
            return None
        if old.commit not in self._changes:
            new = self._tree
            self._changes[old.commit] = Changes(
                added=frozenset(path for path in new.files if path not in old.ids),
                modified=frozenset(path for path in old.ids.keys() & new.files if _differs(new, path, old.ids[path])),
                deleted=frozenset(path for path in old.ids if path not in new.files and new.kind(path) == "absent"),
            )
        return self._changes[old.commit]

    def renames_since(self, revision: str) -> Mapping[str, str]:
        old, changes, head = self._tree_at(revision), self.changes_since(revision), self.resolve(self.commit or "HEAD")
        if old is None or changes is None or head is None:
            return {}
        if old.commit not in self._renames:
            self._renames[old.commit] = find_renames(self._git, self._cache, old, self._tree, head, changes)
        return self._renames[old.commit]

    def trace(self, paths: Iterable[str]) -> Mapping[str, str]:
        wanted = [path for path in paths if stays_inside(path)]
        head = self.resolve(self.commit or "HEAD") if wanted else None
        moves = trace(self._git, self._cache, head, wanted) if head else {}
        return {path: moves[path] for path in wanted if moves.get(path) in self.files}

    def close(self) -> None:
        self._git.close()
        self._cache.save()

    @cached_property
    def _graph_commit(self) -> str | None:
        return last_change(self._git, self.graph_name) if self.graph_name else None

    @cached_property
    def _commits_of_the_analysis(self) -> list[str]:
        """Where git lacks the revision: the latest commits whose graph has one time and hash of analysis."""
        if (last := self._graph_commit) is None:
            return []
        key = f"rewrites {last} {self.graph_name}"
        if known := self._cache.get(key, list[str]):
            return known
        listed = self._git.run("rev-list", f"-{_MAX_REWRITES}", last, "--", f":(literal){self.graph_name}")
        older = decode(listed or b"").split()[1:]
        marks = self._analysis_marks(last) if older else None
        commits = [last, *takewhile(lambda commit: marks and self._analysis_marks(commit) == marks, older)]
        if listed and not self.shallow:
            self._cache.put(key, commits)
        return commits

    def _analysis_marks(self, commit: str) -> set[bytes]:
        graph = self._git.read(f"{commit}:{self._git.prefix}{self.graph_name}", _MAX_SIDECAR_BYTES)
        return set(_ANALYSIS_MARK.findall(graph.data or b"")) if graph else set()

    @cached_property
    def _scope(self) -> Scope:
        """An ignore file that was never committed shaped the graph all the same, so the disk stands in for it."""
        first_choice = (self.graph_name or "").partition("/")[0]
        directories = [name for name in DATA_DIRECTORIES if name == first_choice] or DATA_DIRECTORIES
        directory = next((name for name in directories if self._disk.kind(name) == "directory"), directories[-1])
        paths = (f"{directory}/.understandignore", ".understandignore")
        patterns = "\n".join(ignore_text(self._tree, path) or ignore_text(self._disk, path) for path in paths)
        return Scope(patterns)

    def _tree_at(self, revision: str) -> CommitTree | None:
        commit = self.resolve(revision)
        if commit and commit not in self._trees:
            self._trees[commit] = CommitTree.load(self._git, commit)
        return self._trees[commit] if commit else None

    def _ask_git_ignored(self, paths: list[str]) -> set[str] | None:
        if isinstance(self._tree, WorkingTree) and not self._tree.is_listed_by_git:
            return None
        try:
            request = encode("".join(f"./{path}\0" for path in paths))  # "./" keeps a leading colon from being magic
        except UnicodeError:
            return None
        done = self._git.attempt("check-ignore", "-z", "--stdin", stdin=request)
        if done is None or done.returncode > 1:
            return None
        return {path.removeprefix("./") for path in decode(done.stdout).split("\0")}


def _differs(tree: Tree, path: str, content_id: str) -> bool:
    """Line ends aside. Nothing shows that an unreadable file has changed."""
    ids = tree.content_ids(path, content_id, MAX_HASHED_BYTES)
    return bool(ids) and content_id not in ids


def resolve_commit(git: Git, revision: str) -> str | None:
    named = git.read(revision, _MAX_COMMIT_BYTES) if revision else None
    if named and named.type == "tag":
        named = git.read(named.id + "^{commit}", _MAX_COMMIT_BYTES)
    return named.id if named and named.type == "commit" else None


def last_change(git: Git, path: str) -> str | None:
    return decode(git.run("rev-list", "-1", "HEAD", "--", f":(literal){path}") or b"").strip() or None
