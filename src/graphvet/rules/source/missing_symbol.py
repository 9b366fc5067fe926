from collections import defaultdict
from collections.abc import Iterator

from graphvet.claims.judges.lines import the_definition
from graphvet.claims.verdict import Quoter
from graphvet.model.edits import Edit, Fix, Remove, unsafe
from graphvet.model.facts import Definition
from graphvet.model.finding import Finding
from graphvet.model.patches import Drop, Put
from graphvet.model.symbol_names import names_of
from graphvet.model.text import quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.relocate import relocate, relocated_id
from graphvet.rules.source.survey import Survey

_NEAR = 75  # of 100


def check(context: Context) -> Iterator[Finding]:
    graph, survey = context.graph, context.shared(Survey)
    missing = survey.faults(survey.symbols)
    survey.prepare_past(missing)
    quoter, taken = Quoter(survey.source), set(graph.node_index)
    for index, judgement in missing.items():
        node, path = graph.nodes[index], survey.path(index)
        names = names_of(node)
        drift = any(not past.symbols.judge(old, names).contradicted for past, (old,) in survey.pasts_of(index))
        verb = "no longer defines" if drift else "does not define"
        fix = (_move(context, index, taken) if context.guessing else None) or unsafe(Remove("nodes", index))
        yield RULE.finding(
            f"File {quoted(path)} {verb} {node.type} {quoted(node.name)}: {judgement.reason}",
            graph.path("nodes", index, "name"),
            node.id,
            fix,
            path,
            drift=drift,
            evidence=quoter.evidence(path, judgement.line),
        )


def suggest(context: Context, finding: Finding) -> str:
    from rapidfuzz import fuzz, process

    node = context.graph.node(finding.subject)
    if node is None or finding.evidence is None:
        return ""
    defined = list(context.shared(Survey).symbol_judge.definitions_in(finding.evidence.file))
    defined = [name for name in defined if name != names_of(node)[0].text]
    near = process.extractOne(
        names_of(node)[0].text, defined, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_NEAR
    )
    return near[0] if near else ""


def _move(context: Context, index: int, taken: set[str]) -> Fix | None:
    """To the one file of the same language that defines it, unless the graph has it there already."""
    graph, survey = context.graph, context.shared(Survey)
    node, path, place = graph.nodes[index], survey.path(index), survey.locations.of_node[index]
    names = names_of(node)
    homes = context.shared(_homes).get((survey.source.family(path), names[0].text), [])
    homes = [home for home in homes if home != path]
    if len(homes) != 1 or place is None:
        return None
    new_id = relocated_id(node, place.path, homes[0])
    if new_id != node.id and new_id in taken:
        return None
    taken.add(new_id)
    edits = [*relocate(graph, index, place.path, homes[0]), *_reattach(survey, index, homes[0])]
    definition: Definition | None = the_definition(survey.symbol_judge.judge(homes[0], names).definitions, names, None)
    if node.line_range:
        at = graph.path("nodes", index, "lineRange")
        edits.append(Put(at, [definition.start, definition.end]) if definition else Drop(at))
    return unsafe(*edits)


def _reattach(survey: Survey, index: int, home: str) -> Iterator[Edit]:
    """The old file no longer contains or exports it."""
    graph, node_id = survey.graph, survey.graph.nodes[index].id
    new_file = survey.locations.file_nodes.get(home)
    for at in graph.edges_at.get(node_id, ()):
        edge = graph.edges[at]
        holder = graph.node_index.get(edge.source)
        is_held = edge.type in ("contains", "exports") and edge.target == node_id
        if is_held and holder is not None and holder == survey.locations.file_nodes.get(survey.path(index)):
            if new_file is None:
                yield Drop(graph.path("edges", at))
            else:
                yield Put(graph.path("edges", at, "source"), graph.nodes[new_file].id)


def _homes(context: Context) -> dict[tuple[str | None, str], list[str]]:
    """The files in scope that define each name. This parses the whole project."""
    survey = context.shared(Survey)
    paths = [path for path in sorted(survey.source.files) if survey.source.in_scope(path)]
    survey.source.prepare(paths)
    homes = defaultdict(list)
    for path in paths:
        for name, definitions in survey.symbol_judge.definitions_in(path).items():
            if definitions[0].has_body:
                homes[survey.source.family(path), name].append(path)
    return homes


RULE = Rule(
    name="missing-symbol",
    family="source",
    needs="code",
    severity="error",
    summary="A file does not define the function or class that the graph puts in it",
    explanation="""\
The node's name, or else the name in its id, must be defined in the node's file. Any kind of definition will do. A
mention in a comment, a call or an import is not a definition.

If git shows that it was defined there when the graph was made, this is drift, and only a warning. A re-exported name
and a name that is a description are unverified. In a language without a parser, or a file with syntax errors, the
rule fires only if the name is nowhere in the text.
""",
    unsafe_fix="Moves the node to the one file that defines it, or else removes it",
    check=check,
    suggest=suggest,
)
