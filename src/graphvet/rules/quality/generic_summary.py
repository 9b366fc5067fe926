"""A summary says no more than the node's name."""

from collections.abc import Iterator

from graphvet.model.finding import Finding
from graphvet.rules.base import Context, Rule

_PLACEHOLDERS = ("", "no summary", "no summary available")
_SLACK = 22  # room for a placeholder, or for punctuation round a name
_PUNCTUATION = " \t\r\n.`'\"\u3002"


def check(context: Context) -> Iterator[Finding]:
    graph = context.graph
    short = [
        index
        for index, node in enumerate(graph.nodes)
        if (length := len(node.summary) - _SLACK) <= len(node.name) or length <= len(node.file_path)
    ]
    for index in short:
        node = graph.nodes[index]
        summary = _bare(node.summary)
        if summary in _PLACEHOLDERS:
            what = "an empty or placeholder summary"
        elif summary in map(_bare, (node.name, node.file_path, node.file_path.rpartition("/")[2])):
            what = "only its own name as its summary"
        else:
            continue
        # Where the summary is only the stand-in for a missing one, the schema rules have said so.
        if graph.raw("nodes", index).get("summary") == node.summary:
            message = f"{graph.label('nodes', index)} has {what}"
            yield RULE.finding(message, graph.path("nodes", index, "summary"), node.id, cause=what)


def _bare(text: str) -> str:
    return text.strip(_PUNCTUATION).lower()


RULE = Rule(
    name="generic-summary",
    family="quality",
    severity="warning",
    summary="A summary says no more than the node's name",
    explanation="""\
The summary is blank, is the node's name, file name or path, or is the placeholder that upstream puts in for a
missing one. Nothing else about the wording is judged, so the rule works alike in every language.""",
    check=check,
)
