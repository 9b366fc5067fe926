"""How rules see the code. Every answer is worked out on first use and kept.

Paths are relative to the root, with forward slashes. Any string is safe to ask about.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from graphvet.model.facts import Definition, FileFacts, Import, Lineage, Reference, Role, Target
from graphvet.model.graph import Graph
from graphvet.model.idioms import Idioms
from graphvet.model.sketch import Sketch

T = TypeVar("T")
# The last three cannot be looked into: a submodule, a path that a sparse checkout leaves out, and one that
# leaves the root or is no regular file.
PathKind = Literal["file", "directory", "absent", "submodule", "sparse", "unsafe"]
DigestMatch = Literal["same", "line ends", "different", "unreadable"]
# Why a claim about such a path stays unverified.
CLOSED_PATHS: dict[PathKind, str] = {
    "submodule": "in a submodule",
    "sparse": "not in the sparse checkout",
    "unsafe": "outside the root, or not a regular file",
}
NOT_FETCHED = "content not in this clone"


class Link(Struct, frozen=True, gc=False):
    """An import and where it leads. With no files and not external, it is unresolved."""

    imported: Import
    files: tuple[str, ...] = ()  # what it names; an edge to any one of them covers the import
    also: tuple[str, ...] = ()  # what it loads besides
    external: bool = False
    certain: bool = True


class Changes(Struct, frozen=True):
    """How the code differs from an earlier commit. A moved file is deleted and added."""

    added: frozenset[str] = frozenset()
    modified: frozenset[str] = frozenset()
    deleted: frozenset[str] = frozenset()

    @property
    def paths(self) -> frozenset[str]:
        return self.added | self.modified | self.deleted


class Fingerprint(Struct, frozen=True, array_like=True, gc=False):
    """A file as upstream's fingerprints.json knows it."""

    sha256: str
    lines: int


class UnreadableSidecar(Struct, frozen=True):
    reason: str


class Code(Protocol):
    """One state of the code: the working tree, or a commit."""

    @property
    def commit(self) -> str | None:
        """None for the working tree."""

    @property
    def files(self) -> Set[str]:
        """The regular files that git does not ignore."""

    def kind(self, path: str) -> PathKind: ...

    def spelling(self, path: str) -> str:
        """The path as the project spells it, which may be with accents that are composed or decomposed."""

    def text(self, path: str) -> str | None:
        """None if the file is absent, binary, huge, minified, badly encoded or unsafe to read."""

    def is_own_output(self, path: str) -> bool:
        """Whether graphvet wrote the file, as it does a baseline or a report. This reads the file."""

    def why_unreadable(self, path: str) -> str:
        """Why `text` gives None, such as "binary file"."""

    def family(self, path: str) -> str | None:
        """The group of languages that the file's language can import. None if graphvet has no parser for it."""

    def missing_package(self, path: str) -> str:
        """The package that would parse the file, if it is not installed."""

    def idioms(self, path: str) -> Idioms: ...

    def prepare(self, paths: Iterable[str]) -> None:
        """Parses these files now, in parallel if that pays. Only an optimisation."""

    def with_progress(self, paths: Sequence[str]) -> Iterable[str]:
        """The same paths. If the caller takes long over them, a progress bar shows."""

    def facts(self, path: str) -> FileFacts | None:
        """None if the file is unreadable or its language unknown."""

    def links(self, path: str) -> Sequence[Link]: ...

    def code_lines(self, path: str) -> Sequence[str] | None:
        """The file's lines with comments and docstrings taken out. None if it has no text or no parser."""

    def tokens(self, path: str, start: int = 1, end: int | None = None) -> Sequence[str]:
        """The words and signs of these `code_lines`, both ends included."""

    def content_id(self, path: str) -> str:
        """Git's id of the file's content. Empty if it cannot be read."""

    def sketch(self, path: str, definition: Definition | None = None, lines: Sequence[int] = ()) -> Sketch | None:
        """Of a definition, else of a first and last line, else of the whole file. None if the file has no text."""

    def absent_words(self, words: Set[str], paths: Sequence[str]) -> Set[str]:
        """Those of the words that none of these files has outside its comments."""

    def remembered(self, question: object, kind: type[T], work_out: Callable[[], T], given: object = ()) -> T:
        """An answer that is kept between runs until any of `files` changes, or `given`. The question is plain data.

        `given` is plain data too: all else that the answer rests on, such as the id of a file that git may ignore.
        """

    def has_references(self, path: str) -> bool:
        """False if the file is unreadable, does not parse cleanly, or is in no language that graphvet reads."""

    def references(self, path: str, within: Definition | None = None, name: str = "") -> Iterable[Reference]:
        """The uses of names in a file or in one definition, by line. Giving a name saves resolving the others."""

    def references_where(self, path: str, wanted: Callable[[Role, str, int], bool]) -> Iterable[Reference]:
        """The uses that `wanted` picks by role, name and line. The others are not resolved."""

    def used_files(self, path: str) -> Mapping[str, int]:
        """In languages that need no import for it, the files whose types this one uses, with the first line of each."""

    def lineage(self, target: Target) -> Lineage | None:
        """None if the definition's bases cannot be read."""

    def holder(self, member: Target) -> Target | None:
        """The type that a method or a field belongs to, which may lie in another file."""

    def page_links(self, path: str) -> Sequence[Import]:
        """The links of a Markdown page, of the kinds "link" and "wikilink"."""

    def member(self, target: Target, name: str) -> Sequence[Target]:
        """A type's method or field of this name, its own or inherited."""

    def sees_without_import(self, path: str, other: str) -> bool:
        """Whether code in `path` can use `other` with no import, as within a Go or Java package."""

    def compare_digest(self, path: str, sha256: str) -> DigestMatch:
        """Whether the file hashes to this, as it is or with other line ends."""

    def fingerprint(self, path: str) -> Fingerprint | None:
        """None if the file cannot be read."""


