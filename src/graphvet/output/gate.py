"""The two files that upstream's reviewer writes."""

from graphvet.model.report import Report
from graphvet.output.encoding import json_bytes


def results(report: Report) -> bytes:
    return json_bytes({"scriptCompleted": True, **_verdict(report)})


def decision(report: Report) -> bytes:
    return json_bytes({"approved": report.approved, **_verdict(report)})


def _verdict(report: Report) -> dict[str, object]:
    return {
        "issues": [finding.message for finding in report.findings if finding.severity == "error"],
        "warnings": [finding.message for finding in report.findings if finding.severity == "warning"],
        "stats": report.stats,
    }
