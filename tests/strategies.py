"""Damaged graphs for the property tests and the fuzzers."""

import copy
import json

from hypothesis import strategies as st

from tests.harness import edge, graph, layer, node

WORDS = [
    *("", " ", "file", "Function", "hook", "page", "componentSet", "domain", "flow", "step", "design", "0.7", "70%"),
    *("called_by", "documented_by", "belongs_to", "instance_of", "contains", "tested_by", "High", "both", "3-9"),
    *("file:app.py", "file:file:cart.py", "app.py", "func:cart.py:total", "FILE:Cart.py", "file:gone.py", "layer:core"),
    *("lib\\tax.py", "./app.py", "/home/me/shop/app.py", "Data Access", "__proto__", "\ud800", "\x1b[2J", "é\u2028"),
]
KEYS = [
    *("id", "type", "name", "summary", "tags", "complexity", "filePath", "lineRange", "domainMeta", "figmaMeta"),
    *("source", "target", "direction", "weight", "description", "nodeIds", "order", "title", "kind", "version"),
    *("from", "to", "label", "path", "relation", "startLine", "endLine", "layer", "nodes", "edges", "layers", "tour"),
    *("steps", "flows", "domains", "tours", "relationships", "graph", "project", "projectName", "nodeId", "content"),
    *("Source", "file_path", "originalType", "originalNodes", "mergedFrom", "properties", "entities", "xNote", "a/b~"),
]
scalars = st.sampled_from([None, True, False, 0, 1, 7, -1, 0.5, 1.0, 2.5, 10**30, *WORDS])
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=6,
)


def rich_graph():
    """Every field of the format, and a few keys besides."""
    pay = node(
        "function:lib/tax.py:pay",
        lineRange=[3, 9],
        languageNotes="Async.",
        domainMeta={"entities": ["Order"], "entryType": "http"},
        knowledgeMeta={"backlinks": ["file:app.py"], "content": "Pays."},
        figmaMeta={"dimensions": {"width": 1, "height": 2.5}},
    )
    made = graph(
        node("file:lib/tax.py", xOwner="Billing"),
        node("document:README.md"),
        pay,
        extra_edges=[edge("document:README.md", "documents", "file:app.py", description="Says how to start it.")],
    )
    made["layers"][0]["nodeIds"].remove("document:README.md")
    made["layers"].append(layer("docs", ["document:README.md"]))
    made["tour"] = made["tour"][:2]
    made["tour"][0]["languageLesson"] = "Generators."
    return made


def places(value, path=()):
    """Every path in a JSON value, but the root."""
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield (*path, key)
        yield from places(item, (*path, key))


def holder_of(value, path):
    for key in path[:-1]:
        value = value[key]
    return value


@st.composite
def damaged_graphs(draw):
    made = rich_graph()
    for _ in range(draw(st.integers(1, 6))):
        depth = draw(st.sampled_from([1, 2, 3, 3, 3, 9]))
        path = draw(st.sampled_from([path for path in places(made) if len(path) <= depth]))
        holder, key = holder_of(made, path), path[-1]
        damage = draw(st.sampled_from(["set", "word", "delete", "rename", "add", "copy", "wrap"]))
        if damage in ("set", "word"):
            holder[key] = copy.deepcopy(draw(values if damage == "set" else st.sampled_from(WORDS)))
        elif damage == "delete":
            del holder[key]
        elif damage == "wrap":
            holder[key] = draw(st.sampled_from([[holder[key]], {"steps": holder[key]}, {"id": holder[key]}]))
        elif isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        else:
            added = holder.pop(key) if damage == "rename" else holder[key] if damage == "copy" else draw(values)
            holder[draw(st.sampled_from(KEYS))] = copy.deepcopy(added)
    made.setdefault("edges", [])  # so that it is a graph at all
    return made


@st.composite
def layouts(draw, value):
    """The value as some tool or person would have saved it."""
    indent = draw(st.sampled_from([None, 0, 2, 4, "\t"]))
    separators = (",", ":") if indent is None and draw(st.booleans()) else None
    text = json.dumps(value, indent=indent, separators=separators, ensure_ascii=draw(st.booleans()))
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))).encode("utf-8", "backslashreplace")
