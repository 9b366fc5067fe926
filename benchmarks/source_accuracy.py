"""Measures the source rules on real repositories: precision, recall of seeded faults, and reach.

    python benchmarks/source_accuracy.py CHECKOUTS --typescript node_modules/typescript

CHECKOUTS holds clean git clones, each with its knowledge graph. The judges are git, CPython's ast, the TypeScript
compiler and universal-ctags. Exits 1 if a target is missed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from judges.checkout import Checkout
from judges.facts import OTHER, language_of
from judges.graph import Graph, find_graph, read_graph
from judges.seeds import KINDS, SeededGraph
from judges.verdicts import RULES, Verdicts

import graphvet

CORRECTION = "wrong-lines: the range offered"
CLAIMS = ("files", "symbols", "lines", "imports", "calls")
TRUTHS = {"file": RULES[:1], "symbol": ("missing-symbol", "wrong-lines"), "import": ("unsupported-import",)}
TARGETS = {
    "precision": dict.fromkeys(RULES, 95) | {"missing-file": 99, "missing-symbol": 99, CORRECTION: None},
    "recall": dict.fromkeys(KINDS, 98) | {"dropped import": None},
    "true claims": dict.fromkeys(TRUTHS),
    "reach": {"files": 95, "symbols": 95, "lines": 95, "imports": 85, "calls": None},
    "reach by own evidence": {"symbols": 95, "lines": 95, "imports": 85, "calls": None},
}
LEGENDS = {
    "precision": "findings on the repositories' own graphs that are right, of those decided (+ undecided)",
    "recall": "seeded faults that are reported",
    "true claims": "claims written from the judges' facts that raise no finding",
    "reach": "claims of the repositories' own graphs that are verified or contradicted",
    "reach by own evidence": "the same, with the contradicted claims that have no finding left out of both counts",
}
ALL = "all"
RULE_OF_CLAIM = dict(
    zip(CLAIMS[1:], ("missing-symbol", "wrong-lines", "unsupported-import", "unsupported-call"), strict=True)
)
OWN_REACH = "reach by own evidence"


class Outcome(NamedTuple):
    table: str
    row: str
    language: str
    good: bool | None
    count: int = 1
    detail: str = ""


def run_graphvet(graph: Path, root: Path) -> dict[str, Any]:
    command = [Path(sys.executable).with_name("graphvet"), "check", graph, "--root", root, "--format", "json"]
    result = subprocess.run(command, capture_output=True, check=False)
    if result.returncode not in (0, 1):
        sys.exit(f"graphvet failed on {root}: {result.stderr.decode(errors='replace').strip()}")
    return json.loads(result.stdout)["graphs"][0]


def precision(checkout: Checkout, graph: Graph, report: dict[str, Any]) -> Iterator[Outcome]:
    findings = [finding for finding in report["findings"] if finding["rule"] in RULES]
    verdicts = Verdicts(checkout, graph, findings)
    for finding in findings:
        language, detail = language_of(verdicts.path(finding)), f"{finding['subject']}: {finding['message']}"
        yield Outcome("precision", finding["rule"], language, verdicts.judge(finding), 1, detail)
        if finding["rule"] == "wrong-lines":
            yield Outcome("precision", CORRECTION, language, verdicts.correction(finding), 1, detail)


def recall(checkout: Checkout, options: argparse.Namespace) -> Iterator[Outcome]:
    seeded = SeededGraph(checkout, f"{options.seed} {checkout.root.name}", options.faults)
    if not seeded.truths:
        return
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(options.keep or scratch, f"{checkout.root.name}.json")
        path.write_text(json.dumps(seeded.graph.to_json()))
        findings = run_graphvet(path, checkout.root)["findings"]
    messages = {(finding["rule"], finding["subject"]): finding["message"] for finding in findings}
    for kind, file, subject in seeded.faults:
        yield Outcome("recall", kind, language_of(file), (KINDS[kind], subject) in messages, 1, subject)
    for kind, file, subject in seeded.truths.values():
        alarm = "".join(messages.get((rule, subject), "") for rule in TRUTHS[kind])
        yield Outcome("true claims", kind, language_of(file), not alarm, 1, alarm)


def reach(root: Path, graph: Graph, report: dict[str, Any]) -> Iterator[Outcome]:
    """A report does not count by language, so each language's part of the graph is checked again by itself."""

    def outcomes(language: str, claims: dict[str, Any], kinds: tuple[str, ...]) -> Iterator[Outcome]:
        for kind in kinds:
            tally = claims[kind]
            yield Outcome("reach", kind, language, True, tally["verified"] + tally["contradicted"])
            yield Outcome("reach", kind, language, False, tally["unverified"], json.dumps(tally.get("reasons", {})))

    def claims_of(part: Graph) -> dict[str, Any]:
        tallies = graphvet.check(part.to_json(), root=root, select=["missing-file"]).source.claims
        keys = ("verified", "contradicted", "unverified", "reasons")
        return {kind: {key: getattr(tally, key) for key in keys} for kind, tally in tallies.items()}

    yield from outcomes(ALL, report["claims"], CLAIMS)
    languages = {node.id: language_of(node.path) for node in graph.nodes}
    for language in sorted(set(languages.values())):
        own = [node for node in graph.nodes if languages[node.id] == language]
        yield from outcomes(language, claims_of(Graph(own, [], graph.commit)), CLAIMS[:3])
        if edges := [edge for edge in graph.edges if edge.type in CLAIMS and languages.get(edge.source) == language]:
            ends = {end for edge in edges for end in edge[:2]}
            part = Graph([node for node in graph.nodes if node.id in ends], edges, graph.commit)
            yield from outcomes(language, claims_of(part), CLAIMS[3:])


