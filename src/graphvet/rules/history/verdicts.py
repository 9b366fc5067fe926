"""The verdicts on something that is gone from a graph."""

from typing import Final, Literal

from msgspec import Struct

from graphvet.model.elements import Node
from graphvet.model.finding import Evidence, Severity

NO_LOSS: Final = "no loss"
UNVERIFIED: Final = "unverified"


class Loss(Struct, gc=False):
    severity: Severity
    reason: str  # why it should still be there: findings are grouped by it
    evidence: Evidence | None = None


Verdict = Loss | Literal["no loss", "unverified"]


class End(Struct, gc=False):
    """A node at the end of an edge, as it is today."""

    node: Node
    path: str = ""  # where its file can be read, if anywhere
    is_gone: bool = False  # the graph has it, but its file was deleted


class LostNode(Struct, gc=False):
    index: int  # in the old graph
    end: End  # with today's id, path and lines
    loss: Loss
