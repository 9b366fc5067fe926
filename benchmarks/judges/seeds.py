"""A graph that is true by the judges' facts, with known faults put in."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from judges.checkout import Checkout
from judges.facts import SLACK, family_of, language_of
from judges.graph import Edge, Graph, Node
from judges.verdicts import is_stranger, not_named

KINDS = {
    "invented file": "missing-file",
    "invented symbol": "missing-symbol",
    "only in a comment": "missing-symbol",
    "only imported": "missing-symbol",
    "shifted range": "wrong-lines",
    "unrelated import": "unsupported-import",
    "dropped import": "missing-import",
}
_ENDINGS = ("Helper", "Async", "Impl", "_all", "s", "2")
_PACKAGE_IS_FOLDER = ("Go", "Java", "Kotlin", "C#", "Swift", "PHP")
_LONGEST_SHIFT = 40


class Claim(NamedTuple):
    kind: str
    path: str
    subject: str  # of the finding that would contradict it


class SeededGraph:
    """`truths` should raise no finding, and each of `faults` should raise one."""

    def __init__(self, checkout: Checkout, seed: str, per_kind: int) -> None:
        self._checkout, self._facts, self._random = checkout, checkout.facts, Random(seed)
        self._nodes: dict[str, Node] = {}
        self._edges: dict[str, Edge] = {}
        self._by_family: dict[str, list[str]] = defaultdict(list)
        self.truths: dict[str, Claim] = {}
        self.faults: list[Claim] = []
        by_language = defaultdict(list)
        for path in self._facts:
            self._add_truths(path)
            by_language[language_of(path)].append(path)
            self._by_family[family_of(path)].append(path)
        for kind in KINDS:
            # Invented files stay few, since a graph that is mostly invented gets one finding for them all.
            for paths in by_language.values():
                self._add_faults(kind, paths, min(per_kind, len(paths) // 5) if kind == "invented file" else per_kind)
        self.graph = Graph(list(self._nodes.values()), list(self._edges.values()), "")

    def _add_truths(self, path: str) -> None:
        facts = self._facts[path]
        self._file(path)
        self.truths[path] = Claim("file", path, path)
        for each in facts.definitions:
            if each.is_symbol and each.name.isidentifier():
                subject = self._symbol(path, each.name, (each.start, each.end) if each.end else None)
                self.truths[subject] = Claim("symbol", path, subject)
        for each in facts.imports or []:
            for target in each.files:
                if target in self._facts and target != path:
                    subject = self._edge(path, target)
                    self.truths[subject] = Claim("import", path, subject)

    def _add_faults(self, kind: str, paths: list[str], count: int) -> None:
        """One to a file, so that they spread."""
        make = getattr(self, "_" + kind.replace(" ", "_"))
        wanted = len(self.faults) + count
        for path in self._shuffled(paths):
            if len(self.faults) < wanted and (subject := next(make(path), None)):
                self.faults.append(Claim(kind, path, subject))
                self.truths.pop(subject, None)

    def _invented_file(self, path: str) -> Iterator[str]:
        folder, name = posixpath.split(path)
        stem, extension = posixpath.splitext(name)
        invented = posixpath.join(folder, stem + self._random.choice(_ENDINGS) + extension)
        if invented not in self._checkout.paths:
            yield self._file(invented)

    def _invented_symbol(self, path: str) -> Iterator[str]:
        """A real name with an ending, or a name that belongs to another file."""
        facts, other = self._facts[path], self._facts[self._random.choice(self._by_family[family_of(path)])]
        near = [each.name + self._random.choice(_ENDINGS) for each in facts.definitions if each.is_symbol]
        foreign = [each.name for each in other.definitions if each.is_symbol]
        names = self._random.choice((near, foreign)) or near or [f"load{self._random.choice(_ENDINGS)}"]
        return self._undefined(path, set(names) - facts.words - facts.comment_words)

    def _only_in_a_comment(self, path: str) -> Iterator[str]:
        words = filter(str.isascii, self._facts[path].comment_words)  # prose without spaces is no name
        return self._undefined(path, {word for word in words if re.search(r"[a-z][A-Z]|[a-z]_[a-z]", word)})

    def _only_imported(self, path: str) -> Iterator[str]:
        facts = self._facts[path]
        names = facts.imported_names - facts.exported_names
        if family_of(path) in ("Java", "PHP"):
            names = {re.split(r"[.\\]", each.module)[-1] for each in facts.imports or []}
        elif family_of(path) in ("Rust", "Kotlin"):
            pattern = r"^(?:use|import) [\w:.]+[:.](\w+);?$"
            names = set(re.findall(pattern, self._checkout.text(path) or "", re.MULTILINE))
        return self._undefined(path, names)

    def _shifted_range(self, path: str) -> Iterator[str]:
        facts = self._facts[path]
        for each in self._shuffled([each for each in facts.definitions if each.is_symbol and each.end]):
            shift = self._random.choice((-1, 1)) * self._random.randint(SLACK + 1, _LONGEST_SHIFT)
            lines = (each.start + shift, each.end + shift)
            is_wrong = all(other.fits(*lines) is False for other in facts.named(each.name))
            if is_wrong and lines[0] > 0 and each.name.isidentifier():
                yield self._symbol(path, each.name, lines)

    def _unrelated_import(self, path: str) -> Iterator[str]:
        imports, reached = self._facts[path].imports, self._checkout.reached(path, through_any=True)
        for target in self._shuffled(self._by_family[family_of(path)]):
            is_one_package = family_of(path) in _PACKAGE_IS_FOLDER and _folder(path) == _folder(target)
            if target == path or target in reached or is_one_package:
                continue
            # A PHP or Java file may name a class in full, with no import.
            if family_of(path) in ("Java", "PHP") or imports is None:
                if is_stranger(self._checkout, path, target):
                    yield self._edge(path, target)
            elif not_named(imports, target):
                yield self._edge(path, target)

    def _dropped_import(self, path: str) -> Iterator[str]:
        for each in self._shuffled(self._facts[path].imports or []):
            if each.is_plain and len(each.files) == 1:
                subject = f"file:{path} -> file:{each.files[0]}"
                if self._edges.pop(subject, None):
                    yield subject

    def _undefined(self, path: str, names: set[str]) -> Iterator[str]:
        for name in self._shuffled(sorted(names)):
            is_new = f"function:{path}:{name}" not in self._nodes
            if name.isidentifier() and is_new and not self._facts[path].named(name):
                yield self._symbol(path, name, None)

    def _file(self, path: str) -> str:
        self._nodes[f"file:{path}"] = Node(f"file:{path}", "file", posixpath.basename(path), path)
        return path

    def _symbol(self, path: str, name: str, lines: tuple[int, int] | None) -> str:
        node = Node(f"function:{path}:{name}", "function", name, path, lines)
        self._nodes[node.id] = node
        return node.id

    def _edge(self, path: str, target: str) -> str:
        subject = f"file:{path} -> file:{target}"
        self._edges[subject] = Edge(f"file:{path}", f"file:{target}", "imports")
        return subject

    def _shuffled(self, items: list) -> list:
        return self._random.sample(items, len(items))


def _folder(path: str) -> str:
    return posixpath.dirname(path)
