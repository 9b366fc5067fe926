"""What a rule is, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from msgspec import Struct, field

from graphvet.model.edits import Fix, Path
from graphvet.model.elements import Node
from graphvet.model.finding import Evidence, Finding, Severity
from graphvet.model.graph import Graph
from graphvet.model.ids import file_of

if TYPE_CHECKING:
    from graphvet.model.code import Source

Family = Literal["schema", "integrity", "quality", "source", "history", "llm"]
T = TypeVar("T")

# For `check`, which only says that there is a fix.
SAFE_UNPLANNED = Fix("safe", ())
UNSAFE_UNPLANNED = Fix("unsafe", ())


class Context(Struct):
    """One graph at one moment. `fix` makes a new context for each pass, with the same `source`."""

    graph: Graph
    source: Source | None = None  # source rules run only when there is one
    previous: Graph | None = None  # history rules run only when there is one
    root: str | None = None  # the project's absolute path, if it is known
    fill_lines: bool = False
    fixing: bool = False  # fixes will be applied: without it, a rule may give an unplanned fix to save time
    guessing: bool = False  # unsafe fixes will be applied: without it, a rule may leave out their edits if costly
    # What the history rules have reported, which the source rules then leave alone: paths, and the ids of imports.
    lost_files: set[str] = field(default_factory=set)
    lost_imports: list[tuple[str, str]] = field(default_factory=list)
    _shared: dict[Callable[[Context], Any], Any] = field(default_factory=dict)

    def shared(self, compute: Callable[[Context], T]) -> T:
        """`compute(self)`, worked out once for all the rules that ask."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        result: T = self._shared[compute]
        return result


class Rule(Struct, frozen=True, kw_only=True):
    name: str
    family: Family
    severity: Severity
    summary: str  # one line: what is wrong
    explanation: str  # Markdown: when it fires and why that matters
    check: Callable[[Context], Iterable[Finding]]
    safe_fix: str = ""  # what `fix` does, if anything
    unsafe_fix: str = ""  # what `fix --unsafe` does besides
    # Each pass of `fix` applies one rule's fixes. Rules whose edits cannot disturb each other may share a pass.
    fix_pass: str = ""
    suggest: Callable[[Context, Finding], str] | None = None  # a costly "did you mean", for findings that are shown

    def finding(
        self,
        message: str,
        path: Path,
        subject: str,
        fix: Fix | None = None,
        cause: str = "",
        *,
        severity: Severity | None = None,
        suggestion: str = "",
        drift: bool = False,
        evidence: Evidence | None = None,
    ) -> Finding:
        """A finding of this rule. Drift is always a warning."""
        level: Severity = "warning" if drift else severity or self.severity
        return Finding(self.name, level, message, path, subject, fix, cause, suggestion, drift, evidence)


def directory_cause(node: Node) -> str:
    """A cause that groups nodes by their top directories."""
    path = file_of(node)
    if not path:
        return f"of type {node.type}"
    directory = "/".join(path.split("/")[:-1][:2])
    return f"under {directory}/" if directory else "at the top level"
