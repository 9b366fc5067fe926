"""Simulates updates of real graphs, and counts how much of each loss `--against` reports and restores.

    python benchmarks/history.py CHECKOUTS

CHECKOUTS holds git clones with a committed graph. They are only read: each is cloned again, at the commit that last
wrote its graph. The loss is all that the simulation took away, less what was false already: the nodes and edges that
a plain `check` of the original objects to. Exits 1 below 99%, or if an honest update raises a finding.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from subprocess import CalledProcessError

from history_updates import HONEST, LOSSY, Graph, git

import graphvet

GRAPHS = (".understand-anything/knowledge-graph.json", ".ua/knowledge-graph.json")
TARGET = 0.99
Item = tuple[str, ...]


def items(graph: Graph) -> set[Item]:
    return {
        *(("node", node["id"]) for node in graph["nodes"]),
        *(("edge", e["source"], e["target"], e["type"], e.get("description", "")) for e in graph["edges"]),
        *(("layer", each) for layer in graph.get("layers", []) for each in layer["nodeIds"]),
        *(("step", each, step["title"]) for step in graph.get("tour", []) for each in step["nodeIds"]),
    }


def true_items(graph: Graph, root: Path) -> set[Item]:
    rules = "missing-file,ignored-file,missing-symbol,unsupported-import,unsupported-call,self-edge"
    findings = graphvet.check(graph, root=root, select=rules).findings
    false = {finding.subject for finding in findings}
    ids = {node["id"] for node in graph["nodes"] if node["id"] not in false and node.get("filePath") not in false}

    def holds(item: Item) -> bool:
        return item[1] in ids and (item[0] != "edge" or (item[2] in ids and f"{item[1]} -> {item[2]}" not in false))

    return set(filter(holds, items(graph)))


def measure_loss(old: Graph, new: Graph, root: Path, against: Path, truth: set[Item]) -> dict[str, set[Item]]:
    removed = items(old) - items(new)
    lost = removed & truth
    said = {(f.rule, f.subject) for f in graphvet.check(new, root=root, against=against, select="history").findings}

    def is_reported(item: Item) -> bool:
        if any(("lost-node", node_id) in said for node_id in item[1 : 3 if item[0] == "edge" else 2]):
            return True
        return (("lost-edge", " -> ".join(item[1:3])) if item[0] == "edge" else ("lost-membership", item[1])) in said

    summaries = {node["id"]: node["summary"] for node in old["nodes"]}

    def restored(*, unsafe: bool) -> set[Item]:
        rules = "history,unlayered-node" if unsafe else "history"
        fixed = graphvet.fix(new, root=root, against=against, select=rules, unsafe=unsafe).data
        return lost & items(fixed) - {
            ("node", n["id"]) for n in fixed["nodes"] if summaries.get(n["id"]) != n["summary"]
        }

    safely = restored(unsafe=False)
    return {
        "false": removed - truth,
        "lost": lost,
        "reported": set(filter(is_reported, lost)),
        "restored": safely,
        "forced": safely if safely == lost else restored(unsafe=True),
    }


def prepare(checkout: Path, root: Path, largest: int) -> Graph | None:
    """The clone's graph after the safe structural fixes, so that the simulation can rely on its shape."""
    name = next((name for name in GRAPHS if (checkout / name).is_file()), None)
    commit = git(checkout, "rev-list", "-1", "HEAD", "--", name).strip() if name else ""
    if not name or not commit or (checkout / name).stat().st_size > largest:
        return None
    git(checkout, "clone", "-q", "--shared", "--no-checkout", ".", str(root))
    git(root, "checkout", "-q", commit)
    # A partial clone may lack large files. Committing their absence lets `git reset` undo each simulation.
    git(root, "-c", "user.name=bench", "-c", "user.email=bench@example.org", "commit", "-qam", "-", "--allow-empty")
    graph: Graph = graphvet.fix(root / name, source=False, write=False).data
    return graph


def simulate(checkout: Path, options: argparse.Namespace, totals: dict[str, Counter[str]]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        root, against = Path(scratch, "project"), Path(scratch, "previous.json")
        old = prepare(checkout, root, options.largest)
        tracked = set(git(root, "ls-files", "-z").split("\0")) if old else set()
        files = sorted({node.get("filePath") for node in old["nodes"]} & tracked - {""}) if old else []
        files = [path for path in files if (root / path).is_file() and not (root / path).is_symlink()]
        if not old or len(files) < 10:
            return "skipped: no committed graph, or one of the wrong size"
        if len({node.get("filePath") for node in old["nodes"]} - tracked) > max(100, len(files) // 3):
            return "skipped: the graph is about other code, so what is true of it cannot be told"
        against.write_text(json.dumps(old))
        truth, cells = true_items(old, root), []
        for name, update in (LOSSY | HONEST).items():
            new = update(old, root, files, Random(f"{options.seed} {checkout.name} {name}"))
            if new and name in LOSSY:
                found = measure_loss(old, new, root, against, truth)
                totals[name].update({key: len(value) for key, value in found.items()}, runs=1)
                cells.append(f"{name} {len(found['restored'])}/{len(found['lost'])}")
                details = sorted(
                    found["lost"] - (found["restored"] & found["reported"]), key=lambda each: each[0] != "node"
                )
            elif new:
                findings = graphvet.check(new, root=root, against=against, select="history").findings
                totals[name].update(runs=1, findings=len(findings))
                cells += [f"{name}: {len(findings)} FALSE"] * bool(findings)
                details = [(finding.message,) for finding in findings]
            for detail in details[: options.show] if new else ():
                print(f"    {name}: {detail[:4]!a}")
            git(root, "reset", "-q", "--hard")
        return ", ".join(cells)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--only", default="", help="the checkouts whose name has this in it")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--largest", type=int, default=2**31, metavar="BYTES", help="skip larger graphs")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="list N misses of each run")
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for checkout in sorted(options.checkouts.resolve().iterdir()):
        if (checkout / ".git").exists() and options.only in checkout.name:
            try:
                print(f"{checkout.name}: {simulate(checkout, options, totals)}", flush=True)
            except (graphvet.GraphvetError, CalledProcessError) as error:
                print(f"{checkout.name}: skipped: {error}")
    is_met = True
    for name, total in totals.items():
        if name in HONEST:
            print(f"{name}: {total['runs']} runs, {total['findings']} findings")
            is_met &= not total["findings"]
            continue
        reported, restored, forced = (total[key] / max(total["lost"], 1) for key in ("reported", "restored", "forced"))
        print(
            f"{name}: {total['runs']} runs, {total['lost']:,} lost ({total['false']:,} more were false), "
            f"{reported:.2%} reported, {restored:.2%} restored, {forced:.2%} with --unsafe"
        )
        is_met &= min(reported, restored) >= TARGET
    return 0 if is_met and totals else 1


if __name__ == "__main__":
    sys.exit(main())
