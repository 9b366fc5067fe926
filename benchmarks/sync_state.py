"""Syncs the stale graphs of real repositories, and judges what that leaves.

    python benchmarks/sync_state.py CHECKOUT... --typescript node_modules/typescript    one sync to HEAD
    python benchmarks/sync_state.py CHECKOUT... --replay    a sync after each of 50 commits, against one at the end

Each CHECKOUT is a git clone with a knowledge graph. It is cloned again, and never changed. What a sync adds is judged
by CPython's parser, the TypeScript compiler and universal-ctags; its calls by jedi, that compiler and go/types.
"""

import argparse
import hashlib
import json
import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from judges.additions import EdgeJudge, Verdict, is_right_node, newly_significant
from judges.calls import LANGUAGES
from judges.checkout import Checkout
from judges.graph import DATA_DIRECTORIES, find_graph, read_graph

import graphvet
from graphvet.cli.main import main as run_command
from graphvet.model.report import Report

_COMMITS = 50
_PARTS = ("nodes", "edges", "layers", "tour")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--replay", action="store_true")
    parser.add_argument("--typescript", type=Path, default="node_modules/typescript", help="the compiler's folder")
    parser.add_argument("--calls", nargs="*", default=LANGUAGES, choices=LANGUAGES, help="the judges of calls to ask")
    parser.add_argument("--show", type=int, default=5, metavar="N", help="list up to N failures for each checkout")
    options = parser.parse_args()
    total: Counter[tuple[str, bool | None]] = Counter()
    for original in options.checkouts:
        with tempfile.TemporaryDirectory() as folder:
            root = checked_out(original, Path(folder) / "now", "HEAD")
            verdicts = list(replayed(root) if options.replay else synced(root, options))
        failures = [f"    {row}: {thing}" for row, is_right, thing in verdicts if is_right is False]
        print(f"{original.name}: {len(failures)} wrong of {len(verdicts)}")
        print(*failures[:: len(failures) // options.show + 1], sep="\n", end="\n" * bool(failures), flush=True)
        total.update((row, is_right) for row, is_right, _ in verdicts)
    for row in dict.fromkeys(row for row, _ in sorted(total, key=lambda each: each[0])):
        right, wrong, unknown = (total[row, each] for each in (True, False, None))
        print(f"{row:<58}{right / max(right + wrong, 1):8.2%} {right:>7} right {wrong:>5} wrong {unknown:>6} unjudged")


def git(root: Path, *arguments: str) -> str:
    return subprocess.run(["git", "-C", root, *arguments], capture_output=True, text=True).stdout.strip()


def checked_out(original: Path, root: Path, commit: str) -> Path:
    git(original, "clone", "-q", "--shared", "--no-checkout", ".", str(root))
    check_out(root, commit)
    return root


def check_out(root: Path, commit: str) -> None:
    """Unlike `git checkout`, this goes on where a clone lacks a large file."""
    git(root, "update-ref", "--no-deref", "HEAD", commit)
    git(root, "read-tree", "--reset", "HEAD")
    git(root, "clean", "-fdqx")
    git(root, "checkout-index", "-afu")
    git(root, "update-index", "--skip-worktree", "--", *filter(None, git(root, "ls-files", "-dz").split("\0")))


def synced(root: Path, options: argparse.Namespace) -> Iterator[Verdict]:
    names = ("knowledge-graph.json", "domain-graph.json")
    for path in [path for folder in DATA_DIRECTORIES for name in names if (path := root / folder / name).is_file()]:
        was = graphvet.check(path)
        if not any(finding.rule == "stale-graph" or finding.drift for finding in was.findings):
            continue
        before = read_graph(path)
        try:
            result = graphvet.sync(path)
        except graphvet.GraphvetError as error:
            yield "state: is not refused", False, str(error)
            continue
        yield from state_after(path, was)
        if path == find_graph(root):
            yield from update_conditions(root, path)
            now = Checkout(root, options.typescript.resolve(), "ctags")
            yield from additions(now, path, set(result.added), options)
            if git(root, "cat-file", "-t", base := result.data.get("graphvet", {}).get("since", "")) == "commit":
                then = Checkout(checked_out(root, root.with_name("then"), base), options.typescript.resolve(), "ctags")
                yield from newly_significant(before, read_graph(path), then, now)


def state_after(path: Path, was: Report) -> Iterator[Verdict]:
    report, value = graphvet.check(path), json.loads(path.read_bytes())
    loaded, rules = graphvet.validate_graph(value), Counter(finding.rule for finding in report.findings)
    faults = {
        "no contradicted claim": sum(tally.contradicted for tally in report.source.claims.values()),
        "no missing-import": rules["missing-import"],
        "no stale-graph": rules["stale-graph"],
        "still approved, if it was": was.approved and not report.approved,
        "a second sync changes nothing": graphvet.sync(path).changed,
        "upstream's loader keeps every element": sum(
            len(value.get(part, ())) - len(loaded.data[part]) for part in _PARTS
        ),
    }
    return ((f"state: {row}", not count, f"{path.name} ({count})") for row, count in faults.items())


def additions(now: Checkout, path: Path, added: set[str], options: argparse.Namespace) -> Iterator[Verdict]:
    graph, edges = read_graph(path), EdgeJudge(now, options.typescript.resolve(), options.calls)
    nodes = {node.id: node for node in graph.nodes}
    for node in (node for node in graph.nodes if node.id in added):
        yield f"added nodes: {'symbols' if node.lines else 'files'}", is_right_node(now, node), node.id
    for edge, written in zip(graph.edges, json.loads(path.read_bytes())["edges"], strict=True):
        if written.get("derivedBy") == "graphvet":
            yield f"added edges: {edge.type}", edges.is_right(edge, nodes), " ".join(edge)


def update_conditions(root: Path, path: Path) -> Iterator[Verdict]:
    """What upstream's incremental update demands of a data directory, worked out with git and hashlib alone."""
    graph, checkout = read_graph(path), Checkout(root, Path(), "")
    changed = checkout.git("diff", "--name-only", "--no-renames", "-z", graph.commit, "HEAD")
    is_current = git(root, "rev-parse", graph.commit) == graph.commit and checkout.in_scope.isdisjoint(changed)
    yield "update: the graph names a full hash with today's code", is_current, graph.commit
    if meta := sidecar(path, "meta.json"):
        yield "update: meta.json names the same commit", meta.get("gitCommitHash") == graph.commit, ""
    entries = sidecar(path, "fingerprints.json").get("files")
    if isinstance(entries, dict) and any("contentHash" in entry for entry in entries.values()):
        for file in (file for file in checkout.in_scope if (root / file).is_file()):
            text = (root / file).read_bytes().decode(errors="replace")
            plain = text.replace("\r\n", "\n")  # as another checkout may have it
            hashes = [hashlib.sha256(form.encode()).hexdigest() for form in (text, plain, plain.replace("\n", "\r\n"))]
            yield "update: each file has its fingerprint", entries.get(file, {}).get("contentHash") in hashes, file
    ours = {node["id"] for node in json.loads(path.read_bytes())["nodes"] if node.get("derivedBy") == "graphvet"}
    for node in graph.nodes:
        if node.id in ours and node.lines and (text := checkout.text(node.path)):
            yield "update: an added symbol's name is in its file", node.name in text, node.id
    strays = [name for name in checkout.git("ls-files", "-oz") if "knowledge-graph" in name]
    yield "update: no new file is taken for a subdomain graph", not strays, " ".join(strays)


def sidecar(graph: Path, name: str) -> dict[str, Any]:
    return json.loads(graph.with_name(name).read_bytes()) if graph.with_name(name).is_file() else {}


def replayed(root: Path) -> Iterator[Verdict]:
    path = find_graph(root)
    # An analysis often covers work that is committed only with the graph, so the history starts there.
    base = git(root, "rev-list", "--first-parent", "-1", "HEAD", "--", str(path)) if path else ""
    commits = git(root, "rev-list", "--first-parent", "--reverse", f"{base}..HEAD").split()[:_COMMITS]
    if len(commits) < _COMMITS:
        return
    first = {file: file.read_bytes() for file in path.parent.glob("*.json")}

    def structure_after(steps: list[str]) -> set[str]:
        """Of nodes, their ids; of edges, their ends and types."""
        files = first
        for commit in steps:
            check_out(root, commit)
            path.parent.mkdir(exist_ok=True)
            for file, content in files.items():
                file.write_bytes(content)
            with open(os.devnull, "w") as quiet, redirect_stdout(quiet):
                run_command(["sync", str(path)])  # unlike the library, it builds on the sync before
            files = {file: file.read_bytes() for file in path.parent.glob("*.json")}
        graph = read_graph(path)
        return {*(node.id for node in graph.nodes), *map(" ".join, graph.edges)}

    stepwise, at_once = structure_after(commits), structure_after(commits[-1:])
    for each in sorted(stepwise | at_once):
        only = "only stepwise" if each in stepwise else "only at once"
        yield "nodes and edges that are the same both ways", each in stepwise and each in at_once, f"{only}: {each}"


if __name__ == "__main__":
    main()
