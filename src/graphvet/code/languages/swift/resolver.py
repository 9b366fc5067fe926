"""Finds Swift modules: the targets of Package.swift files, and directories of that name in an Xcode project."""

import re
from functools import cached_property

from graphvet.code.languages.base import Resolution, Resolver
from graphvet.code.languages.paths import ancestors, basename, join, parent
from graphvet.model.facts import Import

_TARGET = re.compile(r'\.(?:target|executableTarget|testTarget|macro|plugin|systemLibrary)\s*\(\s*name:\s*"([^"]+)"')
_PATH = re.compile(r'\bpath:\s*"([^"]*)"')
_XCODE_PRODUCT = re.compile(r'(?:productName|PRODUCT_NAME|PRODUCT_MODULE_NAME) = "?([^";\n]+)')
_PACKAGE_PRODUCT = re.compile(r"isa = XCSwiftPackageProductDependency;[^}]*")
_TARGET_HOLDERS = ("Sources", "Source", "src", "srcs", "Tests", "Plugins")
_SOURCES = (".swift", ".h", ".m", ".mm", ".c", ".cpp")


class SwiftResolver(Resolver):
    def resolve(self, path: str, imported: Import) -> Resolution:
        name = imported.module
        directories = [directory for directory, target in self._targets.items() if target == name]
        directories = directories or self._directories_by_name.get(name, [])
        if files := tuple(file for directory in directories for file in self._sources_under[directory]):
            return Resolution(files, certain=False)
        return Resolution(external=name not in self._unplaced_modules)

    def sees_without_import(self, path: str, other: str) -> bool:
        """Outside a package, only the Xcode project knows which files share a module: assume that they may."""
        if not other.endswith(_SOURCES) or basename(other) == "Package.swift":
            return False
        if _is_test(other) and not _is_test(path) and basename(path) != "Package.swift":
            return self._has_word_for(path, other)
        own, others = self._target_of(path), self._target_of(other)
        return own is None or others is None or own == others

    def _target_of(self, path: str) -> str | None:
        return next((directory for directory in ancestors(path) if directory in self._targets), None)

    @cached_property
    def _sources_under(self) -> dict[str, list[str]]:
        sources: dict[str, list[str]] = {}
        for path in sorted(path for path in self.project.files if path.endswith(_SOURCES)):
            for directory in ancestors(path):
                sources.setdefault(directory, []).append(path)
        return sources

    @cached_property
    def _directories_by_name(self) -> dict[str, list[str]]:
        directories: dict[str, list[str]] = {}
        for directory in self._sources_under:
            directories.setdefault(_module_name(basename(directory)), []).append(directory)
        return directories

    @cached_property
    def _declared_targets(self) -> list[tuple[str, list[str]]]:
        """Each target's module name, and where its sources may be."""
        declared = []
        for manifest in self.project.files_named("Package.swift"):
            _, *parts = _TARGET.split(self.project.text(manifest) or "")
            for name, arguments in zip(parts[::2], parts[1::2], strict=True):
                places = _PATH.findall(arguments)[:1] + [f"{holder}/{name}" for holder in _TARGET_HOLDERS]
                declared.append((_module_name(name), [join(parent(manifest), place) for place in places]))
        return declared

    @cached_property
    def _targets(self) -> dict[str, str]:
        """Directory -> module name."""
        targets = {}
        for name, places in self._declared_targets:
            for place in [place for place in places if place in self._sources_under][:1]:
                targets[place] = name
        return targets

    @cached_property
    def _unplaced_modules(self) -> set[str]:
        """What the project builds, whether or not its sources were found."""
        names = {name for name, _ in self._declared_targets}
        for path in self.project.files_named("project.pbxproj"):
            own_targets = _PACKAGE_PRODUCT.sub("", self.project.text(path) or "")
            names.update(map(_module_name, _XCODE_PRODUCT.findall(own_targets)))
        return names


def _is_test(path: str) -> bool:
    """Tests are a module of their own."""
    return any(folder.endswith("Tests") for folder in path.split("/")[:-1])


def _module_name(target: str) -> str:
    return re.sub(r"\W", "_", target)
