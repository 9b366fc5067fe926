"""Imports that spell out their file or package, read with patterns: C, C++, Go, Java, PHP and Dart."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from judges.ctags import without_comments
from judges.facts import Import, family_of

MANIFESTS = ("go.mod", "pubspec.yaml")
_PATTERNS = {
    "C": r'^[ \t]*#\s*include\s*["<]([^">\n]+)',
    "Go": r'^[ \t]*(?:import\s+)?(?:[\w.]+[ \t]+)?"([^"\n]+)"[ \t\r]*$',
    "Java": r"^import\s+(?:static\s+)?([\w.]+)",
    "PHP": r"^use\s+\\?([\w\\]+)",
    "Dart": r"""^(?:import|export|part)\s+['"]([^'"]+)""",
}


class Includes:
    def __init__(self, tracked: set[str], texts: dict[str, str], manifests: dict[str, str]) -> None:
        self._tracked, self._texts = tracked, texts
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(tracked):
            self._by_name[posixpath.basename(path)].append(path)
        homes = {
            posixpath.dirname(path): match[1]
            for path, text in manifests.items()
            if (match := re.search(r"^(?:module|name:)\s+(\S+)", text, re.MULTILINE))
        }
        self._declared: dict[str, list[str]] = defaultdict(list)
        for path, text in texts.items():
            for name in _import_names(path, text, homes):
                self._declared[name].append(path)

    def of(self, path: str) -> list[Import] | None:
        if (family := family_of(path)) not in _PATTERNS:
            return None
        code = without_comments(path, self._texts[path])
        if family == "Go":
            code = re.split(r"^(?:func|type|var|const)\b", code, maxsplit=1, flags=re.MULTILINE)[0]
        found = []
        for match in re.finditer(_PATTERNS[family], code, re.MULTILINE):
            options = self._options(path, match[1])
            files, maybe = (options, []) if len(options) == 1 or family == "Go" else ([], options)
            passes_on = family == "C" or match[0].startswith(("export", "part"))
            is_plain = family == "C" or not passes_on
            found.append(Import(code.count("\n", 0, match.start(1)) + 1, match[1], files, maybe, is_plain, passes_on))
        return found

    def _options(self, path: str, module: str) -> list[str]:
        family, beside = family_of(path), posixpath.normpath(posixpath.join(posixpath.dirname(path), module))
        if family in ("C", "Dart") and beside in self._tracked:
            return [beside]
        if family == "C":
            ending = "/" + re.sub(r"^(\.\.?/)+", "", module)
            return [each for each in self._by_name[posixpath.basename(module)] if f"/{each}".endswith(ending)]
        # A Java import may name a member of its class.
        return self._declared.get(module) or self._declared.get(module.rpartition(".")[0] * (family == "Java"), [])


def _import_names(path: str, text: str, homes: dict[str, str]) -> Iterator[str]:
    family, stem = family_of(path), posixpath.basename(path).partition(".")[0]
    if family in ("Java", "PHP"):
        if match := re.search(r"^(?:package|namespace)\s+([\w.\\]+)", text, re.MULTILINE):
            yield match[1] + ("." if family == "Java" else "\\") + stem
        return
    for folder, name in homes.items():
        inside = posixpath.relpath(path, folder or ".")
        if family == "Go" and not inside.startswith(".."):
            yield posixpath.dirname(f"{name}/{inside}")
        elif family == "Dart" and inside.startswith("lib/"):
            yield f"package:{name}/{inside.removeprefix('lib/')}"
