"""What is lost: gone from the graph, though nothing says that it should be."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from graphvet.rules.base import Context
from graphvet.rules.history.collapse import collapsed_nodes
from graphvet.rules.history.update import Triple, Update
from graphvet.rules.history.verdicts import UNVERIFIED, End, Loss, LostNode, Verdict

if TYPE_CHECKING:
    from graphvet.rules.history.edge_judge import EdgeJudge


class Losses:
    def __init__(self, context: Context) -> None:
        self.update = context.shared(Update)

    @cached_property
    def nodes(self) -> dict[str, LostNode]:
        """By the id in the old graph."""
        old = self.update.old
        return {old.nodes[lost.index].id: lost for lost in self._node_verdicts if isinstance(lost, LostNode)}

    @cached_property
    def edges(self) -> dict[Triple, Loss]:
        """Those whose ends both remain."""
        return {triple: loss for triple, loss in self._edge_verdicts.items() if isinstance(loss, Loss)}

    @property
    def unverified(self) -> tuple[int, int]:
        """How many nodes and edges are gone for a reason that cannot be told."""
        return self._node_verdicts.count(UNVERIFIED), list(self._edge_verdicts.values()).count(UNVERIFIED)

    def edges_of_nodes(self) -> Iterator[tuple[int, End, End]]:
        """The old edges that went with the lost nodes, if their other end is there and the code allows them."""
        update = self.update
        for index in update.absent_edges if self.nodes else ():
            edge = update.old.edges[index]
            if edge.source in self.nodes or edge.target in self.nodes:
                source, target = self.end(edge.source), self.end(edge.target)
                if source and target and not (self._judge and self._judge.rules_out(edge, source, target)):
                    yield index, source, target

    def end(self, old_id: str) -> End | None:
        """What an old node is today, or will be once it is restored."""
        if lost := self.nodes.get(old_id):
            return lost.end
        return self._remaining(old_id) if old_id in self.update.old.node_index else None

    def _remaining(self, old_id: str) -> End | None:
        update = self.update
        index = update.new.node_index.get(update.matching.new_id(old_id))
        if index is None:
            return None
        place = update.files.new.of_node[index] if update.files else None
        is_gone = place is not None and place.judgement.contradicted and not place.now
        return End(update.new.nodes[index], place.now if place else "", is_gone)

    @cached_property
    def _judge(self) -> "EdgeJudge | None":
        if self.update.files is None:
            return None
        from graphvet.rules.history.edge_judge import EdgeJudge

        return EdgeJudge(self.update, self.update.files)

    @cached_property
    def _node_verdicts(self) -> list[LostNode | Verdict]:
        update = self.update
        if not update.matching.removed:
            return []
        if update.files is None:
            return list(collapsed_nodes(update))
        from graphvet.rules.history.node_judge import NodeJudge

        return list(NodeJudge(update, update.files).judge_all())

    @cached_property
    def _edge_verdicts(self) -> dict[Triple, Verdict]:
        update = self.update
        if not update.dropped_edges:
            return {}
        if self._judge is None:
            collapse = update.edge_collapse
            return dict.fromkeys(update.dropped_edges, Loss("error", collapse) if collapse else UNVERIFIED)
        verdicts = {}
        for triple, (index, *_) in sorted(update.dropped_edges.items()):  # so that each file is read once
            edge = update.old.edges[index]
            source, target = self._remaining(edge.source), self._remaining(edge.target)
            assert source and target
            verdicts[triple] = self._judge.judge(edge, source, target)
        return verdicts
