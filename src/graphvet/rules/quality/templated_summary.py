"""Ten or more summaries are one sentence with the name swapped."""

from collections import Counter
from collections.abc import Iterator

from graphvet.model.finding import Finding
from graphvet.model.text import quoted, shortened
from graphvet.rules.base import Context, Rule

_THRESHOLD = 10
_DIGITS = b"0123456789"
_BLANK = "\u2026"


def check(context: Context) -> Iterator[Finding]:
    graph = context.graph
    # Hashes, not templates: a large graph's summaries would otherwise be held twice.
    hashes = [
        hash(
            node.summary.replace(node.file_path or node.name, _BLANK)
            .replace(node.name, _BLANK)
            .encode("utf-8", "surrogatepass")
            .translate(None, _DIGITS)
        )
        for node in graph.nodes
    ]
    sizes = Counter(hashes)
    if max(sizes.values(), default=0) < _THRESHOLD:
        return
    common = {template: size for template, size in sizes.items() if size >= _THRESHOLD}
    causes: dict[int, str] = {}
    for index, template in enumerate(hashes):
        if template not in common:
            continue
        node = graph.nodes[index]
        if template not in causes:
            sentence = node.summary.replace(node.file_path or node.name, _BLANK).replace(node.name, _BLANK)
            # A summary that is only the name is generic, not templated.
            causes[template] = quoted(shortened(sentence, 80)) if sentence.strip(f"{_BLANK} .") else ""
        if cause := causes[template]:
            message = f"{graph.label('nodes', index)} has the same summary as {common[template] - 1:,} others: {cause}"
            yield RULE.finding(message, graph.path("nodes", index, "summary"), node.id, cause=cause)


RULE = Rule(
    name="templated-summary",
    family="quality",
    severity="warning",
    summary="Ten or more summaries are one sentence with the name swapped",
    explanation="""\
Such summaries come from a script or a tired model, and tell a reader nothing that the name does not. Names, paths
and digits are set aside before summaries are compared.""",
    check=check,
)
