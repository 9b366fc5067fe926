from collections.abc import Iterator

from graphvet.claims.table import Claims
from graphvet.model.finding import Evidence, Finding
from graphvet.model.text import quoted
from graphvet.rules.base import Rule


def check(claims: Claims) -> Iterator[Finding]:
    at = claims.graph.path("project", 0, "git_commit_hash")
    for name, commit in claims.freshness.other_commits.items():
        message = f"{name} is of commit {quoted(commit[:12])}, and the graph of {quoted(claims.history.recorded[:12])}"
        yield RULE.finding(message, at, name, cause=name)
    for path in claims.freshness.wrong_fingerprints:
        message = f"fingerprints.json has another hash for {quoted(path)}, which git shows unchanged"
        yield RULE.finding(message, at, path, cause="fingerprints.json", evidence=Evidence(path))


RULE = Rule(
    name="sidecar-mismatch",
    family="source",
    needs="code",
    severity="warning",
    summary="meta.json or fingerprints.json disagrees with the graph",
    explanation="""\
Incremental updates decide what to analyse from these two files. If they name another commit than the graph does, or
hold a hash that is not the file's at that commit, an update will skip what it should have read.

Two commits with the same code in scope are no fault, nor is a hash that matches with other line ends. A file in
another layout is not judged. A full analysis writes all three files anew.
""",
    check=check,
)
