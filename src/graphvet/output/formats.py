"""The report formats. Each is a module with `render(reports, options) -> str`, imported when it is chosen."""

import re
from collections.abc import Sequence
from importlib import import_module

from msgspec import Struct

from graphvet.model.report import Report

FORMATS = ("text", "concise", "json", "sarif", "github", "markdown", "html")


class Options(Struct, kw_only=True):
    verbose: bool = False
    colour: bool = False
    failures: Sequence[tuple[str, str]] = ()  # the path and the reason, for each graph that could not be checked


def render(format_name: str, reports: Sequence[Report], options: Options) -> str:
    text: str = import_module(f"graphvet.output.{format_name}").render(reports, options)
    return _without_workflow_commands(text, keep_own=format_name == "github")


def _without_workflow_commands(text: str, *, keep_own: bool) -> str:
    """Any format may be printed in GitHub Actions, which obeys `::` at the start of a line and `##[` anywhere.

    In JSON the escapes decode to the same text.
    """
    if not keep_own and "::" in text:
        text = re.sub(r"(?m)^([^\S\n]*:):", r"\1\\u003a", text)
    return text.replace("##[", "##\\u005b")
