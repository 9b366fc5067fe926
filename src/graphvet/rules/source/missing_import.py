from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from graphvet.claims.judges.words import is_mentioned
from graphvet.claims.verdict import Quoter
from graphvet.model.code import Link
from graphvet.model.edits import safe
from graphvet.model.finding import Finding
from graphvet.model.ids import clean_path, split_id
from graphvet.model.patches import END, Put
from graphvet.model.text import counted, quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.survey import Survey

_WEIGHT = 0.7
_FLOOD = 10  # up to this many, a language without import edges gets a finding for each import like any other


class Gap(Struct):
    path: str
    target: str
    link: Link


def check(context: Context) -> Iterator[Finding]:
    survey = context.shared(Survey)
    if not survey.locations.maps_files:
        return
    source, file_nodes = survey.source, survey.locations.file_nodes
    source.prepare(file_nodes)
    drawn = _drawn_imports(survey, context.lost_imports)
    gaps: dict[str | None, list[Gap]] = defaultdict(list)
    for path in file_nodes:
        gaps[source.family(path)] += _gaps(survey, path, drawn.get(path, set()))
    has_edges = {source.family(survey.path(survey.ends(index)[0])) for index in survey.imports}
    quoter = Quoter(source)
    for family, found in gaps.items():
        if family not in has_edges and len(found) > _FLOOD:
            yield _whole_language(survey, family or "", found)
            continue
        survey.prepare_past(file_nodes[gap.path] for gap in found)
        for gap in found:
            yield RULE.finding(
                f"File {quoted(gap.path)} imports {quoted(gap.target)}, and the graph has no edge for it",
                survey.graph.path("nodes", file_nodes[gap.path]),
                " -> ".join(_ids(survey, gap)),
                safe(_add_edge(survey, gap)),
                gap.path,
                drift=_is_new(survey, gap),
                evidence=quoter.evidence(gap.path, gap.link.imported.line),
            )


def _drawn_imports(survey: Survey, lost: list[tuple[str, str]]) -> dict[str, set[str]]:
    """The files that each file imports according to the graph. An edge with a misspelt id counts."""
    graph = survey.graph

    def path_of(node_id: str) -> str:
        index = graph.node_index.get(node_id)
        return clean_path(split_id(node_id)[1]) if index is None else survey.path(index)

    drawn = defaultdict(set)
    for source_id, target_id in lost:
        drawn[path_of(source_id)].add(path_of(target_id))
    for edge in graph.edges:
        if edge.type == "imports":
            path, target = path_of(edge.source), path_of(edge.target)
            drawn[path].add(target)
            if edge.direction != "forward":
                drawn[target].add(path)
    return drawn


def _gaps(survey: Survey, path: str, drawn: set[str]) -> Iterator[Gap]:
    imports = survey.import_judge
    indirect = drawn - imports.direct(path).keys()
    for link in imports.demanded(path):
        if path in link.files or not drawn.isdisjoint(link.files):
            continue
        targets = [file for file in link.files if file in survey.locations.file_nodes]
        # An edge straight to what a barrel passes on stands for the import of the barrel.
        is_covered = indirect and any(indirect & imports.behind(file) for file in targets)
        if targets and not is_covered and survey.source.text(path) is not None:
            target = targets[0] if len(targets) == 1 else _most_used(survey, path, targets)
            drawn.add(target)
            yield Gap(path, target, link)


def _most_used(survey: Survey, path: str, package: list[str]) -> str:
    """Of a package's files, the one whose names the importer uses most."""
    text = survey.source.text(path) or ""
    return max(package, key=lambda file: sum(is_mentioned(text, n) for n in survey.symbol_judge.definitions_in(file)))


def _is_new(survey: Survey, gap: Gap) -> bool:
    """Whether the import came after the analysis."""
    past = next(survey.analysis.pasts(), None)
    if past is None:
        return False
    facts = past.code.facts(past.path_of(gap.path))
    modules = {imported.module for imported in facts.imports} if facts else set()
    return gap.link.imported.module not in modules or not past.path_of(gap.target)


def _ids(survey: Survey, gap: Gap) -> tuple[str, str]:
    nodes, file_nodes = survey.graph.nodes, survey.locations.file_nodes
    return nodes[file_nodes[gap.path]].id, nodes[file_nodes[gap.target]].id


def _add_edge(survey: Survey, gap: Gap) -> Put:
    source, target = _ids(survey, gap)
    edge = {"source": source, "target": target, "type": "imports", "direction": "forward", "weight": _WEIGHT}
    return Put((*survey.graph.homes.get("edges", ("edges",)), END), edge)


def _whole_language(survey: Survey, family: str, gaps: list[Gap]) -> Finding:
    first = gaps[0]
    return RULE.finding(
        f"The graph has no import edges for its {family} files, and the code has {counted(len(gaps), 'import')} "
        "between them",
        survey.graph.homes.get("edges", ()),
        family,
        safe(*(_add_edge(survey, gap) for gap in gaps)),
        family,
        evidence=Quoter(survey.source).evidence(first.path, first.link.imported.line),
    )


RULE = Rule(
    name="missing-import",
    family="source",
    needs="code",
    severity="warning",
    summary="The code has an import that the graph lacks",
    explanation="""\
One of the graph's files imports another, and no `imports` edge says so.

Only plain imports that resolve for certain are demanded: no re-exports, type-only imports, mocks or dynamic imports.
One edge to any file of a package covers the package. A language that has no import edge anywhere in the graph is one
finding.
""",
    safe_fix="Adds the edge",
    check=check,
)
