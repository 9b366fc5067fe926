from collections.abc import Iterator

from graphvet.model.finding import Evidence, Finding
from graphvet.model.text import quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.analysis import Analysis, is_hash


def check(context: Context) -> Iterator[Finding]:
    analysis = context.shared(Analysis)
    if context.graph.kind == "design":
        return
    at = context.graph.path("project", 0, "gitCommitHash")
    disagreeing = {name: commit for name in ("meta.json", "fingerprints.json") if (commit := _other(analysis, name))}
    for name, commit in disagreeing.items():
        message = f"{name} is of commit {quoted(commit[:12])}, and the graph of {quoted(analysis.recorded[:12])}"
        yield RULE.finding(message, at, name, cause=name)
    # A file that has changed since the commit is `stale-graph`'s to report.
    if analysis.commit and "fingerprints.json" not in disagreeing:
        for path in analysis.mismatched:
            if path not in analysis.changed and path in analysis.source.files:
                message = f"fingerprints.json has another hash for {quoted(path)}, which git shows unchanged"
                yield RULE.finding(message, at, path, cause="fingerprints.json", evidence=Evidence(path))


def _other(analysis: Analysis, name: str) -> str:
    """The sidecar's commit, if it is another than the graph's."""
    sidecar = analysis.source.sidecar(name)
    commit = sidecar.get("gitCommitHash") if isinstance(sidecar, dict) else None
    if not isinstance(commit, str) or not is_hash(commit) or not is_hash(analysis.recorded):
        return ""
    short, long = sorted((commit.lower(), analysis.recorded.lower()), key=len)
    return "" if long.startswith(short) or _is_same_code(analysis, commit) else commit


def _is_same_code(analysis: Analysis, commit: str) -> bool:
    """A hook advances meta.json over a commit that changes nothing in scope."""
    source = analysis.source
    ours, theirs = source.changes_since(analysis.recorded), source.changes_since(commit)
    if ours is None or theirs is None or analysis.commit is None:
        return False
    if any(map(analysis.counts, (ours.added ^ theirs.added) | (ours.deleted ^ theirs.deleted))):
        return False
    old, other = source.at(analysis.commit), source.at(commit)
    changed = filter(analysis.counts, ours.modified | theirs.modified | ours.deleted)
    return bool(
        old and other and all((text := old.text(path)) is not None and text == other.text(path) for path in changed)
    )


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
