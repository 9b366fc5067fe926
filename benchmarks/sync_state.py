"""Syncs the stale graphs of real repositories, and reports the state that they are left in.

    python benchmarks/sync_state.py CHECKOUT...            one sync to HEAD
    python benchmarks/sync_state.py CHECKOUT... --replay   a sync after each of 50 commits, against one at the end

Each CHECKOUT is a git clone with a knowledge graph. It is cloned again, and never changed.
"""

import argparse
import hashlib
import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judges.checkout import Checkout
from judges.graph import find_graph, read_graph

import graphvet

_COMMITS = 50
_PARTS = ("nodes", "edges", "layers", "tour")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--replay", action="store_true")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    for original in filter(find_graph, options.checkouts):
        with tempfile.TemporaryDirectory() as folder:
            git(original, "clone", "-q", "--shared", ".", folder)
            try:
                counts = Counter(replayed(Path(folder)) if options.replay else synced(Path(folder)))
            except graphvet.GraphvetError as error:
                counts = Counter({"refused": 1})
                print(error)
        print(original.name, dict(+counts), flush=True)
        total.update(counts)
    print("".join(f"{count:>9,} {what}\n" for what, count in total.items()))


def git(root: Path, *arguments: str) -> str:
    return subprocess.run(["git", "-C", root, *arguments], capture_output=True, text=True).stdout.strip()


def synced(root: Path) -> dict[str, int]:
    path = find_graph(root)
    graphs = [each for each in (path, path.with_name("domain-graph.json")) if each.is_file()]
    before = [graphvet.check(each) for each in graphs]
    if not any(finding.rule == "stale-graph" or finding.drift for report in before for finding in report.findings):
        return {}
    counts: Counter[str] = Counter()
    for each, was in zip(graphs, before, strict=True):
        graphvet.sync(each)
        report, value = graphvet.check(each), json.loads(each.read_bytes())
        loaded, rules = graphvet.validate_graph(value), Counter(finding.rule for finding in report.findings)
        counts.update(
            {
                "graphs": 1,
                "contradicted claims before": sum(tally.contradicted for tally in was.source.claims.values()),
                "contradicted claims": sum(tally.contradicted for tally in report.source.claims.values()),
                "missing-import": rules["missing-import"],
                "stale-graph": rules["stale-graph"],
                "approved graphs that became rejected": was.approved and not report.approved,
                "rejected graphs that became approved": report.approved and not was.approved,
                "graphs that a second sync changes": graphvet.sync(each).changed,
                "elements": sum(len(value[part]) for part in _PARTS),
                "elements that the loader drops": sum(len(value[part]) - len(loaded.data[part]) for part in _PARTS),
            }
        )
    counts.update(f"update condition broken: {what}" for what in broken_conditions(root, path))
    return counts


def broken_conditions(root: Path, path: Path) -> Iterator[str]:
    """What upstream's incremental update demands of a data directory, worked out with git and hashlib alone."""
    graph, checkout = read_graph(path), Checkout(root, Path(), "")
    changed = checkout.git("diff", "--name-only", "-z", graph.commit, "HEAD")
    if git(root, "rev-parse", graph.commit) != graph.commit or checkout.in_scope.intersection(changed):
        yield "the graph names the full hash of a commit with today's code"
    if (meta := sidecar(path, "meta.json")) and meta.get("gitCommitHash") != graph.commit:
        yield "meta.json names the same commit"
    entries = sidecar(path, "fingerprints.json").get("files", {})
    for file in checkout.in_scope if any("contentHash" in entry for entry in entries.values()) else ():
        text = (root / file).read_bytes().decode(errors="replace").replace("\r\n", "\n")
        forms = (text, text.replace("\n", "\r\n"), (root / file).read_bytes().decode(errors="replace"))
        if entries.get(file, {}).get("contentHash") not in [
            hashlib.sha256(form.encode()).hexdigest() for form in forms
        ]:
            yield "each file has its fingerprint"
    ours = {node["id"] for node in json.loads(path.read_bytes())["nodes"] if node.get("derivedBy") == "graphvet"}
    for node in graph.nodes:
        if node.id in ours and node.type in ("function", "class") and node.name not in (checkout.text(node.path) or ""):
            yield "an added symbol can be matched in its file"
    if any("knowledge-graph" in line for line in checkout.git("ls-files", "-oz")):
        yield "no new file is taken for a subdomain graph"


def sidecar(graph: Path, name: str) -> dict[str, Any]:
    return json.loads(graph.with_name(name).read_bytes()) if graph.with_name(name).is_file() else {}


def replayed(root: Path) -> dict[str, int]:
    path = find_graph(root)
    base = read_graph(path).commit
    commits = git(root, "rev-list", "--first-parent", "--ancestry-path", "--reverse", f"{base}..HEAD").split()
    if len(commits) < _COMMITS:
        return {}
    first = {file: file.read_bytes() for file in path.parent.glob("*.json")}

    def structure_after(steps: list[str]) -> set[object]:
        """Of nodes, their ids; of edges, their ends and types."""
        files = first
        for commit in steps:
            git(root, "checkout", "-qf", commit)
            path.parent.mkdir(exist_ok=True)
            path.with_name("graphvet-removed.json").unlink(missing_ok=True)
            for file, content in files.items():
                file.write_bytes(content)
            graphvet.sync(path)
            files = {file: file.read_bytes() for file in path.parent.glob("*.json")}
        graph = read_graph(path)
        return {*(node.id for node in graph.nodes), *graph.edges}

    stepwise, at_once = structure_after(commits[:_COMMITS]), structure_after([commits[_COMMITS - 1]])
    return {"repositories": 1, "nodes and edges": len(stepwise | at_once), "that differ": len(stepwise ^ at_once)}


if __name__ == "__main__":
    main()
