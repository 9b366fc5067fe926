"""Finds the files that a Python import loads."""

import sys

from graphvet.model.code import Import
from graphvet.source.languages.base import Project, Resolution, Resolver
from graphvet.source.languages.paths import ancestors, basename, join, nearest, parent

_SUFFIXES = ("/__init__.py", ".py", "/__init__.pyi", ".pyi", ".pyx")
_SOURCE_FOLDERS = ("src", "lib", "python")


class PythonResolver(Resolver):
    """`sys.path` is known only at run time, so its likely entries are tried from the most to the least likely."""

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._holders: dict[str, set[str]] = {}  # a module's or package's name -> the directories that hold one
        self._roots: dict[str, list[str]] = {}
        for path in project.files:
            if path.endswith((".py", ".pyi", ".pyx")):
                for entry in (path.rpartition(".")[0], *ancestors(path)):
                    self._holders.setdefault(basename(entry), set()).add(parent(entry))

    def resolve(self, path: str, imported: Import) -> Resolution:
        dotted = imported.module.lstrip(".")
        parts = dotted.split(".") if dotted else []
        if level := len(imported.module) - len(dotted):
            return self._below(join(parent(path), *[".."] * (level - 1)), parts, imported) or Resolution()
        holders = self._holders.get(parts[0])
        if not holders:
            return Resolution(external=True)
        is_standard = parts[0] in sys.stdlib_module_names
        for root in self._likely_roots(path):
            if root in holders and (found := self._below(root, parts, imported)):
                return Resolution(found.files, found.also, certain=found.certain and not is_standard)
        return Resolution(external=True) if is_standard else self._elsewhere(path, parts, imported)

    def sees_without_import(self, path: str, other: str) -> bool:
        """pytest hands a conftest's fixtures to the tests below it."""
        return basename(other) == "conftest.py" and parent(other) in ancestors(path)

    def _likely_roots(self, path: str) -> list[str]:
        """The directories above the file that are not packages, and their source folders."""
        directory = parent(path)
        if directory not in self._roots:
            plain = [above for above in ancestors(path) if not above or not self._is_package(above)]
            self._roots[directory] = [join(above, folder) for above in plain for folder in ("", *_SOURCE_FOLDERS)]
        return self._roots[directory]

    def _elsewhere(self, path: str, parts: list[str], imported: Import) -> Resolution:
        """Another project of a monorepo, a directory put on `sys.path`, or a script that is run inside a package."""
        roots = sorted(self._holders[parts[0]])
        options = {root: found for root in roots if (found := self._below(root, parts, imported))}
        if "" in self._holders.get("__init__", ()) and (found := self._below("", parts[1:], imported)):
            options.setdefault("..", found)
        if not options:
            return Resolution()
        closest = nearest(path, (found.files[0] for found in options.values()))
        root, best = next(option for option in options.items() if option[1].files[0] in closest)
        others = [file for found in options.values() if found is not best for file in found.files]
        # A lone name may as well be an installed distribution that a file here happens to be called after.
        is_distinct = len(parts) > 1 or self._is_package(join(root, parts[0]))
        certain = best.certain and is_distinct and not others and not self._is_package(root)
        return Resolution(best.files, (*best.also, *others), certain=certain)

    def _below(self, root: str, parts: list[str], imported: Import) -> Resolution | None:
        if imported.kind == "mock":  # patch("a.b.attribute") does not say where the module's name ends
            while len(parts) > 1 and not self._module(join(root, *parts)):
                parts = parts[:-1]
        stem = join(root, *parts)
        own = self._module(stem, _SUFFIXES if parts else _SUFFIXES[:1])
        is_module = own is not None and not basename(own).startswith("__init__.")
        submodules = [] if is_module else [self._module(join(stem, name)) for name in imported.names]
        files = [file for file in submodules if file]
        also = [join(root, *parts[:depth], "__init__.py") for depth in range(len(parts))]
        if own:
            (also if submodules and all(submodules) else files).append(own)
        if not files:
            return None
        also += [file + "i" for file in files]
        if not imported.module.startswith("."):
            also = [file for file in also if parent(file) != root or not file.endswith("__init__.py")]
        return Resolution(tuple(dict.fromkeys(files)), tuple(file for file in also if file in self.project.files))

    def _module(self, stem: str, suffixes: tuple[str, ...] = _SUFFIXES) -> str | None:
        candidates = ((stem + suffix).lstrip("/") for suffix in suffixes)
        return next((file for file in candidates if file in self.project.files), None)

    def _is_package(self, directory: str) -> bool:
        return join(directory, "__init__.py") in self.project.files
