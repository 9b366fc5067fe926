"""The one line that a session in a project with a stale graph starts with."""

import os
import shlex
from contextlib import suppress

from graphvet.cli.hooks.event import Event
from graphvet.engine.status import files_behind
from graphvet.files.discovery import default_root
from graphvet.model.errors import GraphvetError
from graphvet.model.text import counted, printable


def staleness(event: Event) -> str:
    for path in event.graphs():
        with suppress(GraphvetError):
            if count := files_behind(path):
                root = default_root(path) or event.cwd
                where = "" if os.path.samefile(root, event.cwd) else f" {shlex.quote(root)}"
                return printable(
                    f"graphvet: {os.path.basename(path)} is stale: {counted(count, 'file has', 'files have')} "
                    f"changed since it was made. `graphvet sync{where}` updates it, with no model."
                )
    return ""
