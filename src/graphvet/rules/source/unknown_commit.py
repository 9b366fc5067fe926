from collections.abc import Iterator

from graphvet.model.finding import Finding
from graphvet.model.text import quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.analysis import Analysis, is_hash


def check(context: Context) -> Iterator[Finding]:
    analysis = context.shared(Analysis)
    recorded, source = analysis.recorded, analysis.source
    if analysis.commit or not recorded or source.git_problem or context.graph.kind == "design":
        return
    if not is_hash(recorded):
        message = f"The graph's commit {quoted(recorded)} is not a commit hash"
    elif source.shallow:
        message = f"This shallow clone lacks the graph's commit {quoted(recorded)}: fetch the whole history"
    else:
        message = f"Git does not have the graph's commit {quoted(recorded)}"
    yield RULE.finding(message, context.graph.path("project", 0, "gitCommitHash"), recorded)


RULE = Rule(
    name="unknown-commit",
    family="source",
    needs="code",
    severity="warning",
    summary="Git does not have the commit that the graph was made from",
    explanation="""\
`project.gitCommitHash` is no hash, or names a commit that was squashed, rebased or never fetched. Without it,
graphvet can tell drift from invention only by the commit that last changed the graph file.

In CI, check out the whole history: `fetch-depth: 0` on GitHub Actions.
""",
    check=check,
)
