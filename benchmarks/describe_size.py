"""How much code a plan holds, against the bytes of the files that `check` would have analysed again.

    python benchmarks/describe_size.py CHECKOUT...

Each CHECKOUT is a git clone with a knowledge graph. It is cloned again, and never changed. The graph is brought to HEAD
in one step; then, in another clone, through each of the last commits, with every plan answered "keep".
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from judges.graph import find_graph, read_graph
from sync_state import git

import graphvet

_COMMITS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", nargs="+", type=Path)
    shares: dict[str, list[float]] = {"one step": [], "one commit": []}
    for original in filter(find_graph, parser.parse_args().checkouts):
        for name, measure in (("one step", in_one_step), ("one commit", commit_by_commit)):
            with tempfile.TemporaryDirectory() as folder:
                git(original, "clone", "-q", "--shared", ".", folder)
                try:
                    found = list(measure(Path(folder)))
                except graphvet.GraphvetError:  # it describes another project, or no code
                    break
            if not found:  # it is not stale
                break
            print(original.name, name, *(f"{share:.2f}" for share in found), flush=True)
            shares[name] += found
    for name, found in shares.items():
        print(f"{name}: median {median(found or [0]):.3f} of {len(found)} plans")


def in_one_step(root: Path) -> Iterator[float]:
    path = find_graph(root)
    source = graphvet.check(path).source
    files = [root / name for name in (source.reanalyze if source else ())]
    size = sum(file.stat().st_size for file in files if file.is_file())
    if size:
        graphvet.sync(path)
        plan = plan_of(path)
        yield sum(len(item["code"].encode()) for item in plan["items"]) / size
        keep_all(path, plan)


def commit_by_commit(root: Path) -> Iterator[float]:
    path = find_graph(root)
    later = git(root, "rev-list", "--first-parent", f"{read_graph(path).commit}..HEAD", "--").split()
    for number, commit in enumerate(reversed(later[: _COMMITS + 1])):
        data = {file: file.read_bytes() for file in path.parent.glob("*.json")}
        git(root, "checkout", "-qf", commit)
        path.parent.mkdir(exist_ok=True)
        for file, content in data.items():
            file.write_bytes(content)
        shares = list(in_one_step(root))
        if number:  # the first step catches up with all the commits before these
            yield from shares


def plan_of(path: Path) -> Any:
    return json.loads(describe(path, "--plan"))


def keep_all(path: Path, plan: Any) -> None:
    answers = {"commit": plan["commit"], "items": [{"id": item["id"], "keep": True} for item in plan["items"]]}
    describe(path, "--apply", "-", answers=json.dumps(answers).encode())


def describe(path: Path, *options: str, answers: bytes = b"") -> bytes:
    command = [sys.executable, "-m", "graphvet", "describe", str(path), *options]
    return subprocess.run(command, input=answers, stdout=subprocess.PIPE, check=True).stdout


if __name__ == "__main__":
    main()
