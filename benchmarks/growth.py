"""Grows the worst shape of every rule tenfold, and checks that the time grows at most 15 times.

    python benchmarks/growth.py [SHAPE...] [--size 300]

It measures processor time, that of git and of workers included, with an empty cache and without Python's start.
Exits 1 if a shape grows too fast, or if a rule fires in none.
"""

import argparse
import contextlib
import gc
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from shapes import SHAPES, Shape

from graphvet.cli.main import main as graphvet
from graphvet.rules.catalog import rules_that_need

MOST_GROWTH = 15
COMMANDS = {"check": ["check", "--format", "json"], "fix": ["fix", "--unsafe"]}
TRIES = 3  # for a shape that seems too slow; a busy machine only ever adds time


def commit(root: Path, files: dict[str, str]) -> str:
    def git(*arguments: str) -> str:
        options = ("-c", "user.name=shapes", "-c", "user.email=shapes@example.org", "-c", "gc.auto=0")
        return subprocess.run(
            ["git", *options, *arguments], cwd=root, check=True, capture_output=True, text=True
        ).stdout

    git("init", "-q")
    git("rm", "-rq", "--ignore-unmatch", ".")
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    git("add", "-A")
    git("commit", "-qm", "step", "--allow-empty")
    return git("rev-parse", "HEAD").strip()


def lay_out(shape: Shape, scratch: Path) -> list[str]:
    """Writes the project, and returns the arguments that check it."""
    root = scratch / "project"
    root.mkdir()
    analysed = commit(root, shape.then) if shape.then else ""
    if shape.now:
        commit(root, shape.now)
    (root / ".ua").mkdir()
    for name, value in ({"knowledge-graph.json": shape.graph(analysed)} | shape.sidecars).items():
        (root / ".ua" / name).write_text(json.dumps(value, indent=2), shape.encoding)
    arguments = [str(root / ".ua/knowledge-graph.json"), *([] if shape.then else ["--no-source"])]
    if shape.previous:
        (scratch / "previous.json").write_text(json.dumps(shape.previous.graph(analysed)))
        arguments += ["--against", str(scratch / "previous.json")]
    return arguments


def processor_time() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def measure(shape: Shape) -> tuple[dict[str, float], set[str]]:
    """The seconds that each command takes, and the rules that fire."""
    seconds = {}
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        arguments = lay_out(shape, scratch)
        for name, command in COMMANDS.items():
            os.environ["GRAPHVET_CACHE_DIR"] = str(scratch / f"{name}-cache")
            gc.collect()
            start = processor_time()
            with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())):
                exit_code = graphvet([*command, *arguments, "-o", str(scratch / f"{name}.json")])
            seconds[name] = processor_time() - start
            if exit_code not in (0, 1):
                sys.exit(f"{name} failed with exit code {exit_code}")
        findings = json.loads((scratch / "check.json").read_text("utf-8"))["graphs"][0]["findings"]
    return seconds, {finding["rule"] for finding in findings}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(each.__name__ for each in SHAPES))
    parser.add_argument("--size", type=int, default=300)
    options = parser.parse_args()
    chosen = [each for each in SHAPES if each.__name__ in options.shapes or not options.shapes]
    if len(chosen) < len(set(options.shapes)):
        parser.error("there is no such shape")
    unseen = {rule.name for rule in rules_that_need("graph", "code", "previous", "other graph")}
    worst = 0.0
    gc.disable()  # as the command does
    for make in chosen:
        unseen -= measure(make(20))[1]  # this also loads the modules and grammars
        small, large = (dict.fromkeys(COMMANDS, float("inf")) for _ in range(2))
        for _ in range(TRIES):
            for best, size in ((small, options.size), (large, 10 * options.size)):
                best |= {name: min(time, best[name]) for name, time in measure(make(size))[0].items()}
            growth = max(large[name] / small[name] for name in COMMANDS)
            if not MOST_GROWTH < growth < 2 * MOST_GROWTH:
                break
        worst = max(worst, growth)
        times = (f"{name} {large[name]:5.2f} s, {large[name] / small[name]:4.1f} times" for name in COMMANDS)
        print(f"{make.__name__:24}", *times, "TOO SLOW" * (growth > MOST_GROWTH), sep="   ", flush=True)
    if is_incomplete := bool(unseen and not options.shapes):
        print("No shape makes these rules fire:", ", ".join(sorted(unseen)))
    return int(worst > MOST_GROWTH or is_incomplete)


if __name__ == "__main__":
    sys.exit(main())
