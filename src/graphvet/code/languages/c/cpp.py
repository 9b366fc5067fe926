"""C++'s definitions. Headers ending in .h come here too, as this grammar reads nearly all of C."""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphvet.code.languages.c.language import C

if TYPE_CHECKING:
    from tree_sitter import Node

    from graphvet.code.languages.collector import Collector


class Cpp(C):
    name = "cpp"
    query = """
        [(function_definition) (declaration) (field_declaration) (type_definition)] @declarators
        [(class_specifier) (struct_specifier) (union_specifier) (enum_specifier)] @type
        [(enumerator) (alias_declaration) (concept_definition) (namespace_alias_definition)] @definition
        (namespace_definition) @namespace
        (using_declaration) @using
    """
    query_files = ("c/c.scm", "c/cpp.scm")

    def grammar(self) -> object:
        import tree_sitter_cpp

        return tree_sitter_cpp.language()

    def on_namespace(self, node: Node, found: Collector) -> None:
        names = found.field(node, "name").replace(" ", "").split("::")
        for name in filter(None, names):
            found.define(name, node)
        if names[-1]:
            found.scope(names[-1], node)

    def on_using(self, node: Node, found: Collector) -> None:
        found.imported_names.append(found.text(node).rstrip("; ").replace(":", " ").split()[-1])


LANGUAGE = Cpp()
