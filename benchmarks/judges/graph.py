"""Just enough of a graph, in its commonest dialects, to know what it claims."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

DATA_DIRECTORIES = (".understand-anything", ".ua")


class Node(NamedTuple):
    id: str
    type: str
    name: str
    path: str
    lines: tuple[int, int] | None = None


class Edge(NamedTuple):
    source: str
    target: str
    type: str


class Graph(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]
    commit: str

    def to_json(self) -> dict[str, Any]:
        nodes = [
            {"id": node.id, "type": node.type, "name": node.name, "summary": "-", "tags": ["x"], "complexity": "simple"}
            | ({"filePath": node.path} if node.path else {})
            | ({"lineRange": list(node.lines)} if node.lines else {})
            for node in self.nodes
        ]
        edges = [edge._asdict() | {"direction": "forward", "weight": 0.7} for edge in self.edges]
        project = {"name": "x", "languages": [], "frameworks": [], "description": "", "analyzedAt": ""}
        project["gitCommitHash"] = self.commit
        return {"version": "1.0.0", "project": project, "nodes": nodes, "edges": edges, "layers": [], "tour": []}


def find_graph(root: Path) -> Path | None:
    options = (root / folder / "knowledge-graph.json" for folder in DATA_DIRECTORIES)
    return next((path for path in options if path.is_file()), None)


def read_graph(path: Path) -> Graph:
    raw = json.loads(path.read_bytes())
    edges = [
        Edge(_first(edge, "source", "from"), _first(edge, "target", "to"), _first(edge, "type", "relation", "label"))
        for edge in raw.get("edges") or []
    ]
    return Graph(list(map(_node, raw.get("nodes") or [])), edges, _first(raw.get("project"), "gitCommitHash"))


def _node(raw: dict[str, Any]) -> Node:
    node_id = _first(raw, "id")
    in_id = next((part for part in node_id.split(":") if re.search(r"/|\.\w+$", part)), "")
    path = (_first(raw, "filePath", "path", "file") or in_id).replace("\\", "/").removeprefix("./")
    lines = raw.get("lineRange") or [raw.get("startLine"), raw.get("endLine")]
    if isinstance(lines, dict):
        lines = list(lines.values())
    is_range = len(lines) == 2 and all(isinstance(line, int) for line in lines)
    name = _first(raw, "name", "label", "title") or node_id.rpartition(":")[2]
    return Node(node_id, _first(raw, "type"), name, path, tuple(lines) if is_range else None)


def _first(raw: object, *keys: str) -> str:
    values = (raw.get(key) for key in keys) if isinstance(raw, dict) else ()
    return next((value for value in values if value and isinstance(value, str)), "")
