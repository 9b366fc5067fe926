"""Which of the rules' findings count, once the config and the baseline have had their say."""

import os
from collections.abc import Set

from msgspec import Struct, field

from graphvet.config.settings import Settings
from graphvet.model.finding import Finding
from graphvet.model.graph import Graph
from graphvet.model.report import BaselineUse
from graphvet.model.text import counted
from graphvet.rules.base import Context


class Sifted(Struct):
    findings: list[Finding]
    notes: list[str] = field(default_factory=list)
    baseline: BaselineUse | None = None


def sift(settings: Settings, path: str, context: Context, findings: list[Finding], rules_run: Set[str]) -> Sifted:
    """With `write_baseline`, this writes it."""
    graph, sifted = context.graph, Sifted(findings)
    if (config := settings.configured) and findings:
        from graphvet.config.filter import set_severities, split_ignored

        sifted.findings, hidden = split_ignored(config, graph, findings)
        set_severities(config, sifted.findings)
        if hidden:
            sifted.notes.append(f"{config.name} ignores {counted(len(hidden), 'finding')} by path or id.")
    file = settings.baseline if settings.write_baseline is None else settings.write_baseline
    if isinstance(file, str):
        from graphvet.config.baseline import Baseline

        baseline = Baseline(file, path, graph.project.name)
        if context.root:  # the baseline is no file that the graph should cover
            inside = os.path.realpath(file).removeprefix(os.path.join(os.path.realpath(context.root), ""))
            itself = ("uncovered-file", inside.replace(os.sep, "/"))
            sifted.findings = [finding for finding in sifted.findings if (finding.rule, finding.subject) != itself]
        if settings.write_baseline is None:
            sifted.findings, sifted.baseline = baseline.apply(sifted.findings, rules_run)
        else:
            sifted.findings, sifted.baseline = [], baseline.record(sifted.findings, rules_run)
    return sifted


def sift_for_repair(settings: Settings, graph: Graph, findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """The findings to mend, those of the baseline among them, and the hidden errors, which no fix may add to.

    No severity is lowered yet, so that an error which the config calls a warning is not added either.
    """
    if not settings.configured:
        return findings, []
    from graphvet.config.filter import set_severities, split_ignored

    kept, hidden = split_ignored(settings.configured, graph, findings)
    set_severities(settings.configured, kept, may_lower=False)
    return kept, [finding for finding in hidden if finding.severity == "error"]
