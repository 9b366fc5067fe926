"""Times graphvet on generated graphs, beside baselines and peers, and says which speed targets it meets.

    python benchmarks/speed.py small large --peer 'upstream-gate=node gate.cjs {graph} {out}'

Peers named upstream-gate and upstream-loader have targets of their own. Runs are interleaved, so that a busy machine
slows all alike. Needs Linux or macOS. Exits 1 if a target is missed or graphvet fails.
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from targets import SCENARIOS, SMALL, Graph, Job, Target, scenario

GRAPHVET = {
    "gate": "gate {graph} {out}",
    "check": "check --no-source {graph}",
    "check-json": "check --no-source --format json {graph}",  # locates every finding
    "fix": "fix --no-source {graph} -o {out}",
}
PARSE_ONLY = "JSON.parse(require('fs').readFileSync(process.argv[1], 'utf8'))"
VALIDATE = "import graphvet, json, sys; graphvet.validate_graph(json.load(open(sys.argv[1], 'rb')))"
SMALL_RUNS_PER_ROUND = 5  # short runs are the noisiest


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class RunError(Exception):
    pass


def measure(job: Job, command: list[str], graph: Path, options: argparse.Namespace) -> Cost:
    # Extra certificates slow Node's start; without cached bytecode Python's start is not what users see.
    unset = ("NODE_EXTRA_CA_CERTS", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as errors:
        arguments = [word.replace("{graph}", str(graph)).replace("{out}", f"{scratch}/out.json") for word in command]
        start = time.perf_counter()
        try:
            process = subprocess.Popen(
                arguments, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
            )
        except OSError as error:
            raise RunError(f"cannot run {arguments[0]}: {error.strerror}") from None
        watchdog = threading.Timer(options.timeout, process.kill)
        watchdog.daemon = True
        watchdog.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        watchdog.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        complaints = errors.read(100_000).decode(errors="replace").strip().splitlines()

    if seconds >= options.timeout:
        raise RunError(f"took over {options.timeout:g} s")
    may_reject = job.graph.variant not in ("clean", "hub") and job.command != "gate"
    crashed = any(line.startswith("Traceback") for line in complaints)
    if crashed or process.returncode not in ((0, 1) if may_reject else (0,)):
        reason = next((line for line in reversed(complaints) if "error" in line.lower()), "")
        raise RunError(f"exit {process.returncode} {reason.strip()[:100]}")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(usage.ru_utime + usage.ru_stime if options.processor_time else seconds, megabytes)


def generate(graph: Graph, directory: Path, seed: int) -> Path:
    # In a process of its own: a child's peak memory never reads lower than its parent's.
    path = directory / f"{graph.variant}-{graph.nodes}-{seed}.json"
    if path.exists():
        return path
    script = Path(__file__).with_name("generate.py")
    arguments = [str(graph.nodes), str(path), "--variant", graph.variant, "--seed", str(seed)]
    subprocess.run([sys.executable, str(script), *arguments], check=True)
    return path


def run_all(
    jobs: list[Job], commands: dict[str, list[str]], paths: dict[Graph, Path], options: argparse.Namespace
) -> tuple[dict[Job, Cost], dict[Job, str]]:
    samples: dict[Job, list[Cost]] = defaultdict(list)
    failures: dict[Job, str] = {}
    small = [job for job in jobs if job.graph == SMALL]
    for number in range(1, options.repeats + 1):
        print(f"round {number} of {options.repeats}", file=sys.stderr)
        for job in small * (SMALL_RUNS_PER_ROUND - 1) + jobs:
            if job not in failures:
                try:
                    samples[job].append(measure(job, commands[job.command], paths[job.graph], options))
                except RunError as error:
                    failures[job] = str(error)
    pick: Callable[[list[float]], float] = statistics.median if options.median else min
    costs = {
        job: Cost(pick([run.seconds for run in samples[job]]), pick([run.megabytes for run in samples[job]]))
        for job in jobs
        if job not in failures
    }
    return costs, failures


def print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        print(first.ljust(widths[0]), *map(str.rjust, others, widths[1:]), sep="  ")


def print_costs(graph: Graph, costs: dict[Job, Cost], baselines: list[str]) -> None:
    def ratios(cost: Cost, other: Job) -> str:
        base = costs.get(other)
        return f"{cost.seconds / base.seconds:.2f} / {cost.megabytes / base.megabytes:.2f}" if base else "-"

    rows = [["", "ms", "MB", *baselines, "clean run"]]
    for job, cost in costs.items():
        if job.graph == graph:
            others = [Job(name, graph) for name in baselines] + [Job(job.command, Graph("clean", graph.nodes))]
            figures = [f"{cost.seconds * 1000:,.0f}", f"{cost.megabytes:,.0f}"]
            rows.append([job.command, *figures, *(ratios(cost, other) for other in others)])
    print_table(rows)


def judge(target: Target, costs: dict[Job, Cost]) -> list[str]:
    if target.job not in costs or (target.against and target.against not in costs):
        return [str(target), "-", f"{target.limit:g}", "not measured"]
    value = getattr(costs[target.job], target.unit)
    if target.against:
        value /= getattr(costs[target.against], target.unit)
    return [str(target), f"{value:.2f}", f"{target.limit:g}", "met" if value <= target.limit else "MISSED"]


def peer(text: str) -> tuple[str, list[str]]:
    name, _, command = text.partition("=")
    if not name or name in (*GRAPHVET, "validate", "node", "python") or "{graph}" not in command:
        raise argparse.ArgumentTypeError("expected NAME=COMMAND, with a name of its own and {graph} in the command")
    return name, shlex.split(command)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="scenarios:\n" + "\n".join(f"  {name:9}{about}" for name, about in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="default: small large damaged repair")
    parser.add_argument("--peer", type=peer, action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--nodes", type=int, default=100_000, help="the large size; the targets assume %(default)s")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--median", action="store_true", help="report the median run, not the best")
    parser.add_argument("--processor-time", action="store_true", help="of all threads, for a machine that is busy")
    parser.add_argument("--graphs", type=Path, metavar="DIRECTORY", help="keep the graphs there, for later runs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--timeout", type=float, default=300, help="seconds for one run")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"no scenario {min(unknown)!r}; choose from {', '.join(SCENARIOS)}")
    if options.repeats < 1 or options.nodes < 4 * SMALL.nodes:
        parser.error(f"needs at least 1 repeat and {4 * SMALL.nodes} nodes")
    return options


def main() -> int:
    options = parse_options()
    graphvet = shutil.which("graphvet", path=os.path.dirname(sys.executable))
    if graphvet is None:
        sys.exit(f"graphvet is not installed beside {sys.executable}")
    baselines = {"node": ["node", "-e", PARSE_ONLY, "{graph}"], "python": [sys.executable, "-c", "pass"]}
    baselines.update(options.peer)
    commands = {name: [graphvet, *words.split()] for name, words in GRAPHVET.items()} | baselines
    commands["validate"] = [sys.executable, "-c", VALIDATE, "{graph}"]

    chosen = [scenario(name, options.nodes) for name in options.scenarios or ("small", "large", "damaged", "repair")]
    ours = dict.fromkeys(job for jobs, _ in chosen for job in jobs)
    graphs = dict.fromkeys(job.graph for job in ours)
    jobs = [Job(name, graph) for graph in graphs for name in commands if name in baselines or Job(name, graph) in ours]
    with tempfile.TemporaryDirectory() as directory:
        paths = {graph: generate(graph, options.graphs or Path(directory), options.seed) for graph in graphs}
        costs, failures = run_all(jobs, commands, paths, options)
        print(f"{'Median' if options.median else 'Best'} of {options.repeats} rounds. Ratios are time / peak memory.")
        print("node is JSON.parse of the same file; python is `python -c pass`.")
        print("No peak reads lower than this script's own, which is what the python row shows.")
        for graph, path in paths.items():
            print(f"\n{graph}, {path.stat().st_size / 1e6:,.1f} MB")
            print_costs(graph, costs, list(baselines))
            for job, reason in failures.items():
                if job.graph == graph:
                    print(f"{job.command} failed: {reason}")

    verdicts = [judge(target, costs) for _, targets in chosen for target in targets]
    print()
    print_table([["Target", "measured", "at most", ""], *verdicts])
    return int(any(row[-1] == "MISSED" for row in verdicts) or not failures.keys().isdisjoint(ours))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BrokenPipeError:
        os._exit(1)  # an ordinary exit would try the closed pipe again
