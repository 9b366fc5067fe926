"""Whether the code can make the call of each `calls` edge."""

from graphvet.claims.base import EdgeVerdicts
from graphvet.claims.judges.calls import judge_call
from graphvet.claims.judges.words import is_mentioned
from graphvet.claims.verdict import BASELESS, Judgement, unverified


class CallClaims(EdgeVerdicts):
    edge_types = ("calls",)

    def held(self, index: int) -> bool:
        name, states = self.callee_name(index), self._claims.history.earlier_with(self._path(self.ends(index)[0]))
        return any(is_mentioned(earlier.code.text(path) or "", name) for earlier, (path,) in states)

    def callee_name(self, index: int) -> str:
        """What the code calls the target of a contradicted edge."""
        return self._claims.symbols.verdicts[self.ends(index)[1]].definitions[0].name

    def _judge(self, source: int, target: int) -> Judgement:
        claims, nodes = self._claims, self._graph.nodes
        if not nodes[source].type == nodes[target].type == "function":
            return unverified("not between two functions")
        caller, callee = claims.symbols.verdicts[source], claims.symbols.verdicts[target]
        if caller.contradicted or callee.contradicted:
            return BASELESS
        if not callee.definitions:
            return callee
        return judge_call(claims.code, claims.import_judge, self._path(source), self._path(target), callee.definitions)
