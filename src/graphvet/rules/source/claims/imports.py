"""Does this file import that one?"""

import re
from collections.abc import Iterator, Mapping

from graphvet.model.source import Code, Link
from graphvet.rules.source.claims.names import is_mentioned
from graphvet.rules.source.claims.verdict import (
    SYNTAX_ERRORS,
    UNKNOWN_LANGUAGE,
    Judgement,
    contradicted,
    unverified,
)

_BARREL_STEMS = frozenset({"__init__", "index", "mod", "lib"})
_HEADER_ENDINGS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inl")


class Imports:
    def __init__(self, code: Code) -> None:
        self._code = code
        self._direct: dict[str, dict[str, int]] = {}
        self._behind: dict[str, frozenset[str]] = {}

    def judge(self, path: str, target: str) -> Judgement:
        code = self._code
        facts = code.facts(path)
        if facts is None:
            return unverified(code.why_unreadable(path)) if code.family(path) else UNKNOWN_LANGUAGE
        direct = self.direct(path)
        if line := direct.get(target) or next((at for file, at in direct.items() if target in self.behind(file)), 0):
            return Judgement("verified", "", line)
        if code.sees_without_import(path, target):
            return unverified("visible without an import")
        if any(_may_lead_to(link, target) for link in code.links(path)):
            return unverified("unresolved import")
        if facts.has_opaque_imports:
            return unverified("the file imports by computed names")
        text = code.text(path) or ""
        if facts.has_errors and is_mentioned(text, _module_name(target)):
            return SYNTAX_ERRORS
        if target.rpartition("/")[2] in text:
            return unverified("named, but not in an import")
        return contradicted("")

    def direct(self, path: str) -> Mapping[str, int]:
        """The files that a file's imports name or load, each with the line of its first import."""
        if path not in self._direct:
            links = reversed(self._code.links(path))
            self._direct[path] = {file: link.imported.line for link in links for file in link.files + link.also}
        return self._direct[path]

    def behind(self, barrel: str) -> frozenset[str]:
        """The files whose names a file passes on, through any number of others."""
        if barrel not in self._behind:
            pending, seen = [barrel], set[str]()
            while pending:
                found = set(self._passed_on(pending.pop())) - seen
                seen |= found
                pending += found
            self._behind[barrel] = frozenset(seen)
        return self._behind[barrel]

    def demanded(self, path: str) -> Iterator[Link]:
        """The imports that a graph should have an edge for."""
        return (link for link in self._code.links(path) if link.imported.kind == "import" and link.certain)

    def _passed_on(self, path: str) -> Iterator[str]:
        facts = self._code.facts(path)
        if facts is None:
            return
        passes_all = path.endswith(_HEADER_ENDINGS) or _stem(path) == "__init__"
        exported = set(facts.exported_names)
        if passes_all or exported or any(imported.kind == "reexport" for imported in facts.imports):
            for link in self._code.links(path):
                if passes_all or link.imported.kind == "reexport" or not exported.isdisjoint(link.imported.names):
                    yield from link.files


def _may_lead_to(link: Link, target: str) -> bool:
    """An unresolved relative import names its file. Any other may be an alias for anything."""
    if link.files or link.external:
        return False
    module = link.imported.module
    return not module.startswith(".") or _module_name(target) in re.split(r"[/.]", module)


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


def _module_name(path: str) -> str:
    """The word by which an import would name a file."""
    stem = _stem(path)
    return _stem(path.rpartition("/")[0]) or stem if stem in _BARREL_STEMS else stem
