from collections.abc import Iterator

from graphvet.claims.table import Claims
from graphvet.model.edits import Remove, unsafe
from graphvet.model.finding import Finding
from graphvet.model.text import quoted
from graphvet.rules.base import Rule


def check(claims: Claims) -> Iterator[Finding]:
    graph, calls = claims.graph, claims.calls
    for index in calls.contradicted:
        caller, held = calls.ends(index)[0], calls.held(index)
        path = claims.files.path_now(caller)
        yield RULE.finding(
            f"Function {quoted(graph.nodes[caller].name)} is said to call {quoted(calls.callee_name(index))}, "
            f"but {quoted(path)} {'no longer' if held else 'never'} names it",
            graph.path("edges", index),
            graph.subject("edges", index),
            unsafe(Remove("edges", index)),
            path,
            drift=held,
            evidence=claims.quoter.evidence(path, claims.symbols.verdicts[caller].line),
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
