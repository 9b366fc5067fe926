from collections.abc import Iterator

from graphvet.claims.judges.lines import has_range, the_definition
from graphvet.claims.judges.namesakes import is_minor, is_variable
from graphvet.claims.verdict import Quoter
from graphvet.model.edits import Fix
from graphvet.model.facts import Definition
from graphvet.model.finding import Finding
from graphvet.model.patches import Put
from graphvet.model.symbol_names import names_of
from graphvet.model.text import quoted
from graphvet.rules.base import Context, Rule
from graphvet.rules.source.survey import Survey


def check(context: Context) -> Iterator[Finding]:
    graph, survey = context.graph, context.shared(Survey)
    wrong = survey.faults(survey.lines)
    quoter = Quoter(survey.source)
    for index in wrong:
        node, path, definitions = graph.nodes[index], survey.path(index), survey.symbols[index].definitions
        then = survey.origins.get(index)
        owner = then.definition.owner if then else None
        certain = the_definition(definitions, names_of(node), owner)
        shown = certain or min(definitions, key=lambda each: abs(each.start - node.line_range[0]))
        others = "" if certain else f" (the nearest of {len(definitions)} of that name)"
        yield RULE.finding(
            f"{node.type.capitalize()} {quoted(node.name)} is at lines {shown.start}-{shown.end} of {quoted(path)}"
            f"{others}, not {node.line_range[0]}-{node.line_range[1]}",
            graph.path("nodes", index, "lineRange"),
            node.id,
            _set_range(survey, index, certain) if certain else None,
            path,
            drift=then is not None,
            evidence=quoter.evidence(path, shown.start, shown.end),
        )
    if context.fill_lines:
        yield from _absent_ranges(survey)


def _absent_ranges(survey: Survey) -> Iterator[Finding]:
    for index, symbol in survey.symbols.items():
        node = survey.graph.nodes[index]
        if not has_range(node.line_range) and (definition := the_definition(symbol.definitions, names_of(node), None)):
            fix = _set_range(survey, index, definition)
            if fix.safety == "safe":
                message = f"{node.type.capitalize()} {quoted(node.name)} has no line range"
                yield RULE.finding(message, survey.graph.path("nodes", index), node.id, fix, survey.path(index))


def _set_range(survey: Survey, index: int, definition: Definition) -> Fix:
    """Past a syntax error the parser only guesses where a definition ends."""
    facts = survey.source.facts(survey.path(index))
    edit = Put(survey.graph.path("nodes", index, "lineRange"), [definition.start, definition.end])
    is_guess = facts is None or facts.has_errors or _may_be_a_namesake(survey, index, definition)
    return Fix("unsafe" if is_guess else "safe", (edit,))


def _may_be_a_namesake(survey: Survey, index: int, definition: Definition) -> bool:
    symbols, path, claimed = survey.symbol_judge, survey.path(index), survey.graph.nodes[index].line_range
    if then := survey.origins.get(index):
        return then.definition.owner != definition.owner or (is_minor(definition, symbols, path) and not then.was_minor)
    if not has_range(claimed):
        return is_variable(definition, symbols, path)
    return (claimed[0] != claimed[1] and is_minor(definition, symbols, path)) or _has_lost_a_namesake(survey, index)


def _has_lost_a_namesake(survey: Survey, index: int) -> bool:
    """After an earlier `fix` the range fits no past, so the node may mean the one that has gone."""
    names = names_of(survey.graph.nodes[index])
    owners = {each.owner for each in survey.symbols[index].definitions}
    before = {
        each.owner for past, (path,) in survey.pasts_of(index) for each in past.symbols.judge(path, names).definitions
    }
    return not any(name.owner in owners for name in names if name.owner) and owners < before


RULE = Rule(
    name="wrong-lines",
    family="source",
    needs="code",
    severity="warning",
    summary="A line range is not where the symbol is",
    explanation="""\
The dashboard shows a node's code by its `lineRange`, so a wrong one shows other code.

Either end may be three lines off, decorators and doc comments may be in or out, `[N, N]` may mark the declaration
alone, and any definition of that name will do. A symbol without a range is no fault.
""",
    safe_fix="Sets the range, if only one definition fits; with --fill-lines, also adds the ranges that are absent",
    unsafe_fix="Does the same in a file with syntax errors, or where the definition may be a mere namesake",
    check=check,
)
