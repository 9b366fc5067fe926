"""One graph with all that it is checked against: the rules that are on, the code, and the previous graph."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from graphvet.config.settings import Settings
from graphvet.engine.sifting import Sifted, sift
from graphvet.files.discovery import default_root
from graphvet.jsontext.document import Document
from graphvet.model.errors import GraphvetError
from graphvet.model.finding import Evidence, Finding
from graphvet.model.graph import Graph
from graphvet.model.report import Report
from graphvet.rules.base import Context, Rule
from graphvet.rules.catalog import STRUCTURAL_FAMILIES, rules_of

if TYPE_CHECKING:
    from graphvet.model.code import Source
    from graphvet.model.review import Review


class Job:
    """Use it in a `with` block, which ends the git process and saves the cache."""

    def __init__(self, path: str, settings: Settings) -> None:
        self.path = path
        self.notes: list[str] = []
        if settings.root is not None and not os.path.isdir(settings.root):
            raise GraphvetError(f"the root {settings.root} is not a directory")
        self.root = default_root(path) if settings.root is None else os.path.abspath(settings.root)
        self.settings = settings.for_project(self.root)

    def __enter__(self) -> Job:
        return self

    def __exit__(self, *_: object) -> None:
        if source := self.__dict__.get("source"):
            source.close()

    @cached_property
    def source(self) -> Source | None:
        if not self.settings.source:
            return None
        if self.root is None:
            if self.settings.rev:
                raise GraphvetError(f"--rev needs the project of {self.path}: name it with --root")
            self.notes.append(
                "Not checked against the code: the graph is in no data directory. Name its project with --root."
            )
            return None
        from graphvet.code.open import open_source

        named = (self.settings.config, self.settings.baseline, self.settings.write_baseline)
        own_files = [file for file in named if isinstance(file, str) and os.path.basename(file) != "pyproject.toml"]
        graph_path = self.path if os.path.isfile(self.path) else None
        return open_source(self.root, rev=self.settings.rev, graph_path=graph_path, own_files=own_files)

    @cached_property
    def previous(self) -> Graph | None:
        if self.settings.against is None:
            return None
        from graphvet.engine.previous import load_previous

        return load_previous(self.settings.against, self.path, self.root, self.notes)

    @cached_property
    def rules(self) -> list[Rule]:
        """The rules that are on and can run, in the order in which `fix` mends."""
        candidates = list(rules_of(*STRUCTURAL_FAMILIES))
        if self.previous is not None:
            candidates += rules_of("history")
        if self.settings.source and (self.root or self.source):
            candidates += rules_of("source")
        return list(filter(self.settings.is_on, candidates))

    def context(self, graph: Graph, *, fixing: bool = False) -> Context:
        needs_code = graph.kind != "design" and any(rule.family in ("source", "history") for rule in self.rules)
        return Context(
            graph,
            source=self.source if needs_code else None,
            previous=self.previous,
            root=self.root,
            fill_lines=self.settings.fill_lines,
            fixing=fixing,
            guessing=fixing and self.settings.unsafe,
        )

    def findings(self, context: Context) -> list[Finding]:
        findings = run_rules(self.rules, context)
        if context.previous and any(finding.rule.startswith("lost-") for finding in findings):
            from graphvet.rules.history.symptoms import without_symptoms

            return without_symptoms(context, findings)
        return findings

    def sifted(self, context: Context, findings: list[Finding], review: Review | None = None) -> Sifted:
        rules_run = {rule.name for rule in self.rules if rule.family != "source" or context.source}
        if review and review.status == "complete":
            rules_run.update(rule.name for rule in rules_of("llm") if self.settings.is_on(rule))
        return sift(self.settings, self.path, context, findings, rules_run)

    def report(
        self, document: Document, context: Context, findings: list[Finding], review: Review | None = None
    ) -> Report:
        is_strict = self.settings.strict
        sifted = self.sifted(context, findings, review)
        findings = sifted.findings
        report = Report(
            path=self.path,
            approved=not any(is_strict or finding.severity == "error" for finding in findings),
            findings=findings,
            graph=context.graph,
            locate=partial(self._locate, document, context),
            read_source=partial(_quotable_text, context.source) if context.source else lambda _: None,
            notes=[*self.notes, *sifted.notes, *(sifted.baseline.notes if sifted.baseline else ())],
            baseline=sifted.baseline,
            review=review,
            fix_flags=f" --against {self.settings.against}" if self.previous else "",
        )
        if not self.rules and not review:
            report.notes.append("No rule ran: source rules need the code, history rules --against, llm rules --review.")
        if any(rule.family == "history" for rule in self.rules):
            from graphvet.rules.history.summary import history_notes

            report.notes += history_notes(context)
        if context.source and any(rule.family == "source" for rule in self.rules):
            from graphvet.rules.source.summary import summarize

            report.source = summarize(context)
        return report

    def _locate(self, document: Document, context: Context, findings: Sequence[Finding]) -> None:
        from graphvet.jsontext.spans import lines_and_columns, nearest_value, root_container

        findings = [finding for finding in findings if not finding.line]
        if not findings:
            return
        root = root_container(document.data)
        offsets = []
        for finding in findings:
            finding.path, offset = nearest_value(root, finding.path)
            offsets.append(offset)
        places = lines_and_columns(document.data, offsets)
        suggesters = {rule.name: rule.suggest for rule in self.rules if rule.suggest}
        for finding, offset in zip(findings, offsets, strict=True):
            finding.line, finding.column = places[offset]
            if not finding.suggestion and (suggest := suggesters.get(finding.rule)):
                finding.suggestion = suggest(context, finding)
        if context.source:
            _withhold_secrets(context.source, [found.evidence for found in findings if found.evidence])


def _withhold_secrets(source: Source, evidence: Sequence[Evidence]) -> None:
    if quoting := [place for place in evidence if place.text]:
        from graphvet.code.privacy import redacted, why_withheld

        withheld = {path for path in {place.file for place in quoting} if why_withheld(source, path)}
        for place in quoting:
            place.text = "" if place.file in withheld else redacted(place.text)


def _quotable_text(source: Source, path: str) -> str | None:
    """Reports get shared, so they hold no more of the code than an LLM would be sent."""
    from graphvet.code.privacy import redacted, why_withheld

    return None if why_withheld(source, path) else redacted(source.text(path) or "")


def run_rules(rules: Iterable[Rule], context: Context) -> list[Finding]:
    findings: list[Finding] = []
    for rule in rules:
        if rule.family != "source" or context.source:
            findings += rule.check(context)
    return findings
