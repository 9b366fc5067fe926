"""Finds the file that a Ruby `require` loads."""

import re

from graphvet.code.languages.base import Resolution, Resolver
from graphvet.code.languages.paths import ancestors, basename, ending_with, join, nearest, parent
from graphvet.model.facts import Import

_LOAD_PATH = ("lib", "spec", "test")


class RubyResolver(Resolver):
    def resolve(self, path: str, imported: Import) -> Resolution:
        written = imported.module
        feature = written if written.endswith((".rb", ".rake")) else written + ".rb"
        if written.startswith("."):
            for file in (join(parent(path), feature), join(parent(path), written)):
                if file in self.project.files:
                    return Resolution((file,))
        candidates = [file for file in ending_with(self.project, feature) if file != path]
        if written.startswith("."):  # `require "./a"` starts from the working directory
            return Resolution(nearest(path, candidates), certain=not candidates)
        if not candidates:
            return Resolution(external=True)
        usual = [join(above, folder, feature) for above in ancestors(path) for folder in _LOAD_PATH]
        if own := [file for file in usual if file in candidates]:
            return Resolution(tuple(own[:1]), tuple(own[1:]))
        in_gems = [file for file in candidates if f"/{file}".endswith("/lib/" + feature)]
        return Resolution(nearest(path, in_gems or candidates), certain=len(in_gems) == 1)

    def sees_without_import(self, path: str, other: str) -> bool:
        """Constants are global, and autoloaders fetch them, so a file that names one of the other's may be using it."""
        facts, text = self.project.facts(other), self.project.text(path)
        if not facts or text is None:
            return False
        constants = [found for found in facts.definitions if found.name[0].isupper()]
        # A module that only wraps other modules is a namespace, which every file of a gem names.
        wrappers = {found.owner for found in constants} - {
            found.owner for found in facts.definitions if not found.name[0].isupper()
        }
        if {found.name for found in constants if found.name not in wrappers} & set(re.findall(r"[A-Z]\w*", text)):
            return True
        # Rails names a class by its file: `has_many :line_items`, `LineItem`.
        stem = basename(other).removesuffix(".rb").replace("_", "").removesuffix("y")
        return bool(constants) and stem in text.replace("_", "").lower()
