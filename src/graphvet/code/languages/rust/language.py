"""Rust's definitions, `mod` items and `use` trees."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from graphvet.code.languages.rust.paths import add_module_references
from graphvet.code.languages.rust.resolver import RustResolver
from graphvet.code.languages.treesitter import TreeSitterLanguage

if TYPE_CHECKING:
    from tree_sitter import Node

    from graphvet.code.languages.base import Project, Resolver
    from graphvet.code.languages.collector import Collector

# The last line stays, since in a string that holds Rust code it may hold the closing quote.
_DOCUMENTATION = re.compile(rb"\n[ \t]*+//[/!][^\n]*+(?:\n[ \t]*+//[/!][^\n]*+)+(?=\n[ \t]*+//[/!])")
_ITEM_WORD = re.compile(rb"\b(?:fn|struct|enum|union|trait|type|const|static|mod)\s")
_ITEM_KEYWORDS = frozenset({"fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod"})
_NOT_NAMES = _ITEM_KEYWORDS | {"ref", "mut", "unsafe", "async", "extern"}
_IDENTIFIER = re.compile(r"[^\W\d]\w*")
_WRAPPED = ("generic_type", "reference_type", "pointer_type")
_ITEM_HOLDERS = frozenset({"mod_item", "impl_item", "trait_item", "declaration_list", "expression_statement"})
_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\]|\\.)*+"?', re.DOTALL)


class Rust(TreeSitterLanguage):
    name = family = "rust"
    query = """
        [(line_comment) (block_comment) (attribute_item)] @lead
        [(function_item) (const_item) (static_item) (type_item) (macro_definition) (enum_variant)
         (field_declaration)] @definition
        [(function_signature_item) (associated_type)] @declaration
        [(struct_item) (enum_item) (union_item) (trait_item)] @container
        (impl_item) @impl
        (let_declaration value: (closure_expression)) @closure
        (macro_invocation) @macro
        (source_file) @file
        (mod_item) @module
    """
    query_files = ("rust/references.scm",)

    def grammar(self) -> object:
        import tree_sitter_rust

        return tree_sitter_rust.language()

    def resolver(self, project: Project) -> Resolver:
        return RustResolver(project)

    def prepared(self, source: bytes) -> bytes:
        """Documentation can be half of a file, and each of its lines is a node: a run of them becomes one comment."""
        return _DOCUMENTATION.sub(lambda run: b"\n/*%s*/" % (b"\n" * (run[0].count(b"\n") - 1)), source)

    def on_impl(self, node: Node, found: Collector) -> None:
        target, trait = (_type_name(node.child_by_field_name(field), found) for field in ("type", "trait"))
        found.define(target, node)
        if trait:
            found.define(f"{trait} for {target}", node)
        found.scope(target, node)

    def on_closure(self, node: Node, found: Collector) -> None:
        if (name := found.field(node, "pattern")).isidentifier():
            found.define(name, node)

    def on_module(self, node: Node, found: Collector) -> None:
        name = found.field(node, "name")
        found.define(name, node, has_body=node.child_by_field_name("body") is not None)
        found.scope(name, node)

    def on_macro(self, node: Node, found: Collector) -> None:
        """The grammar leaves a macro's input as tokens, so the items in it are found by their keywords."""
        pending = [node]
        while pending:
            tree = pending.pop()
            if _ITEM_WORD.search(found.source, tree.start_byte, tree.end_byte):
                tokens = tree.children
                _define_items(tokens, found)
                pending += (token for token in tokens if token.type == "token_tree")

    def on_file(self, node: Node, found: Collector) -> None:
        add_module_references(node, found)
        pending = [node]
        while pending:
            for item in pending.pop().named_children:
                if item.type in _ITEM_HOLDERS:
                    pending.append(item)
                elif item.type in ("macro_invocation", "macro_definition"):
                    _note_generated(item, found)


def _note_generated(macro: Node, found: Collector) -> None:
    """A macro in the place of an item may define any name that it holds, so none of them can be ruled out."""
    found.exported_names += _IDENTIFIER.findall(_COMMENT_OR_STRING.sub(" ", found.text(macro)))


def _define_items(tokens: list[Node], found: Collector) -> None:
    started: tuple[str, str, Node] | None = None
    keyword = ""
    for token in tokens:
        kind = token.type
        is_block = kind == "token_tree" and found.source[token.start_byte] == ord("{")
        if started:
            if kind == ";" or (is_block and started[0] not in ("const", "static")):
                found.define(started[1], started[2], last=token, has_body=is_block or started[0] != "fn")
                started = None
        elif kind in _ITEM_KEYWORDS:
            is_qualifier = found.source[token.start_byte - 1] in b"'*"  # &'static T, *const T
            keyword = "" if is_qualifier else kind
        elif keyword and (word := "" if kind == "token_tree" else found.text(token)) not in _NOT_NAMES:
            started, keyword = (keyword, word, token) if word.isidentifier() else None, ""


def _type_name(node: Node | None, found: Collector) -> str:
    while node and node.type in _WRAPPED:
        node = node.child_by_field_name("type")
    return found.text(node).rpartition("::")[2].removeprefix("dyn ")


LANGUAGE = Rust()
