"""Times `diff` and `check --against` on two large graphs, as ratios to `check --no-source` on one of them.

    python benchmarks/history_speed.py [NODES]

Runs are interleaved, and each counts with its least processor time. Exits 1 if a ratio is above 3.
Needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from generate import write_graph
from history_updates import Graph, ids_in, without

TARGET = 3.0
BASELINE = "check --no-source"


def updated(graph: Graph, random: Random) -> Graph:
    """Of the files, 1% are analysed again and lose their incoming edges, and 1% are dropped. The order is shuffled."""
    files = sorted({node["filePath"] for node in graph["nodes"] if "filePath" in node})
    changed, dropped = (ids_in(graph, set(random.sample(files, len(files) // 100))) for _ in range(2))
    graph = without(graph, dropped)
    nodes = [node | {"summary": f"Now {node['summary']}"} if node["id"] in changed else node for node in graph["nodes"]]
    edges = [edge for edge in graph["edges"] if edge["source"] in changed or edge["target"] not in changed]
    return graph | {"nodes": random.sample(nodes, len(nodes)), "edges": random.sample(edges, len(edges))}


def seconds(arguments: list[str]) -> float:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    process = subprocess.Popen(
        [sys.executable, "-m", "graphvet", *arguments], stdout=subprocess.DEVNULL, env=environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"graphvet {' '.join(arguments)} failed")
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("nodes", type=int, nargs="?", default=100_000)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        old, new = f"{scratch}/old.json", f"{scratch}/new.json"
        with open(old, "w", encoding="utf-8") as file:
            write_graph(file, options.nodes)
        Path(new).write_text(json.dumps(updated(json.loads(Path(old).read_bytes()), Random(1)), indent=2))
        commands = {
            BASELINE: ["check", "--no-source", old],
            "diff, equal": ["diff", old, old],
            "diff, updated": ["diff", old, new],
            "diff, updated, json": ["diff", old, new, "--format", "json"],
            "check --against, equal": ["check", "--no-source", old, "--against", old],
            "check --against, updated": ["check", "--no-source", new, "--against", old],
        }
        rounds = [{name: seconds(command) for name, command in commands.items()} for _ in range(options.repeats)]
    best = {name: min(each[name] for each in rounds) for name in commands}
    for name, time in best.items():
        print(f"{name:28} {time:6.2f} s {time / best[BASELINE]:5.1f}x")
    return int(max(best.values()) > TARGET * best[BASELINE])


if __name__ == "__main__":
    sys.exit(main())
