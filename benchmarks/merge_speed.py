"""Times `merge` on graphs of several sizes, beside `check --no-source`.

    python benchmarks/merge_speed.py [NODES...]

On each side a sync has rewritten the nodes of 1% of the files, dropped 0.1%, moved 0.1% and added 0.1%.
Runs are interleaved, and each counts with its median processor time. Needs Linux or macOS.
"""

import argparse
import json
import re
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from generate import write_graph
from history_updates import Graph, ids_in, without
from sync_speed import GRAPHVET, Workbench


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


def write_versions(folder: Path, nodes: int) -> None:
    folder.mkdir()
    with open(folder / "base.json", "w", encoding="utf-8") as file:
        write_graph(file, nodes)
    graph = json.loads((folder / "base.json").read_bytes())
    for name in ("ours", "theirs"):
        (folder / f"{name}.json").write_text(branch(graph, name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sizes", type=int, nargs="*", default=[5_000, 50_000, 100_000], metavar="NODES")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Workbench(Path(scratch))
        bench.root.mkdir()
        # A child's peak memory starts at its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as pool:
            for size in options.sizes:
                pool.submit(write_versions, bench.root / str(size), size).result()
        for size in options.sizes * options.repeats:
            shutil.copy(bench.root / f"{size}/ours.json", bench.root / "result.json")
            bench.run(f"check {size}", GRAPHVET, "check", "--no-source", f"{size}/base.json")
            bench.run(f"merge {size}", GRAPHVET, "merge", f"{size}/base.json", "result.json", f"{size}/theirs.json")
    least_seconds, least_megabytes = bench.medians[f"merge {options.sizes[0]}"]
    for size in options.sizes:
        (seconds, megabytes), check = bench.medians[f"merge {size}"], bench.medians[f"check {size}"][0]
        print(
            f"{size:9,} nodes: {seconds:.2f} s, {megabytes:.0f} MB; {seconds / check:.1f}x check --no-source; "
            f"{seconds / least_seconds:.1f}x the time and {megabytes / least_megabytes:.1f}x the memory of the first"
        )


if __name__ == "__main__":
    main()
