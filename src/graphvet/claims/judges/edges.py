"""The verdict of one state of the code on an edge that is no import."""

from collections.abc import Callable

from graphvet.claims.judges.calls import CallJudge
from graphvet.claims.judges.ends import End
from graphvet.claims.judges.imports import ImportJudge
from graphvet.claims.judges.relations import RelationJudge
from graphvet.claims.judges.symbols import SymbolJudge
from graphvet.claims.verdict import BASELESS, Judgement, unverified


class EdgeJudge:
    def __init__(self, symbols: SymbolJudge, imports: ImportJudge, in_scope: Callable[[str], bool]) -> None:
        relations = RelationJudge(symbols, imports)
        self.judges: dict[str, Callable[[End, End], Judgement]] = {
            "calls": CallJudge(symbols.code, in_scope).judge,
            "inherits": relations.derives,
            "implements": relations.derives,
            "contains": relations.contains,
            "exports": relations.exports,
            "tested_by": relations.tested_by,
        }

    def judge(self, edge_type: str, source: End, target: End) -> Judgement:
        if source.symbol.contradicted or target.symbol.contradicted:
            return BASELESS
        for end in (source, target):
            if end.is_symbol and not end.definitions:
                return unverified(end.symbol.reason)
        if edge_type == "calls" and not target.is_symbol:
            return unverified("not between two functions")
        return self.judges[edge_type](source, target)
