"""A node's id does not start with its type."""

import re
from collections.abc import Iterator

from graphvet.claims.table import Claims
from graphvet.model.edits import RenameNode, safe
from graphvet.model.finding import Finding
from graphvet.model.ids import PREFIX_TYPES, clean_path, conventional_id, is_absolute, split_id
from graphvet.model.text import quoted
from graphvet.model.vocabulary import SYMBOL_TYPES
from graphvet.rules.base import Rule

_SECOND_WORD = r"\n[a-zA-Z]++:([a-zA-Z_]*+):"  # in ids that each follow a line break


def check(claims: Claims) -> Iterator[Finding]:
    graph = claims.graph
    prefixes = {node_type: f"{node_type}:" for node_type in graph.node_types}
    has_prefix = map(str.startswith, graph.node_ids, [prefixes[node.type] for node in graph.nodes])
    second_words = set(re.findall(_SECOND_WORD, "\n" + "\n".join(graph.node_ids)))
    doubled = {word for word in second_words if not word or word.lower() in PREFIX_TYPES}
    suspects = [
        index
        for index, is_prefixed in enumerate(has_prefix)
        if not is_prefixed or (doubled and graph.node_ids[index].partition(":")[2].partition(":")[0] in doubled)
    ]
    taken: set[str] = set()
    for index in suspects:
        node = graph.nodes[index]
        prefix_type, rest = split_id(node.id, graph.project.name)
        proper = f"{node.type}:{rest}"
        if proper == node.id or graph.node_index[node.id] != index:
            continue
        keeps_original = False
        if not prefix_type and node.file_path and not is_absolute(node.file_path):
            is_bare_symbol = node.type in SYMBOL_TYPES and clean_path(node.file_path) not in clean_path(rest)
            if is_bare_symbol or node.type == "file":
                proper = conventional_id(node.type, node.file_path, node.name)
                keeps_original = not proper.endswith(f":{rest}")
        fix = None
        if rest and node.id not in graph.shared_ids and proper not in graph.node_index and proper not in taken:
            taken.add(proper)
            fix = safe(RenameNode(index, proper, keeps_original))
        written = node.id.removesuffix(rest) if prefix_type else ""
        cause = f"{node.type} with {f'the prefix {quoted(written)}' if written else 'no prefix'}"
        message = f"{graph.label('nodes', index)} has the type {node.type}, so its id should start with '{node.type}:'"
        yield RULE.finding(message, graph.path("nodes", index, "id"), node.id, fix, cause)


RULE = Rule(
    name="id-prefix",
    family="quality",
    severity="warning",
    summary="A node's id does not start with its type",
    explanation="""\
An id is the node's type, a colon, and its path or name: `function:src/cart.py:total`. Upstream's merge and other
nodes' edges rely on that form.""",
    check=check,
    safe_fix=(
        "Renames the node and every reference to it, unless another node has that id. An id that is replaced "
        "whole stays in `originalId`."
    ),
)
