"""Does this file import that one?"""

import re
from collections.abc import Iterator, Mapping
from posixpath import basename, dirname

from graphvet.claims.judges.words import is_mentioned, line_before, mentions
from graphvet.claims.verdict import SYNTAX_ERRORS, UNKNOWN_LANGUAGE, Judgement, contradicted, unverified
from graphvet.model.code import Code, Link
from graphvet.model.facts import Import
from graphvet.model.ids import stem


class ImportJudge:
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
        if line := direct.get(target) or self._line_of_barrel(direct, target) or code.used_files(path).get(target):
            return Judgement("verified", "", line)
        if (text := code.text(path)) is None:
            return unverified(code.why_unreadable(path))
        if code.sees_without_import(path, target):
            return unverified("visible without an import")
        if any(self._may_lead_to(link, text, target) for link in code.links(path)):
            return unverified("unresolved import")
        if facts.has_opaque_imports and self._may_compute(path, text, target):
            return unverified("the file imports by computed names")
        if facts.has_errors and is_mentioned(text, self._module_name(target)):
            return SYNTAX_ERRORS
        if self._is_named(text, target):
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
        yield from (link for link in self._code.links(path) if link.imported.kind == "import" and link.certain)
        yield from (Link(Import(file, line, kind="use"), (file,)) for file, line in self._code.used_files(path).items())

    def _line_of_barrel(self, direct: Mapping[str, int], target: str) -> int:
        self._code.prepare(direct)
        return next((line for file, line in direct.items() if target in self.behind(file)), 0)

    def _may_lead_to(self, link: Link, text: str, target: str) -> bool:
        """An unresolved relative import names its file. Any other may be an alias, if something hints at the target."""
        if link.files or link.external:
            return False
        module = link.imported.module
        if module.startswith(".") or not self._code.idioms(target).has_import_aliases:
            return self._module_name(target) in (*re.split(r"[/.]", module), *link.imported.names)
        return (
            _has_word(module, self._module_name(target))
            or _has_word(module, basename(dirname(target)))
            or self._uses(text, target)
        )

    def _may_compute(self, path: str, text: str, target: str) -> bool:
        """A computed name may be that of any file below the importer, or in a folder that it names."""
        is_below = target.startswith(path[: path.rfind("/") + 1])
        return is_below or any(_has_word(text, name) for name in target.split("/")[:-1]) or self._uses(text, target)

    def _uses(self, text: str, target: str) -> bool:
        """Whether a text names a file or anything that it offers. True if there is no telling what that is."""
        facts = self._code.facts(target)
        if facts is None or facts.has_errors or self.behind(target):
            return True
        names = {*facts.exported_names, *(each.name for each in facts.definitions if not each.owner)}
        return any(is_mentioned(text, name) for name in names - {"default"}) or _has_word(
            text, self._module_name(target)
        )

    def _is_named(self, text: str, target: str) -> bool:
        """Whether the text has the target's file name, other than as part of the path of another file."""
        name = basename(target)
        for offset in mentions(text, name):
            folder = re.search(r"[^\s/\"'`]+/$", line_before(text, offset))
            tail = f"/{folder[0] if folder else ''}{name}"
            if f"/{target}".endswith(tail) or not any(f"/{file}".endswith(tail) for file in self._code.files):
                return True
        return False

    def _module_name(self, path: str) -> str:
        """The word by which an import would name a file."""
        name = stem(path)
        return stem(dirname(path)) or name if name in self._code.idioms(path).index_stems else name

    def _passed_on(self, path: str) -> Iterator[str]:
        facts = self._code.facts(path)
        if facts is None:
            return
        passes_all = self._code.idioms(path).passes_on_all_imports(path)
        exported = set(facts.exported_names)
        if passes_all or exported or any(imported.kind == "reexport" for imported in facts.imports):
            for link in self._code.links(path):
                if passes_all or link.imported.kind == "reexport" or not exported.isdisjoint(link.imported.names):
                    yield from link.files


def _has_word(text: str, word: str) -> bool:
    """Letter case and a plural ending are ignored."""
    return bool(word) and (word.lower().removesuffix("s") or word) in text.lower()
