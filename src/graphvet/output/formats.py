"""The report formats. Each is a module, imported when it is chosen, with `render(reports, options) -> str`.

A format that shows only some findings, or shows code, says so with `detail(options) -> Detail`.
"""

from collections.abc import Sequence
from importlib import import_module

from msgspec import Struct

from graphvet.model.report import Detail, Report
from graphvet.model.text import without_workflow_commands

FORMATS = ("text", "concise", "json", "sarif", "github", "markdown", "html")
USUAL_WIDTH = 80


class Options(Struct, kw_only=True):
    verbose: bool = False
    colour: bool = False
    width: int = USUAL_WIDTH
    is_terminal: bool = False
    failures: Sequence[tuple[str, str]] = ()  # the path and the reason, for each graph that could not be checked


def detail_for(format_name: str, options: Options) -> Detail:
    module = import_module(f"graphvet.output.{format_name}")
    return module.detail(options) if hasattr(module, "detail") else Detail()


def render(format_name: str, reports: Sequence[Report], options: Options) -> str:
    text: str = import_module(f"graphvet.output.{format_name}").render(reports, options)
    return without_workflow_commands(text, keep_own=format_name == "github")
