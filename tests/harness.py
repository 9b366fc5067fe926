"""What every rule's tests use: small graphs, and a `vet` that asserts the invariants of `fix` on each one."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import graphvet

EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "shop"
_PROSE_KEYS = ("summary", "description", "languageNotes", "languageLesson", "content")


def node(node_id, **fields):
    """`node("function:cart.py:total")`; a field given as `...` is left out."""
    node_type, _, rest = node_id.partition(":")
    path, _, symbol = rest.partition(":")
    name = symbol or path.rpartition("/")[2]
    made = {
        "id": node_id,
        "type": node_type,
        "name": name,
        "summary": f"Does its part of the work, the {node_id[::-1]} part.",
        "tags": ["shop"],
        "complexity": "simple",
        **({"filePath": path} if "." in path else {}),
    }
    return without_gaps(made | fields)


def edge(source, edge_type, target, /, **fields):
    made = {"source": source, "target": target, "type": edge_type, "direction": "forward", "weight": 0.5}
    return without_gaps(made | fields)


def layer(name, node_ids, /, **fields):
    made = {"id": f"layer:{name}", "name": name, "description": f"All of {name}.", "nodeIds": list(node_ids)}
    return without_gaps(made | fields)


def step(order, node_ids, /, **fields):
    made = {"order": order, "title": f"Stop {order}", "description": "Read this.", "nodeIds": list(node_ids)}
    return without_gaps(made | fields)


def without_gaps(fields):
    return {key: value for key, value in fields.items() if value is not ...}


def graph(*extra_nodes, extra_edges=(), **root):
    """A graph with no finding. Extra nodes join its layer, and have an edge from app.py."""
    app, cart, total = "file:app.py", "file:cart.py", "function:cart.py:total"
    ids = [extra["id"] for extra in extra_nodes]
    made = {
        "version": "1.0.0",
        "project": {
            "name": "shop",
            "languages": ["python"],
            "frameworks": [],
            "description": "A small shop",
            "analyzedAt": "2026-01-05T10:00:00Z",
            "gitCommitHash": "",
        },
        "nodes": [node(app), node(cart), node(total), *extra_nodes],
        "edges": [
            edge(app, "imports", cart),
            edge(cart, "contains", total),
            *extra_edges,
            *(edge(app, "related", node_id) for node_id in dict.fromkeys(ids)),
        ],
        "layers": [layer("core", dict.fromkeys([app, cart, *ids]))],
        "tour": [step(order, [app]) for order in range(1, 6)],
    }
    return without_gaps(made | root)


def encode(value):
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def triples(value):
    return [(each["source"], each["type"], each["target"]) for each in value["edges"]]


def error_counts(report):
    return Counter(finding.rule for finding in report.findings if finding.severity == "error")


def prose(value, key=""):
    """Every piece of prose in a JSON value, and every string under a key that starts with `x`."""
    if isinstance(value, dict):
        return {text for inner, item in value.items() for text in prose(item, key if key[:1] == "x" else inner)}
    if isinstance(value, list):
        return {text for item in value for text in prose(item, key)}
    return {value} if isinstance(value, str) and value and (key in _PROSE_KEYS or key[:1] == "x") else set()


def strings(value):
    return prose(value, "x")


def resolve(value, pointer):
    for part in pointer.split("/")[1:]:
        value = value[int(part)] if isinstance(value, list) else value[part.replace("~1", "/").replace("~0", "~")]
    return value


@dataclass
class Vetted:
    report: object
    safe: object
    unsafe: object

    @property
    def rules(self):
        return dict(Counter(finding.rule for finding in self.report.findings))

    def only(self, rule):
        """The one finding of the whole report, which must be of this rule."""
        assert self.rules == {rule: 1}
        return self.report.findings[0]

    @property
    def fixed(self):
        return self.safe.data

    @property
    def forced(self):
        return self.unsafe.data


def vet(value, **options):
    """Check, fix, and fix unsafely; `value` is a graph or its bytes, and `options` go to all three."""
    content = value if isinstance(value, bytes) else encode(value)
    original = json.loads(content)
    checking = {key: option for key, option in options.items() if key != "fill_lines"}
    report = graphvet.check(content, **checking)
    for finding in report.findings:
        resolve(original, finding.pointer)
        assert finding.line >= 1
    results = [graphvet.fix(content, unsafe=unsafe, **options) for unsafe in (False, True)]
    for unsafe, result in enumerate(results):
        again = graphvet.fix(result.after, unsafe=bool(unsafe), **options)
        assert again.after == result.after, "a second run changed bytes"
        assert not error_counts(again.report) - error_counts(report), "a fix added an error"
        assert result.changed == bool(result.fixed)
    assert not results[0].removed
    assert prose(original) <= strings(results[0].data), "a safe fix lost text"
    if not any(finding.fix for finding in report.findings) and not options.get("fill_lines"):
        assert not results[1].changed, "fix changed what check called unfixable"
    return Vetted(report, *results)


def cli(*args, stdin=None, **options):
    """Run the real command. Its output is text, unless `stdin` is bytes."""
    command = [sys.executable, "-m", "graphvet", *map(str, args)]
    text = {} if isinstance(stdin, bytes) else {"encoding": "utf-8"}
    return subprocess.run(command, input=stdin or "", capture_output=True, timeout=120, **text, **options)
