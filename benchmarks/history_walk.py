"""Runs `check --against` along the real histories of graphs: each version against the one before, with its own code.

    python benchmarks/history_walk.py CHECKOUTS

CHECKOUTS holds git clones, which are only read.
"""

import argparse
import subprocess
from collections import Counter
from itertools import pairwise
from pathlib import Path

from history import GRAPHS
from history_updates import git

import graphvet


def version(checkout: Path, commit: str) -> bytes | None:
    for name in GRAPHS:
        shown = subprocess.run(
            ["git", "-C", str(checkout), "cat-file", "blob", f"{commit}:{name}"], capture_output=True
        )
        if shown.returncode == 0:
            return shown.stdout
    return None


def walk(checkout: Path, examples: int, totals: Counter[str]) -> None:
    commits = git(checkout, "rev-list", "--reverse", "--first-parent", "HEAD", "--", *GRAPHS).split()
    for older, newer in pairwise(commits):
        if (graph := version(checkout, newer)) is None:
            continue
        label = f"{checkout.name} {older[:8]}..{newer[:8]}"
        try:
            report = graphvet.check(graph, root=checkout, rev=newer, against=older, select="history")
        except graphvet.GraphvetError as error:
            print(f"{label}: {error}")
            continue
        kind = "regeneration" if any("regeneration" in note for note in report.notes) else "update"
        verdict = "no finding" if not report.findings else f"{kind}, {'warnings' if report.approved else 'errors'}"
        totals[verdict] += 1
        print(f"{label}: {verdict} ({len(report.graph.nodes)} nodes)", flush=True)
        for (severity, rule, cause), count in Counter((f.severity, f.rule, f.cause) for f in report.findings).items():
            print(f"    {count:5} {severity} {rule}: {cause!a}")
            for finding in [f for f in report.findings if (f.rule, f.cause) == (rule, cause)][:examples]:
                print(f"            {finding.subject!a}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--only", default="", help="the checkouts whose name has this in it")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="list N findings of each cause")
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    for checkout in sorted(options.checkouts.iterdir()):
        if (checkout / ".git").exists() and options.only in checkout.name:
            walk(checkout, options.show, totals)
    print(", ".join(f"{count} {verdict}" for verdict, count in totals.most_common()))


if __name__ == "__main__":
    main()