def own_reach(report: dict[str, Any]) -> Iterator[Outcome]:
    """Without the claims that are false only because their file or symbol is missing."""
    findings = Counter(finding["rule"] for finding in report["findings"])
    for kind, rule in RULE_OF_CLAIM.items():
        tally = report["claims"][kind]
        yield Outcome(OWN_REACH, kind, ALL, True, tally["verified"] + findings[rule])
        yield Outcome(OWN_REACH, kind, ALL, False, tally["unverified"])


def measure(root: Path, options: argparse.Namespace) -> list[Outcome]:
    path = find_graph(root)
    checkout, graph = Checkout(root, options.typescript.resolve(), options.ctags), read_graph(path)
    report = run_graphvet(path, root)
    return [
        *precision(checkout, graph, report),
        *recall(checkout, options),
        *reach(root, graph, report),
        *own_reach(report),
    ]


def cell(counts: Counter[bool | None]) -> str:
    decided = counts[True] + counts[False]
    # Rounded down, so that 100.0% means all.
    rate = f"{1000 * counts[True] // decided / 10:.1f}% {counts[True]}/{decided}" if decided else ""
    return f"{rate} {f'+{counts[None]}' if counts[None] else ''}".strip() or "-"


def print_table(rows: list[list[str]]) -> None:
    print("", *("| " + " | ".join(row) + " |" for row in (rows[0], ["-"] * len(rows[0]), *rows[1:])), sep="\n")


def print_measure(table: str, outcomes: list[Outcome]) -> bool:
    """Returns whether every target is met."""
    counts: dict[tuple[str, str], Counter[bool | None]] = defaultdict(Counter)
    for each in outcomes:
        if each.table == table and each.count:
            for language in {each.language} if table == "reach" else {each.language, ALL}:
                counts[each.row, language][each.good] += each.count
    languages = sorted({language for _, language in counts} - {ALL}, key=lambda name: (name == OTHER, name.lower()))
    rows = [["", "all languages", "target", ""]]
    for row, target in TARGETS[table].items():
        good, bad = counts[row, ALL][True], counts[row, ALL][False]
        verdict = (
            "not measured" if not good + bad else "met" if 100 * good >= (target or 0) * (good + bad) else "MISSED"
        )
        rows.append([row, cell(counts[row, ALL]), *((f"{target}%", verdict) if target else ("", ""))])
    print(f"\n### {table.capitalize()}\n\n{LEGENDS[table].capitalize()}.")
    print_table(rows)
    columns = [row for row in TARGETS[table] if row not in (*RULES[-3:], CORRECTION)]
    if languages:
        print_table([["", *columns], *([name, *(cell(counts[row, name]) for row in columns)] for name in languages)])
    return all(row[-1] != "MISSED" for row in rows)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--typescript", type=Path, required=True, metavar="DIR", help="npm's typescript, version 5")
    parser.add_argument("--ctags", default="ctags", help="universal-ctags with JSON output")
    parser.add_argument("--only", default="*", metavar="GLOB", help="the checkouts to measure")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=10, help="of each kind, per repository and language")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--details", type=Path, metavar="FILE", help="write each judgement, as JSON lines")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the seeded graphs in this directory")
    options = parser.parse_args()
    if not (options.typescript / "lib/typescript.js").is_file():
        parser.error(f"{options.typescript} is not the typescript package")
    if missing := [program for program in ("git", "node", options.ctags) if not shutil.which(program)]:
        parser.error(f"cannot find {missing[0]}")
    options.roots = [root.resolve() for root in sorted(options.checkouts.glob(options.only)) if find_graph(root)]
    if not options.roots:
        parser.error(f"no checkout with a knowledge graph in {options.checkouts}")
    return options


def main() -> int:
    options = parse_options()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    outcomes: list[Outcome] = []
    with ProcessPoolExecutor(options.jobs) as pool, open(options.details or os.devnull, "w") as details:
        for root, found in zip(options.roots, pool.map(partial(measure, options=options), options.roots), strict=True):
            print(root.name, file=sys.stderr)
            outcomes += found
            listed = (each for each in found if each.detail and each.count)
            details.writelines(json.dumps({"repository": root.name, **each._asdict()}) + "\n" for each in listed)
            details.flush()
    print(f"{len(options.roots)} repositories, seed {options.seed}.")
    met = [print_measure(table, outcomes) for table in TARGETS]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
