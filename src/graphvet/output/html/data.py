"""What the page's script is given for one graph. All text in it is printable already."""

from operator import attrgetter

from msgspec import Struct

from graphvet.model.finding import Finding
from graphvet.model.ids import file_of
from graphvet.model.report import Report, Tally
from graphvet.model.text import printable
from graphvet.output import summary
from graphvet.output.html.elements import Elements
from graphvet.output.html.excerpts import Excerpt, Excerpts
from graphvet.rules.catalog import rule_named


class Row(Struct, omit_defaults=True, gc=False):
    """A finding. `file`, `claim`, `node` and `edge` are indexes into the tables of those names, or -1."""

    rule: str
    severity: str
    message: str
    pointer: str
    line: int
    column: int
    fix: str | None = None
    drift: bool = False
    suggestion: str = ""
    file: int = -1
    claim: int = -1
    field: str = ""  # the claim's field that is at fault
    node: int = -1
    edge: int = -1
    excerpt: Excerpt | None = None


class File(Struct, omit_defaults=True, gc=False):
    path: str
    nodes: int = 0
    verified: int = 0
    contradicted: int = 0
    unverified: int = 0
    reanalyze: bool = False


class _Files:
    def __init__(self, report: Report) -> None:
        self.rows: list[File] = []
        self._indexes: dict[str, int] = {}
        self._tallies = report.source.by_file if report.source else {}
        self._reanalyze = set(report.source.reanalyze if report.source else ())
        for path in self._tallies:
            self.index(path)
        for path in filter(None, map(file_of, report.graph.nodes)):
            # With source, a path that has no tally is another spelling of one that has.
            if path in self._tallies or not report.source:
                self.rows[self.index(path)].nodes += 1

    def index(self, path: str) -> int:
        if path and path not in self._indexes:
            self._indexes[path] = len(self.rows)
            tally = self._tallies.get(path) or Tally()
            counts = (tally.verified, tally.contradicted, tally.unverified)
            self.rows.append(File(printable(path), 0, *counts, path in self._reanalyze))
        return self._indexes.get(path, -1)

    def has(self, path: str) -> bool:
        return path in self._indexes


def graph_data(report: Report) -> dict[str, object]:
    groups = summary.by_rule(report.findings)
    # What was never true comes before what the code has left behind.
    findings = sorted((finding for *_, group in groups for finding in group), key=attrgetter("severity", "drift"))
    elements, files, excerpts = Elements(report.graph), _Files(report), Excerpts(report.code.get)
    rows = [_row(finding, elements, files, excerpts) for finding in findings]
    return {
        "hasSource": report.source is not None,
        "rules": {name: _rule(name) for _, name, _ in groups},
        "findings": rows,
        "files": files.rows,
        "code": {files.index(path): lines for path, lines in excerpts.read().items()},
        **elements.tables(),
    }


def _row(finding: Finding, elements: Elements, files: _Files, excerpts: Excerpts) -> Row:
    message, pointer = printable(finding.message), printable(finding.pointer)
    row = Row(
        finding.rule, finding.severity, message, pointer, finding.line, finding.column, finding.fix, finding.drift
    )
    row.suggestion = printable(finding.suggestion)
    about = elements.about(finding)
    row.claim, row.field, row.node, row.edge = about.claim, about.field, about.neighbourhood, about.edge
    evidence, own_file = finding.evidence, file_of(about.node) if about.node else ""
    path = evidence.file if evidence else own_file
    if evidence and not files.has(path) and files.has(own_file) and not evidence.line:
        row.file = files.index(own_file)  # a file that has moved is on the map where the graph puts it
    elif evidence or files.has(path):
        row.file = files.index(path)
    if files.has(path):
        claimed = about.node.line_range if about.node and path == own_file else ()
        row.excerpt = excerpts.plan(files.index(path), path, evidence, claimed)
    return row


def _rule(name: str) -> dict[str, object]:
    rule = rule_named(name)
    return {
        "summary": rule.summary,
        "paragraphs": rule.explanation.strip().split("\n\n"),
        "safe": rule.safe_fix,
        "unsafe": rule.unsafe_fix,
    }
