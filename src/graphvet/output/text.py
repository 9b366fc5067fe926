"""`--format text`: for a person, and on one screen however many faults are alike."""

from collections import Counter
from collections.abc import Iterator, Sequence

from graphvet.model.finding import Finding
from graphvet.model.report import Detail, FixResult, Report
from graphvet.model.text import counted, printable, quoted, shortened
from graphvet.output import headline, summary
from graphvet.output.formats import Options
from graphvet.rules.catalog import rule_named

_CAUSES_SHOWN = {"error": 5, "warning": 3}
_EXAMPLES_PER_RULE = {"error": 4, "warning": 2}
_FILES_SHOWN = 3
_LONGEST_MESSAGE = 320
_COLOURS = {"error": "1;31", "rejected": "1;31", "warning": "1;33", "approved": "1;32", "bold": "1", "dim": "2"}

Line = str | tuple[str, Finding]  # a finding comes with its indentation


def detail(options: Options) -> Detail:
    return Detail(lambda report: _Page(report, options).shown())


def render(reports: Sequence[Report], options: Options) -> str:
    pages = [_Page(report, options).text() for report in reports]
    return "\n".join([*pages, *(f"Not checked: {printable(message)}\n" for _, message in options.failures)])


def render_fixes(results: Sequence[FixResult], options: Options) -> str:
    return "\n".join(_Page(result.report, options, result).text() for result in results)


class _Page:
    def __init__(self, report: Report, options: Options, fixes: FixResult | None = None) -> None:
        self._report = report
        self._options = options
        self._fixes = fixes
        self._is_abridged = False

    def text(self) -> str:
        lines = [*self._findings(), *self._closing()]
        return "".join(f"{line if isinstance(line, str) else self._example(*line)}\n" for line in lines)

    def shown(self) -> list[Finding]:
        return [line[1] for line in self._findings() if isinstance(line, tuple)]

    def _paint(self, style: str, text: str) -> str:
        text = printable(text)
        return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if self._options.colour else text

    def _findings(self) -> Iterator[Line]:
        findings = self._report.findings
        if not findings:
            return
        yield self._paint("bold", self._report.path + (": what is left" if self._fixes else ""))
        drifted = [] if self._options.verbose else [finding for finding in findings if finding.drift]
        current = [finding for finding in findings if not finding.drift] if drifted else findings
        groups = summary.by_rule(current)
        groups.sort(key=lambda group: group[1] == "stale-graph" and group[0] == "warning")
        for severity, rule, group in groups:
            title = self._paint(severity, f"{severity}[{rule}]")
            yield f"{title} {rule_named(rule).summary}" + (f" ({len(group):,})" if len(group) > 1 else "")
            yield from self._causes(severity, group)
        if drifted:
            yield from self._drift(drifted)
        yield ""

    def _causes(self, severity: str, findings: list[Finding]) -> Iterator[Line]:
        examples = len(findings) if self._options.verbose else _EXAMPLES_PER_RULE[severity]
        causes = summary.by_cause(findings)
        if len(findings) <= examples or not any(cause for cause, _ in causes):
            yield from (("  ", finding) for finding in findings[:examples])
            self._is_abridged |= len(findings) > examples
            return
        shown = causes[: _CAUSES_SHOWN[severity]]
        for cause, group in shown:
            if len(group) == 1:
                yield "  ", group[0]
                continue
            yield printable(f"  {len(group):,} x {shortened(cause or rule_named(group[0].rule).summary, 120)}")
            each = max(1, (examples - 1) // len(shown))
            yield from (("    ", finding) for finding in group[:each])
            self._is_abridged |= len(group) > each
        if others := causes[len(shown) :]:
            self._is_abridged = True
            total = sum(len(group) for _, group in others)
            yield self._paint("dim", f"  and {total:,} more, of {counted(len(others), 'other cause')}")

    def _drift(self, findings: list[Finding]) -> Iterator[Line]:
        """What was true when the graph was written has one cause, the code's moving on, and is told by file."""
        self._is_abridged = True
        rules = Counter(finding.rule for finding in findings).most_common()
        listed = ", ".join(f"{size:,} {rule}" for rule, size in rules)
        yield f"{self._paint('warning', 'drift')} True when the graph was written, and no longer: {listed}"
        files = Counter(finding.evidence.file if finding.evidence else finding.subject for finding in findings)
        for path, size in files.most_common(_FILES_SHOWN):
            yield printable(f"  {size:,} in {shortened(path, 200)}")
        if len(files) > _FILES_SHOWN:
            yield self._paint("dim", f"  and more in {counted(len(files) - _FILES_SHOWN, 'other file')}")

    def _example(self, indent: str, finding: Finding) -> str:
        place = f"{finding.line}:{finding.column}"
        message = finding.message if self._options.verbose else shortened(finding.message, _LONGEST_MESSAGE)
        lines = [f"{indent}{self._paint('dim', place)} {printable(message)}{' (drift)' if finding.drift else ''}"]
        margin = " " * (len(indent) + len(place) + 1)
        if finding.suggestion:
            lines.append(f"{margin}did you mean {printable(quoted(finding.suggestion))}?")
        if (evidence := finding.evidence) and evidence.text:
            code = shortened(evidence.text.strip(), 120)
            lines.append(margin + self._paint("dim", f"{evidence.file}:{evidence.line} | {code}"))
        return "\n".join(lines)

    def _closing(self) -> Iterator[str]:
        report = self._report
        if self._fixes:
            yield from map(printable, _fix_summary(self._fixes))
        yield from (printable(line) for line in (*report.remarks, summary.claims_sentence(report)) if line)
        if (review := report.review) and review.files and (review.status == "dry-run" or self._options.verbose):
            yield "The review would send code from:" if review.status == "dry-run" else "The review sent code from:"
            yield from (printable(f"  {path}") for path in review.files)
        if report.source and self._options.verbose:
            for kind, tally in report.source.claims.items():
                yield from (printable(f"  unverified {kind}: {n:,} x {why}") for why, n in tally.reasons.most_common())
        if report.source and (files := report.source.reanalyze):
            listed = files if self._options.verbose else files[:_FILES_SHOWN]
            more = ", ..." if len(listed) < len(files) else ""
            yield printable(f"Out of date ({counted(len(files), 'file')}): {', '.join(listed)}{more}")
        word, counts = summary.verdict(report), summary.severity_counts(report)
        details = f"{f' with {counts}' if counts else ''} ({summary.size(report)})"
        if fault := summary.review_fault(report):
            details += self._paint("error", f"; {fault}")
        yield f"{printable(report.path)}: {self._paint(word, word)}{details}"
        yield from map(printable, headline.headline(report))
        if self._is_abridged:
            yield self._paint("dim", "--verbose lists every finding; `graphvet rule NAME` explains a rule.")


def _fix_summary(result: FixResult) -> Iterator[str]:
    def listed(counts: dict[str, int]) -> str:
        return ", ".join(f"{size:,} {rule}" for rule, size in counts.items())

    if result.fixed:
        verb = "Would fix" if result.is_preview else "Fixed"
        yield f"{verb} {counted(sum(result.fixed.values()), 'finding')}: {listed(result.fixed)}."
    else:
        yield "Nothing was changed." if result.report.findings else "Nothing to fix."
    if result.skipped:
        yield f"Skipped, since fixing them would add an error or lose a value: {listed(result.skipped)}."
    if result.removed:
        kept = f"kept in {result.removed_file}" if result.removed_file else "still in the original"
        yield f"{counted(result.removed, 'value')} removed or overwritten, {kept}."
    if result.written and result.written != result.report.path:
        yield f"Wrote {result.written}."
