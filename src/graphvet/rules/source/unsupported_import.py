from collections.abc import Iterator

from graphvet.claims.verdict import Quoter
from graphvet.model.edits import unsafe
from graphvet.model.finding import Evidence, Finding
from graphvet.model.patches import Drop
from graphvet.model.text import quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.survey import Survey


def check(context: Context) -> Iterator[Finding]:
    graph, survey = context.graph, context.shared(Survey)
    quoter = Quoter(survey.source)
    for index in survey.faults(survey.imports):
        ends = survey.ends(index)
        path, target = map(survey.path, ends)
        drift = any(past.imports.judge(*paths).verified for past, paths in survey.pasts_of(*ends))
        reverse_line = survey.import_judge.direct(target).get(path)
        yield RULE.finding(
            f"File {quoted(path)} {'no longer imports' if drift else 'does not import'} {quoted(target)}"
            + (": it is the other way round" if reverse_line and not drift else ""),
            graph.path("edges", index),
            graph.subject("edges", index),
            unsafe(Drop(graph.path("edges", index))),
            path,
            drift=drift,
            evidence=quoter.evidence(target, reverse_line) if reverse_line and not drift else Evidence(path),
        )


RULE = Rule(
    name="unsupported-import",
    family="source",
    needs="code",
    severity="warning",
    summary="The code has no import for an `imports` edge",
    explanation="""\
None of the source file's imports leads to the target file. Type-only imports, mocks, path aliases, re-exports and
any file of an imported package all count as imports.

The edge is unverified if an unresolved or computed import of the file may lead to the target, or if the file can use
the target without importing it, as within a Go or Java package.
""",
    unsafe_fix="Removes the edge",
    check=check,
)
