"""Finds Dart libraries by `package:` URI, by relative URI and by name."""

import re
from functools import cached_property

from graphvet.code.languages.base import Resolution, Resolver
from graphvet.code.languages.paths import ancestors, join, nearest, parent
from graphvet.model.facts import Import

_PACKAGE_NAME = re.compile(r"^name:\s*['\"]?(\w+)", re.MULTILINE)
_PART_OF = ("part of",)


class DartResolver(Resolver):
    def resolve(self, path: str, imported: Import) -> Resolution:
        located = self._locate(path, imported)
        if imported.kind == "module" or not located.files:
            return located
        return Resolution(located.files, also=self._parts(located.files[0]), certain=located.certain)

    def sees_without_import(self, path: str, other: str) -> bool:
        """A part shares the other parts and the imports of its library."""
        for directive in self._directives(path):
            for library in self._locate(path, directive).files if directive.names == _PART_OF else ():
                for imported in self._directives(library):
                    resolution = self.resolve(library, imported)
                    if other in resolution.files or other in resolution.also:
                        return True
        return False

    def _locate(self, path: str, imported: Import) -> Resolution:
        uri = imported.module
        if uri.startswith("package:"):
            return self._in_package(path, uri.removeprefix("package:"))
        if ":" in uri:
            return Resolution(external=uri.startswith("dart:"))
        if imported.names == _PART_OF and not uri.endswith(".dart"):
            return self._library_named(path, uri)
        library_root = next((directory for directory in ancestors(path) if directory in self._library_roots), None)
        target = join(parent(path), uri)
        if library_root is not None and (uri.startswith("/") or not target.startswith(library_root + "/")):
            # Within lib/, a URI is resolved against the package, and cannot climb out of it.
            target = join(library_root, re.sub(r"^(?:\.\./|/)+", "", uri))
        return Resolution((target,) if target in self.project.files else ())

    def _in_package(self, path: str, uri: str) -> Resolution:
        package, _, rest = uri.partition("/")
        roots = [root for root, name in self._library_roots.items() if name == package]
        if roots:
            return Resolution(nearest(path, self.project.files & {join(root, rest) for root in roots}))
        if any(join(directory, "lib") in self._library_roots for directory in ancestors(path)):
            return Resolution(external=True)
        # No pubspec.yaml says what this file's own package is called.
        guesses = {join(directory, place, rest) for directory in ancestors(path) for place in ("lib", ".")}
        return Resolution(nearest(path, self.project.files & guesses), certain=False)

    def _library_named(self, path: str, name: str) -> Resolution:
        for directory in ancestors(path):
            for other in self.project.files_in(directory):
                if other.endswith(".dart") and f"library {name};" in (self.project.text(other) or ""):
                    return Resolution((other,))
        return Resolution()

    def _parts(self, library: str) -> tuple[str, ...]:
        parts = (found for found in self._directives(library) if found.kind == "module")
        return tuple(path for part in parts for path in self._locate(library, part).files)

    def _directives(self, path: str) -> tuple[Import, ...]:
        facts = self.project.facts(path)
        return facts.imports if facts else ()

    @cached_property
    def _library_roots(self) -> dict[str, str]:
        """Each package's lib directory -> its name."""
        return {
            join(parent(path), "lib"): named[1]
            for path in self.project.files_named("pubspec.yaml")
            if (named := _PACKAGE_NAME.search(self.project.text(path) or ""))
        }
