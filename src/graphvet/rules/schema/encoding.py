"""The file is not plain UTF-8."""

from collections.abc import Iterator

from graphvet.model.edits import Recode, safe
from graphvet.model.finding import Finding
from graphvet.rules.base import Context, Rule
from graphvet.rules.schema.deviations import SCHEMA_PASS


def check(context: Context) -> Iterator[Finding]:
    encoding = context.graph.encoding
    if encoding != "utf-8":
        codec, _, mark = encoding.partition(" ")
        described = f"{codec.upper()} {mark}".strip()
        yield RULE.finding(f"The file is {described}, not plain UTF-8", (), "encoding", safe(Recode()))


RULE = Rule(
    name="encoding",
    family="schema",
    severity="warning",
    summary="The file is not plain UTF-8",
    explanation="""\
Upstream writes and reads UTF-8 with no byte order mark. Windows PowerShell and some editors add the mark or save
as UTF-16, which Node's `JSON.parse` refuses.""",
    check=check,
    safe_fix="Saves the same text as UTF-8.",
    fix_pass=SCHEMA_PASS,
)
