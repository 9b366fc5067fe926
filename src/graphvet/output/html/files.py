"""The files of the map, each with what gives it its colour. tree.js has the words for the reasons."""

from collections import Counter

from msgspec import Struct, field

from graphvet.model.finding import Finding
from graphvet.model.health import State
from graphvet.model.ids import file_of
from graphvet.model.report import Report
from graphvet.model.text import printable, shortened
from graphvet.output.html.tones import Tone, is_about_gone_code
from graphvet.output.ranking import is_style

_DOUBTFUL_STATES: tuple[State, ...] = ("gone", "changed", "pending", "moved", "unknown")  # worst first
_REASON_OF_TONE = {"error": "errors", "untrue": "contradicted", "shifted": "shifted"}
_LONGEST_TEXT = 200


class FileRow(Struct, gc=False):
    path: str
    nodes: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    doubts: list[tuple[State, str, str]] = field(default_factory=list)  # a node's state, its name, and why


class Files:
    def __init__(self, report: Report) -> None:
        self.rows: list[FileRow] = []
        self._report = report
        self._indexes: dict[str, int] = {}
        nodes = report.graph.nodes
        named = [code.named_file for code in report.node_code.values()]
        for path in filter(None, named or map(file_of, nodes)):
            self.rows[self._index(path)].nodes += 1
        doubtful = [each for each in report.node_code.items() if each[1].status.state in _DOUBTFUL_STATES]
        for index, code in sorted(doubtful, key=lambda each: _DOUBTFUL_STATES.index(each[1].status.state)):
            file, status = self.rows[self._index(code.named_file)], code.status
            file.reasons[status.state] += 1
            file.doubts.append((status.state, _brief(nodes[index].name), _brief(status.detail)))

    def add(self, finding: Finding, tone: Tone) -> int:
        """Counts a finding for its file, and gives that file's index, or -1 if it is about none."""
        if not (path := self._path_of(finding)):
            return -1
        index = self._index(path)
        if reason := self._reason(finding, tone):
            self.rows[index].reasons[reason] += 1
        return index

    def _path_of(self, finding: Finding) -> str:
        """A file that has moved is on the map where the graph puts it."""
        if code := self._report.node_code_of(finding):
            return code.named_file
        node = self._report.node_of(finding)
        if node and file_of(node) in self._indexes:
            return file_of(node)
        return finding.evidence.file if finding.evidence else ""

    def _reason(self, finding: Finding, tone: Tone) -> str:
        if tone != "error":
            if is_style(finding) or is_about_gone_code(self._report, finding):  # the nodes' states count what is gone
                return ""
            if not self._report.source:
                return "warnings"
            if finding.rule == "uncovered-file":
                return "uncovered"
            if finding.rule == "stale-mention":
                return "mentions"
        return _REASON_OF_TONE.get(tone, "")

    def _index(self, path: str) -> int:
        if path not in self._indexes:
            self._indexes[path] = len(self.rows)
            self.rows.append(FileRow(printable(path)))
        return self._indexes[path]


def _brief(text: str) -> str:
    return printable(shortened(text, _LONGEST_TEXT))
