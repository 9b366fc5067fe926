"""The verdict on each symbol, range, import and call of a graph, worked out once for the rules and the summary."""

from collections.abc import Callable, Iterable
from functools import cached_property

from graphvet.claims.judges.calls import judge_call
from graphvet.claims.judges.imports import ImportJudge
from graphvet.claims.judges.lines import has_range, judge_lines
from graphvet.claims.judges.namesakes import FormerDefinition, is_gone, is_minor
from graphvet.claims.judges.symbols import OTHER_CLASS, SymbolJudge
from graphvet.claims.verdict import BASELESS, Judgement, contradicted, unverified
from graphvet.model.symbol_names import names_of
from graphvet.model.vocabulary import SYMBOL_TYPES
from graphvet.rules.base import Context
from graphvet.rules.source.analysis import Analysis, Past
from graphvet.rules.source.locations import Locations

_STRENGTH = {"verified": 0, "unverified": 1, "contradicted": 2}


class Survey:
    """Each table is keyed by the index of the node or edge. A moved file is judged where it is now."""

    def __init__(self, context: Context) -> None:
        self.graph = context.graph
        self.analysis = context.shared(Analysis)
        self.locations = context.shared(Locations)
        self.source = self.analysis.source
        self.symbol_judge = SymbolJudge(self.source)
        self.import_judge = ImportJudge(self.source)

    @cached_property
    def symbols(self) -> dict[int, Judgement]:
        return self._symbols_by_name | self._gone

    @cached_property
    def lines(self) -> dict[int, Judgement]:
        return self._lines_by_name | {index: BASELESS for index in self._gone if index in self._lines_by_name}

    @cached_property
    def origins(self) -> dict[int, FormerDefinition]:
        """For each symbol that is not where the graph says: what it was, if the claim held in the past."""
        doubtful = [index for index, symbol in self._symbols_by_name.items() if symbol is OTHER_CLASS]
        doubtful += self.faults(self._lines_by_name)
        self.prepare_past(doubtful)
        return {index: origin for index in doubtful if (origin := self._origin(index))}

    @cached_property
    def imports(self) -> dict[int, Judgement]:
        return self._judge_edges("imports", self._judge_import)

    @cached_property
    def calls(self) -> dict[int, Judgement]:
        return self._judge_edges("calls", self._judge_call)

    def faults(self, table: dict[int, Judgement]) -> dict[int, Judgement]:
        """The contradicted claims of a table. That a graph is about other code is the one cause of them all."""
        if self.locations.is_another_tree:
            return {}
        return {index: judgement for index, judgement in table.items() if judgement.contradicted}

    def path(self, node_index: int) -> str:
        return self.locations.path_now(node_index)

    def ends(self, edge_index: int) -> tuple[int, int]:
        """The indexes of a judged edge's nodes."""
        edge = self.graph.edges[edge_index]
        return self.graph.node_index[edge.source], self.graph.node_index[edge.target]

    def pasts_of(self, *node_indexes: int) -> Iterable[tuple[Past, list[str]]]:
        """The earlier states of the code that had all these nodes' files, with their paths at the time."""
        for past in self.analysis.pasts():
            paths = [past.path_of(self.path(index)) for index in node_indexes]
            if all(paths):
                yield past, paths

    def prepare_past(self, node_indexes: Iterable[int]) -> None:
        paths = {self.path(index) for index in node_indexes}
        if paths and (past := next(self.analysis.pasts(), None)):
            past.code.prepare(filter(None, map(past.path_of, paths)))

    @cached_property
    def _symbols_by_name(self) -> dict[int, Judgement]:
        self._parse_files()
        found = {}
        for index, node in enumerate(self.graph.nodes):
            if node.type in SYMBOL_TYPES and self.graph.kind != "design":
                found[index] = self._no_file(index) or self.symbol_judge.judge(self.path(index), names_of(node))
        return found

    @cached_property
    def _lines_by_name(self) -> dict[int, Judgement]:
        nodes = self.graph.nodes
        return {
            index: judge_lines(self.symbol_judge, self.path(index), symbol, nodes[index].line_range)
            for index, symbol in self._symbols_by_name.items()
            if has_range(nodes[index].line_range)
        }

    @cached_property
    def _gone(self) -> dict[int, Judgement]:
        return {
            index: contradicted("only a namesake is left")
            for index, origin in self.origins.items()
            if is_gone(origin, self.symbol_judge, self.path(index))
        }

    def _origin(self, index: int) -> FormerDefinition | None:
        node = self.graph.nodes[index]
        for past, (path,) in self.pasts_of(index):
            then = past.symbols.judge(path, names_of(node))
            if has_range(node.line_range):
                then = judge_lines(past.symbols, path, then, node.line_range)
            if then.verified:
                return FormerDefinition(then.definitions[0], is_minor(then.definitions[0], past.symbols, path))
        return None

    def _parse_files(self) -> None:
        """A domain graph may name many files and claim nothing about their insides."""
        if self.locations.maps_files or any(self.graph.node_types[each] for each in SYMBOL_TYPES):
            self.source.prepare(place.now for place in self.locations.places.values() if place.now)

    def _no_file(self, node_index: int) -> Judgement | None:
        place = self.locations.of_node[node_index]
        if place is None:
            return unverified("no file path")
        if not place.now:
            return BASELESS if place.judgement.contradicted else place.judgement
        return None

    def _judge_edges(self, edge_type: str, judge: Callable[[int, int], Judgement]) -> dict[int, Judgement]:
        if not self.graph.edge_types[edge_type] or self.graph.kind == "design":
            return {}
        self._parse_files()
        known = self.graph.node_index
        edges = [
            (index, edge)
            for index, edge in enumerate(self.graph.edges)
            if edge.type == edge_type and edge.source in known and edge.target in known
        ]
        edges.sort(key=lambda each: self.path(known[each[1].source]))  # so that each file is read once
        found = {}
        for index, edge in edges:
            source, target = known[edge.source], known[edge.target]
            judgement = self._no_file(source) or self._no_file(target) or judge(source, target)
            if judgement.contradicted and edge.direction != "forward":
                judgement = min(judgement, judge(target, source), key=lambda each: _STRENGTH[each.verdict])
            found[index] = judgement
        return dict(sorted(found.items()))

    def _judge_import(self, source: int, target: int) -> Judgement:
        path, other = self.path(source), self.path(target)
        if path == other or self.source.kind(other) != "file":
            return unverified("not between two files")
        if other not in self.source.files:
            return unverified("ignored by git")
        return self.import_judge.judge(path, other)

    def _judge_call(self, caller: int, callee: int) -> Judgement:
        nodes = self.graph.nodes
        if not nodes[caller].type == nodes[callee].type == "function":
            return unverified("not between two functions")
        if self.symbols[caller].contradicted or self.symbols[callee].contradicted:
            return BASELESS
        if not (definitions := self.symbols[callee].definitions):
            return self.symbols[callee]
        return judge_call(self.source, self.import_judge, self.path(caller), self.path(callee), definitions)
