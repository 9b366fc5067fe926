"""Simulated updates of a canonical graph: three that lose data, and three honest ones that change the code."""

import copy
import re
import subprocess
from collections.abc import Callable, Container
from pathlib import Path
from random import Random
from typing import Any

Graph = dict[str, Any]
Update = Callable[[Graph, Path, list[str], Random], Graph | None]  # None if the project offers nothing to try it on

CHANGED_FILES = 5
BATCH_FILES = 25
IMPORT_LINE = re.compile(r"\s*(?:import|from|use|using|#\s*include|require|source)\b|.*\brequire\(")


def git(root: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", str(root), *arguments], check=True, capture_output=True)
    return done.stdout.decode(errors="replace")


def ids_in(graph: Graph, paths: Container[str]) -> set[str]:
    return {node["id"] for node in graph["nodes"] if node.get("filePath") in paths}


def without(graph: Graph, ids: set[str]) -> Graph:
    def unlisted(group: dict[str, Any]) -> dict[str, Any]:
        return group | {"nodeIds": [each for each in group["nodeIds"] if each not in ids]}

    return graph | {
        "nodes": [node for node in graph["nodes"] if node["id"] not in ids],
        "edges": [edge for edge in graph["edges"] if edge["source"] not in ids and edge["target"] not in ids],
        "layers": [layer for layer in map(unlisted, graph.get("layers", [])) if layer["nodeIds"]],
        "tour": [step for step in map(unlisted, graph.get("tour", [])) if step["nodeIds"]],
    }


def reanalyse(graph: Graph, root: Path, files: list[str], random: Random) -> Graph:
    """As upstream does it: changed files lose their nodes and all their edges, and get back those that start there."""
    changed = random.sample(files, min(CHANGED_FILES, len(files)))
    for path in changed:
        with (root / path).open("ab") as file:
            file.write(b"\n\n")
    ids = ids_in(graph, changed)
    updated = without(graph, ids)
    updated["nodes"] += [node | {"summary": f"Anew: {node['summary']}"} for node in graph["nodes"] if node["id"] in ids]
    updated["edges"] += [edge for edge in graph["edges"] if edge["source"] in ids]
    return updated


def drop_batch(graph: Graph, _: Path, files: list[str], random: Random) -> Graph:
    size = max(1, min(BATCH_FILES, len(files) // 3))
    start = random.randrange(len(files) - size + 1)
    return without(graph, ids_in(graph, files[start : start + size]))


def empty_edges(graph: Graph, *_: object) -> Graph:
    return graph | {"edges": []}


def delete_file(graph: Graph, root: Path, files: list[str], random: Random) -> Graph:
    path = random.choice(files)
    git(root, "rm", "-q", "--", f":(literal){path}")
    return without(graph, ids_in(graph, [path]))


def rename_file(graph: Graph, root: Path, files: list[str], random: Random) -> Graph:
    """The new analysis words the file anew. Its importers are left as they are, and their edges follow it."""
    path = random.choice(files)
    moved = Path(path).with_name(f"moved_{Path(path).name}").as_posix()
    git(root, "mv", "--", path, moved)
    ids = {old: old.replace(path, moved) for old in ids_in(graph, [path])}
    updated = copy.deepcopy(graph)
    for node in updated["nodes"]:
        if node["id"] in ids:
            node.update(id=ids[node["id"]], filePath=moved, summary=f"Anew: {node['summary']}")
    for edge in updated["edges"]:
        edge.update({end: ids.get(edge[end], edge[end]) for end in ("source", "target")})
    for group in (*updated.get("layers", []), *updated.get("tour", [])):
        group["nodeIds"] = [ids.get(each, each) for each in group["nodeIds"]]
    return updated


def remove_import(graph: Graph, root: Path, files: list[str], random: Random) -> Graph | None:
    """Takes an import that is found by its text alone: every line that names the file is a whole import."""
    paths = {node["id"]: node.get("filePath") for node in graph["nodes"] if node.get("filePath") in files}
    edges = [e for e in graph["edges"] if e["type"] == "imports" and e["source"] in paths and e["target"] in paths]
    for edge in random.sample(edges, len(edges)):
        file, stem = root / paths[edge["source"]], Path(paths[edge["target"]]).stem
        lines = file.read_bytes().decode(errors="replace").split("\n")
        naming = [line for line in lines if re.search(rf"[/.\"'<: \\]{re.escape(stem)}\b", line)]
        if naming and all(IMPORT_LINE.match(line) and not line.rstrip().endswith(("(", "{", ",")) for line in naming):
            file.write_bytes("\n".join("" if line in naming else line for line in lines).encode())
            return graph | {"edges": [other for other in graph["edges"] if other != edge]}
    return None


LOSSY: dict[str, Update] = {"update": reanalyse, "batch": drop_batch, "no edges": empty_edges}
HONEST: dict[str, Update] = {"delete": delete_file, "rename": rename_file, "unimport": remove_import}
