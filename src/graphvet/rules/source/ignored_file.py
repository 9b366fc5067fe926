from collections.abc import Iterator

from graphvet.model.finding import Evidence, Finding
from graphvet.model.text import quoted
from graphvet.model.vocabulary import DATA_DIRECTORIES
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.analysis import Analysis
from graphvet.rules.source.locations import Locations


def check(context: Context) -> Iterator[Finding]:
    graph, source, locations = context.graph, context.shared(Analysis).source, context.shared(Locations)
    if not locations.maps_files:
        return
    # An analysis does scan the data directory, though nothing there is ever demanded.
    present = [
        place
        for place in locations.places.values()
        if source.kind(place.path) == "file" and not any(part in DATA_DIRECTORIES for part in place.path.split("/"))
    ]
    ignored = source.git_ignored(place.path for place in present)
    for place in present:
        if place.path in ignored:
            cause = "git ignores it"
        elif not source.in_scope(place.path):
            cause = "the default exclusions or .understandignore leave it out"
        else:
            continue
        message = f"File {quoted(place.path)} has a node, but {cause}"
        at = graph.path("nodes", place.nodes[0])
        yield RULE.finding(message, at, place.path, cause=cause, evidence=Evidence(place.path), is_about_a_file=True)


RULE = Rule(
    name="ignored-file",
    family="source",
    needs="code",
    severity="warning",
    summary="A node's file is out of scope",
    explanation="""\
The file exists, but git, the default exclusions or `.understandignore` leave it out of an analysis. No update will
refresh its nodes, and a file that git ignores may hold what was not meant to be shared.

Analyse the project again, or take the file back with a `!` line in `.understandignore`.
""",
    check=check,
)
