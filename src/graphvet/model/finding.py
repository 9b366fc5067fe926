"""One thing that is wrong with a graph."""

from typing import Literal

from msgspec import Struct

from graphvet.model.edits import Fix, Path, Safety, pointer

Severity = Literal["error", "warning"]


class Evidence(Struct, omit_defaults=True, gc=False):
    """The place in the code that a finding rests on."""

    file: str
    line: int = 0  # 0 when the finding is about the whole file
    end_line: int = 0
    text: str = ""  # the source line, or the quoted code


class Finding(Struct, gc=False):
    rule: str
    severity: Severity
    message: str  # holds the graph's text as it is: each output escapes it in its own way
    path: Path
    subject: str
    repair: Fix | None = None
    cause: str = ""  # what findings of a rule have in common; the text output counts them under it
    suggestion: str = ""  # "did you mean"
    drift: bool = False  # the claim held at the graph's commit
    evidence: Evidence | None = None
    line: int = 0  # line and column count from 1, and are 0 until `Report.locate`
    column: int = 0

    @property
    def pointer(self) -> str:
        return pointer(self.path)

    @property
    def fix(self) -> Safety | None:
        return self.repair.safety if self.repair else None
