"""Python's definitions and imports."""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphvet.source.languages.python_resolver import PythonResolver
from graphvet.source.languages.treesitter import TreeSitterLanguage

if TYPE_CHECKING:
    from tree_sitter import Node

    from graphvet.source.languages.base import Project, Resolver
    from graphvet.source.languages.collector import Collector

_UNPACKING = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"})
_LOADERS = frozenset({"import_module", "__import__", "importorskip", "run_module"})
_PATH_LOADERS = frozenset({"spec_from_file_location", "SourceFileLoader", "run_path", "load_source"})


class Python(TreeSitterLanguage):
    name = family = "python"
    query = """
        [(comment) (decorator)] @lead
        [(function_definition) (class_definition)] @block
        (assignment) @assignment
        (type_alias_statement) @alias
        (import_statement) @import
        (import_from_statement) @import_from
        (call) @call
    """

    def grammar(self) -> object:
        import tree_sitter_python

        return tree_sitter_python.language()

    def resolver(self, project: Project) -> Resolver:
        return PythonResolver(project)

    def on_block(self, node: Node, found: Collector) -> None:
        name = found.field(node, "name")
        above = found.source[max(node.start_byte - 80, 0) : node.start_byte].rstrip()
        is_overload = above.endswith((b"@overload", b".overload"))
        found.define(name, node, has_body=not is_overload, last=_last_code(node))
        found.scope(name, node)

    def on_assignment(self, node: Node, found: Collector) -> None:
        targets = node.children_by_field_name("left")
        while targets:
            target = targets.pop()
            if target.type == "identifier":
                found.define(found.text(target), node)
            elif target.type == "attribute":
                found.define(found.field(target, "attribute"), node)
            elif target.type in _UNPACKING:
                targets += target.named_children

    def on_alias(self, node: Node, found: Collector) -> None:
        found.define(found.field(node, "left").partition("[")[0].strip(), node)

    def on_import(self, node: Node, found: Collector) -> None:
        for name, alias in _imported(node, found):
            found.add_import(name, node, kind=_import_kind(node, found))
            found.imported_names.append(alias or name.partition(".")[0])

    def on_import_from(self, node: Node, found: Collector) -> None:
        module = "".join(found.field(node, "module_name").replace("\\", "").split())
        taken = _imported(node, found)
        found.imported_names += [alias or name for name, alias in taken]
        found.add_import(module, node, [name for name, _ in taken] or ["*"], _import_kind(node, found))

    def on_call(self, node: Node, found: Collector) -> None:
        callee = found.field(node, "function").rpartition(".")[2]
        if callee in _PATH_LOADERS:
            found.has_opaque_imports = True
        elif callee in _LOADERS or callee == "patch":
            arguments = node.child_by_field_name("arguments")
            first = arguments.named_child(0) if arguments and arguments.named_child_count else None
            module = found.text(first).strip("\"'") if first and first.type == "string" else ""
            if module.replace(".", "").isidentifier():
                found.add_import(module, node, kind="mock" if callee == "patch" else "dynamic")
            elif callee != "patch":
                found.has_opaque_imports = True


def _last_code(node: Node) -> Node:
    """The grammar counts the comments after a block as part of it."""
    while count := node.child_count:
        child = node.child(count - 1)
        while child.type == "comment" and count > 1:
            count -= 1
            child = node.child(count - 1)
        node = child
    return node


def _imported(node: Node, found: Collector) -> list[tuple[str, str]]:
    return [
        (found.field(item, "name"), found.field(item, "alias"))
        if item.type == "aliased_import"
        else (found.text(item), "")
        for item in node.children_by_field_name("name")
    ]


def _import_kind(node: Node, found: Collector) -> str:
    block = node.parent if node.start_point[1] else None
    statement = block.parent if block else None
    return "type" if statement and found.field(statement, "condition").endswith("TYPE_CHECKING") else "import"


LANGUAGE = Python()
