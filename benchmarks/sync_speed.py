"""Times `graphvet sync` beside CodeGraph and code-review-graph, in processor time, children included.

    python benchmarks/sync_speed.py CHECKOUT FILE:LINE --codegraph PROGRAM --code-review-graph PROGRAM

CHECKOUT is a git clone with a knowledge graph, which is cloned again. FILE:LINE is a statement inside a function: each
round commits one more copy of it. The peers run with their telemetry, update checks and downloads off.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from judges.graph import find_graph

GRAPHVET = str(Path(sys.executable).with_name("graphvet"))
_ROUNDS = 7
_OFFLINE = dict.fromkeys(("DO_NOT_TRACK", "CODEGRAPH_NO_DAEMON", "CODEGRAPH_NO_DOWNLOAD"), "1")


class Workbench:
    """A repository in a folder of its own, and what each command has cost there."""

    def __init__(self, folder: Path) -> None:
        self.root, self._cache = folder / "project", folder / "cache"
        self._environment = os.environ | _OFFLINE | {"HOME": str(folder), "GRAPHVET_CACHE_DIR": str(self._cache)}
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self._runs: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def run(self, name: str, *command: str) -> None:
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=self.root, env=self._environment, **quiet).pid, 0)
        if os.waitstatus_to_exitcode(status) not in ((0, 1) if command[0] == GRAPHVET else (0,)):
            sys.exit(f"{' '.join(command)} failed")
        self._runs[name].append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))

    def git(self, *arguments: str) -> None:
        settings = ("-c", "user.name=b", "-c", "user.email=b@example.org", "-c", "gc.auto=0")
        subprocess.run(["git", "-C", self.root, *settings, *arguments], check=True)

    def commit(self, path: str) -> None:
        self.git("add", "-f", path)
        self.git("commit", "-qm", "A step")

    def start_afresh(self) -> None:
        self.git("checkout", "-q", ".")
        self.git("clean", "-fdq")
        shutil.rmtree(self._cache, ignore_errors=True)

    @property
    def medians(self) -> dict[str, list[float]]:
        """Seconds and megabytes, by name."""
        return {name: list(map(statistics.median, zip(*runs, strict=True))) for name, runs in self._runs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("statement", metavar="FILE:LINE")
    parser.add_argument("--codegraph", default="codegraph")
    parser.add_argument("--code-review-graph", default="code-review-graph")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(bench := Workbench(Path(folder)), options)
    for name, (seconds, megabytes) in bench.medians.items():
        print(f"{name:<48}{seconds:7.3f} s {megabytes:5.0f} MB")


def measure(bench: Workbench, options: argparse.Namespace) -> None:
    root = bench.root
    subprocess.run(["git", "clone", "-q", "--shared", options.checkout, root], check=True)
    (root / ".git/info/exclude").write_text(".codegraph\n.code-review-graph\n")
    graph = str(find_graph(root))
    bench.run("cold: codegraph init", options.codegraph, "init")
    bench.run("cold: code-review-graph build", options.code_review_graph, "build")
    for _ in range(3):
        bench.run("cold: graphvet sync --complete", GRAPHVET, "sync", "--complete", graph)
        bench.start_afresh()
    # The rounds use the graph at the depth that its analysis chose.
    bench.run("cold: graphvet sync", GRAPHVET, "sync", graph)

    path, _, number = options.statement.rpartition(":")
    for step in range(_ROUNDS):
        lines = (root / path).read_bytes().splitlines(keepends=True)
        lines.insert(int(number), lines[int(number) - 1])
        (root / path).write_bytes(b"".join(lines))
        bench.commit(path)
        bench.run("one function: graphvet sync", GRAPHVET, "sync", graph)
        bench.run("one function: codegraph sync", options.codegraph, "sync")
        bench.run("one function: code-review-graph update", options.code_review_graph, "update")
        (root / "step.log").write_text(str(step))
        bench.commit("step.log")
        bench.run("nothing in scope: graphvet sync", GRAPHVET, "sync", graph)
        bench.run("start-up: graphvet sync --help", GRAPHVET, "sync", "--help")


if __name__ == "__main__":
    main()
