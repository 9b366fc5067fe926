from collections.abc import Iterator

from graphvet.model.finding import Evidence, Finding
from graphvet.model.text import counted, quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.analysis import Analysis
from graphvet.rules.source.locations import Locations


def check(context: Context) -> Iterator[Finding]:
    analysis, locations = context.shared(Analysis), context.shared(Locations)
    if not locations.maps_files:
        return
    source = analysis.source
    covered = {place.now for place in locations.places.values()} | context.lost_files
    in_scope = sorted(filter(analysis.counts, source.files))
    code = [path for path in in_scope if source.family(path)]
    others = [path for path in in_scope if not source.family(path) and path != ".understandignore"]
    others = [path for path in others if path in covered or not analysis.is_baseline(path)]
    for noun, paths in (("code file", code), ("other file", others)):
        missing = [path for path in paths if path not in covered]
        if not missing:
            continue
        coverage = f"the graph covers {100 * (len(paths) - len(missing)) // len(paths)}% of {counted(len(paths), noun)}"
        for path in missing:
            is_new = analysis.changed.get(path) == "added"
            yield RULE.finding(
                f"File {quoted(path)} has no node" + ("" if is_new or path != missing[0] else f" ({coverage})"),
                context.graph.homes.get("nodes", ()),
                path,
                cause=coverage,
                drift=is_new,
                evidence=Evidence(path),
                is_about_a_file=True,
            )


RULE = Rule(
    name="uncovered-file",
    family="source",
    needs="code",
    severity="warning",
    summary="A file in scope has no node",
    explanation="""\
An analysis gives each file a node, unless git, the default exclusions or `.understandignore` leave it out. A file
without one is new, or was in a batch that got lost. Code is reported first.

Analyse the project again, or list the file in `.understandignore`. Domain, wiki and subdomain graphs are not expected
to cover every file.
""",
    check=check,
)
