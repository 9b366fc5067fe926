"""Times `graphvet check` with source against a bare, single-threaded tree-sitter parse of the same files.

    python benchmarks/source_speed.py CHECKOUTS

CHECKOUTS holds git clones, each with its knowledge graph. The bare parse is timed inside its process, without start-up;
graphvet is timed whole. Needs Linux. Exits 1 if a target is missed.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from bare_parse import has_grammar
from judges.graph import Edge, Graph, Node, find_graph, read_graph
from speed import print_table

SCENARIOS = ("large", "median", "cache")
MANIFEST = r"(^|/)(package\.json|[jt]sconfig.*\.json|go\.mod|Cargo\.toml|composer\.json|pubspec\.yaml|.*\.csproj)$"
LARGEST_FILE = 2 << 20  # graphvet does not parse larger files, or minified ones, so the baseline must not
LONGEST_AVERAGE_LINE = 2000
NEIGHBOURS = 2  # on each side of the median, since repositories of one size differ widely in their graphs and history


class Project(NamedTuple):
    root: Path
    tracked: list[str]
    parsed: list[str]  # the code files that the graph names

    @property
    def megabytes(self) -> float:
        return sum((self.root / path).stat().st_size for path in self.parsed) / 1e6


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def git(root: Path, *arguments: str) -> str:
    return subprocess.run(["git", "-C", root, *arguments], stdout=subprocess.PIPE, check=True).stdout.decode()


def is_parsed(file: Path) -> bool:
    if not has_grammar(file.name) or file.is_symlink() or not file.is_file() or file.stat().st_size > LARGEST_FILE:
        return False
    content = file.read_bytes()
    return len(content) <= LONGEST_AVERAGE_LINE * (content.count(b"\n") + 1)


def open_project(root: Path) -> Project:
    tracked = git(root, "ls-files", "-z").split("\0")[:-1]
    named = {node.path for node in read_graph(find_graph(root)).nodes}
    return Project(root, tracked, [path for path in tracked if path in named and is_parsed(root / path)])


def assemble(projects: list[Project], count: int, root: Path) -> Project:
    """One repository of several, in seeded order, with their graphs' claims about the files that it takes."""
    nodes, edges, parsed = [], [], []
    for project in Random(1).sample(projects, len(projects)):
        if not (taken := set(project.parsed[: count - len(parsed)])):
            continue
        name, graph = project.root.name, read_graph(find_graph(project.root))
        for path in project.tracked:
            if path in taken or (re.search(MANIFEST, path) and (project.root / path).is_file()):
                (root / name / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(project.root / path, root / name / path)
        kept = [node for node in graph.nodes if node.path in taken]
        ids = {node.id: f"{node.type}:{name}/{node.id.partition(':')[2] or node.id}" for node in kept}
        nodes += [Node(ids[node.id], node.type, node.name, f"{name}/{node.path}", node.lines) for node in kept]
        edges += [Edge(ids[start], ids[end], kind) for start, end, kind in graph.edges if start in ids and end in ids]
        parsed += [f"{name}/{path}" for path in sorted(taken)]
    if len(parsed) < count:
        sys.exit(f"the graphs name only {len(parsed):,} code files; pass a lower --files")
    git(root, "init", "-q")
    git(root, "-c", "core.compression=1", "-c", "core.safecrlf=false", "add", "-f", ".")
    git(root, "-c", "user.name=x", "-c", "user.email=x@example.com", "-c", "gc.auto=0", "commit", "-qm", "Assemble")
    graph = Graph(nodes, edges, git(root, "rev-parse", "HEAD").strip())
    (root / ".ua").mkdir()
    (root / ".ua/knowledge-graph.json").write_text(json.dumps(graph.to_json(), indent=2))
    return Project(root, parsed, parsed)


def resident_megabytes(pid: int) -> float:
    """Of a process and its descendants. Pages that they share count once for each."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text("utf-8").split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text("utf-8").split()
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(resident_megabytes(int(child)) for child in children)
    return 0


def run(command: list[str | Path], cache: str = "") -> Cost:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    environment["GRAPHVET_CACHE_DIR"] = cache
    sizes, done = [0.0], threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            sizes.append(resident_megabytes(process.pid))

    start = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    threading.Thread(target=watch, daemon=True).start()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    done.set()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"exit {process.returncode}: {' '.join(map(str, command))}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(sizes))


def bare_parse(project: Project) -> float:
    listed = "\0".join(str(project.root / path) for path in project.parsed).encode()
    command = [sys.executable, Path(__file__).with_name("bare_parse.py")]
    return float(subprocess.run(command, input=listed, stdout=subprocess.PIPE, check=True).stdout)


def measure(project: Project, repeats: int, with_bare: bool = True) -> tuple[float, Cost, Cost]:
    """The best bare parse, first run and second run, interleaved. Memory is the highest."""
    print(project.root.name, file=sys.stderr)
    command = [Path(sys.executable).with_name("graphvet"), "check", find_graph(project.root)]
    rounds = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as cache:
            rounds.append((bare_parse(project) if with_bare else 0, run(command, cache), run(command, cache)))
    bare, first, second = zip(*rounds, strict=True)
    return min(bare), min(first)._replace(megabytes=max(each.megabytes for each in first)), min(second)


def target(name: str, value: float, limit: float) -> list[str]:
    return [name, f"{value:.2f}", f"{limit:.3g}", "met" if value <= limit else "MISSED"]


def large(projects: list[Project], options: argparse.Namespace) -> list[list[str]]:
    with tempfile.TemporaryDirectory(prefix="assembled-") as root:
        project = assemble(projects, options.files, Path(root))
        bare, first, second = measure(project, options.repeats)
        print(f"\n{options.files:,} files, {project.megabytes:.1f} MB of code: bare parse {bare:.2f} s")
    for name, cost in (("first", first), ("second", second)):
        print(f"{name} run {cost.seconds:.2f} s, {cost.cpu_seconds:.2f} s of CPU, {cost.megabytes:.0f} MB")
    return [
        target(f"{options.files:,} files: first run / bare parse", first.seconds / bare, 2),
        target(f"{options.files:,} files: MB, all processes", first.megabytes, 500),
        target(f"{options.files:,} files: second run / first", second.seconds / first.seconds, 1 / 3),
    ]


def median(projects: list[Project], options: argparse.Namespace) -> list[list[str]]:
    ranked = sorted((each for each in projects if each.parsed), key=lambda each: each.megabytes)
    middle = len(ranked) // 2
    python = min(run([sys.executable, "-c", "pass"]).seconds for _ in range(10))
    rows, ratios = [["", "files", "MB", "bare s", "first s", "allowed s", "first / allowed"]], []
    for project in ranked[max(middle - NEIGHBOURS, 0) : middle + NEIGHBOURS + 1]:
        bare, first, _ = measure(project, 2 * options.repeats)
        allowed = 3 * bare + 20 * python
        figures = (project.megabytes, bare, first.seconds, allowed, first.seconds / allowed)
        rows.append([project.root.name, str(len(project.parsed)), *(f"{each:.2f}" for each in figures)])
        ratios.append(first.seconds / allowed)
    print(f"\nThe median of {len(ranked)} repositories by bytes of code, between its neighbours.")
    print(f"Allowed is 3 times the bare parse and 20 times `python -c pass`, which takes {1000 * python:.1f} ms.")
    print_table(rows)
    return [target(f"median repository: first run / allowed, median of {len(ratios)}", statistics.median(ratios), 1)]


def cache(projects: list[Project], options: argparse.Namespace) -> list[list[str]]:
    rows, targets = [["", "files", "parsed", "first s", "second s"]], []
    for project in (each for each in projects if len(each.tracked) >= 1000):
        _, first, second = measure(project, options.repeats, with_bare=False)
        counts = (f"{len(project.tracked):,}", f"{len(project.parsed):,}")
        rows.append([project.root.name, *counts, f"{first.seconds:.2f}", f"{second.seconds:.2f}"])
        targets.append(target(f"{project.root.name}: second run / first", second.seconds / first.seconds, 1 / 3))
    print("\nRepositories of 1,000 files or more.")
    print_table(rows)
    return targets


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--only", choices=SCENARIOS, action="append", help="default: all")
    parser.add_argument("--files", type=int, default=5000, help="in the assembled repository")
    parser.add_argument("--repeats", type=int, default=2, help="the best counts; small repositories get twice as many")
    options = parser.parse_args()
    if options.repeats < 1 or options.files < 1:
        parser.error("needs at least 1 repeat and 1 file")
    projects = [open_project(root.resolve()) for root in sorted(options.checkouts.glob("*")) if find_graph(root)]
    if not any(project.parsed for project in projects):
        parser.error(f"no checkout in {options.checkouts} has a knowledge graph that names code")
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}. A first run has an empty cache.")
    scenarios = [each for each in (large, median, cache) if each.__name__ in (options.only or SCENARIOS)]
    targets = [row for scenario in scenarios for row in scenario(projects, options)]
    print()
    print_table([["Target", "measured", "at most", ""], *targets])
    return int(any(row[-1] == "MISSED" for row in targets))


if __name__ == "__main__":
    sys.exit(main())
