"""Times `merge` on a large graph, as a ratio to `check --no-source` on it.

    python benchmarks/merge_speed.py [NODES]

On each side a sync has rewritten the nodes of 1% of the files, dropped 0.1%, moved 0.1% and added 0.1%.
Runs are interleaved, and each counts with its least processor time. Needs Linux or macOS.
"""

import argparse
import json
import re
import shutil
import tempfile
from pathlib import Path
from random import Random

from generate import write_graph
from history_speed import seconds
from history_updates import Graph, ids_in, without


def branch(graph: Graph, name: str) -> str:
    random = Random(name)
    files = sorted({node["filePath"] for node in graph["nodes"] if "filePath" in node})
    rewritten = ids_in(graph, set(random.sample(files, len(files) // 100)))
    dropped, moved, copied = (set(random.sample(files, len(files) // 1000 + 1)) for _ in range(3))
    copies = [node for node in graph["nodes"] if node.get("filePath") in copied]
    graph = without(graph, ids_in(graph, dropped))
    nodes = [
        node | {"summary": f"{name}: {node['summary']}"} if node["id"] in rewritten else node for node in graph["nodes"]
    ]
    added = [node | {"id": f"{node['id']}-{name}", "summary": f"New on {name}: {node['id']}"} for node in copies]
    edges = [graph["edges"][0] | {"target": node["id"], "type": "related"} for node in added]
    text = json.dumps(graph | {"nodes": nodes + added, "edges": graph["edges"] + edges}, indent=2)
    return re.sub(
        r'(?<=[":])[\w/.-]+\.\w+(?=[":])', lambda path: f"{name}/{path[0]}" if path[0] in moved else path[0], text
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("nodes", type=int, nargs="?", default=100_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        base, ours, theirs, result = (f"{scratch}/{name}.json" for name in ("base", "ours", "theirs", "result"))
        with open(base, "w", encoding="utf-8") as file:
            write_graph(file, options.nodes)
        graph = json.loads(Path(base).read_bytes())
        Path(ours).write_text(branch(graph, "ours"))
        Path(theirs).write_text(branch(graph, "theirs"))
        checks, merges = [], []
        for _ in range(options.repeats):
            shutil.copy(ours, result)
            checks.append(seconds(["check", "--no-source", base]))
            merges.append(seconds(["merge", base, result, theirs]))
    print(f"check --no-source {min(checks):.2f} s, merge {min(merges):.2f} s: {min(merges) / min(checks):.1f}x")


if __name__ == "__main__":
    main()
