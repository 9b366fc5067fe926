from collections.abc import Iterator

from graphvet.claims.judges.words import is_mentioned
from graphvet.claims.verdict import Quoter
from graphvet.model.edits import unsafe
from graphvet.model.finding import Finding
from graphvet.model.patches import Drop
from graphvet.model.text import quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.survey import Survey


def check(context: Context) -> Iterator[Finding]:
    graph, survey = context.graph, context.shared(Survey)
    quoter = Quoter(survey.source)
    for index in survey.faults(survey.calls):
        caller, callee = survey.ends(index)
        path, name = survey.path(caller), survey.symbols[callee].definitions[0].name
        drift = any(is_mentioned(past.code.text(old) or "", name) for past, (old,) in survey.pasts_of(caller))
        yield RULE.finding(
            f"Function {quoted(graph.nodes[caller].name)} is said to call {quoted(name)}, "
            f"but {quoted(path)} {'no longer' if drift else 'never'} names it",
            graph.path("edges", index),
            graph.subject("edges", index),
            unsafe(Drop(graph.path("edges", index))),
            path,
            drift=drift,
            evidence=quoter.evidence(path, survey.symbols[caller].line),
        )


RULE = Rule(
    name="unsupported-call",
    family="source",
    needs="code",
    severity="warning",
    summary="The caller's file never names the function that it is said to call",
    explanation="""\
Only `calls` edges between two functions are judged, and only this far: a file that never names a function, under
its own name or an alias, does not call it directly.

Constructors, HTTP handlers and other functions that are called without being named are unverified. So are calls into
another language, and calls from a file that computes the names it calls.
""",
    unsafe_fix="Removes the edge",
    check=check,
)
