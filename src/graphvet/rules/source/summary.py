"""How much of a graph the code bears out, and which files need a new analysis."""

from collections import defaultdict

from graphvet.claims.verdict import Judgement
from graphvet.model.report import SourceSummary, Tally
from graphvet.rules.base import Context
from graphvet.rules.source.stale_graph import relevant_changes
from graphvet.rules.source.survey import Survey


def summarize(context: Context) -> SourceSummary:
    survey = context.shared(Survey)
    claims = {kind: Tally() for kind in ("files", "symbols", "lines", "imports", "calls")}
    by_file: dict[str, Tally] = defaultdict(Tally)

    def count(kind: str, node_index: int, judgement: Judgement) -> None:
        _add(claims[kind], judgement)
        if place := survey.locations.of_node[node_index]:
            _add(by_file[place.path], judgement)

    for place in survey.locations.places.values():
        count("files", place.nodes[0], place.judgement)
    for kind, of_nodes in (("symbols", survey.symbols), ("lines", survey.lines)):
        for index, judgement in of_nodes.items():
            count(kind, index, judgement)
    for kind, of_edges in (("imports", survey.imports), ("calls", survey.calls)):
        for index, judgement in of_edges.items():
            count(kind, survey.ends(index)[0], judgement)
    problem = survey.source.git_problem
    notes = [f"History was not read, so drift counts as invention: {problem}."] if problem else []
    has_contradictions = claims["files"].contradicted or claims["symbols"].contradicted
    return SourceSummary(claims, _reanalyze(context, survey), dict(by_file), notes if has_contradictions else [])


def _add(tally: Tally, judgement: Judgement) -> None:
    if judgement.verified:
        tally.verified += 1
    elif judgement.verdict == "unverified":
        tally.unverified += 1
        tally.reasons[judgement.reason] += 1
    else:
        tally.contradicted += 1


def _reanalyze(context: Context, survey: Survey) -> list[str]:
    """The files with new content, and those of which the graph names a symbol that is not there."""
    paths = {path for path, how in context.shared(relevant_changes).items() if how != "deleted"}
    if paths and (past := next(survey.analysis.pasts(), None)):
        moved = [(old, new) for old, new in past.renames.items() if new in paths]
        paths -= {new for old, new in moved if (text := survey.source.text(new)) and text == past.code.text(old)}
    return sorted(paths | set(map(survey.path, survey.faults(survey.symbols))))