class Source(Code, Protocol):
    """The code that a graph is checked against, with its scope and its history."""

    @property
    def root(self) -> str: ...

    @property
    def graph_name(self) -> str | None:
        """The graph's path from the root. None if it lies elsewhere."""

    @property
    def git_problem(self) -> str | None:
        """Why there is no history to ask, or None if there is."""

    @property
    def shallow(self) -> bool: ...

    @property
    def fetch_command(self) -> str:
        """If a partial clone or Git LFS lacked something that was asked for so far, the command that fetches it."""

    def in_scope(self, path: str) -> bool:
        """Whether the default patterns and .understandignore admit the path. Never true in a data directory."""

    def blob_text(self, content_id: str) -> str | None:
        """The text that has this id in git. None if git lacks it, or if it is no source text."""

    def named_by_gitignore(self) -> Set[str]:
        """The files that an ignore pattern matches, though git tracks them."""

    def git_ignored(self, paths: Iterable[str]) -> Set[str]:
        """Those of the paths, present or not, that git ignores. Ask for many at once."""

    def sidecar(self, name: str) -> object:
        """The decoded JSON file beside the main graph. None if it is absent, or for another graph.

        One that is no JSON object gives an `UnreadableSidecar`.
        """

    @property
    def has_sidecars(self) -> bool:
        """Whether the graph is the main one of a data directory, which meta.json and fingerprints.json are about."""

    @property
    def is_side_graph(self) -> bool:
        """Whether the graph's file name marks it as a domain graph, or as a subdomain graph beside the main one."""

    def assume_sidecar(self, name: str, content: bytes) -> None:
        """Lets `sidecar` answer with content that is about to be written."""

    def at_head(self) -> "Source | None":
        """The same project as HEAD has it. None if git has no commit of it. It is closed with this one."""

    def as_of(self, commit: str) -> "Source | None":
        """The project as a checkout of that commit has it, HEAD and sidecars included. It is closed with this one."""

    def descends_from(self, commit: str) -> bool:
        """Whether git can show that the commit is HEAD or an ancestor of it."""

    def resolve(self, revision: str) -> str | None:
        """The full hash of a commit, or None if git lacks it."""

    def graph_commit(self) -> str | None:
        """The commit that last changed the graph file."""

    def analysis_commit(self) -> str | None:
        """The commit that first saved this analysis of the project. None if it has not been committed."""

    def graph_commits_since(self, revision: str) -> Sequence[str]:
        """The commits that changed the graph file and that the revision does not have, the newest first."""

    def replaced_graphs(self, revision: str) -> Iterator[tuple[str, Graph]]:
        """The graph's versions since the revision, but for today's, each with the last commit that had it."""

    def at(self, revision: str) -> Code | None:
        """The code as it was. None if git lacks the revision."""

    def changes_since(self, revision: str) -> Changes | None:
        """Over all files, in scope or not. None if git lacks the revision."""

    def renames_since(self, revision: str) -> Mapping[str, str]:
        """For the files that have gone since the revision and live on elsewhere, old path to new."""

    def trace(self, paths: Iterable[str]) -> Mapping[str, str]:
        """The same for missing files that went at any point in recent history. Slower: ask for many at once."""

    def versions_since(self, revision: str, paths: Iterable[str]) -> Mapping[str, Sequence[str]]:
        """The files that were added or changed since the revision, if only in the index, each with those commits."""

    def close(self) -> None:
        """Saves the cache and ends the git process."""
