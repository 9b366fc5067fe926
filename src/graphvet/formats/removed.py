"""graphvet-removed.json: what unsafe fixes took out of the graphs beside it. It only ever grows."""

import os
import time
from collections.abc import Sequence

from msgspec import Raw, Struct

from graphvet.files.reading import read_bytes
from graphvet.jsontext.document import Document
from graphvet.jsontext.editor import Editor
from graphvet.model.errors import GraphvetError
from graphvet.model.patches import END, Put

REMOVED_FILE = "graphvet-removed.json"
FORMAT_VERSION = 1
_EMPTY = b'{\n  "version": %d,\n  "removed": []\n}\n' % FORMAT_VERSION
_ADVICE = "nothing was changed; move that file away, or mend it"


class Removal(Struct):
    rule: str
    action: str
    pointer: str
    text: bytes  # the value as JSON, spelt as the graph had it
    holder: str = ""


def with_removals(path: str, graph_name: str, removals: Sequence[Removal]) -> bytes:
    """The file's content with these added."""
    editor = Editor(_existing(path) if os.path.lexists(path) else _EMPTY)
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    for removal in removals:
        # A raw line break in JSON is never inside a string, so the value can be put on one line.
        value = Raw(b" ".join(line.strip() for line in removal.text.splitlines()))
        entry = {"graph": graph_name, "at": now, "rule": removal.rule, "action": removal.action}
        place = {"pointer": removal.pointer} | ({"in": removal.holder} if removal.holder else {})
        editor.apply(Put(("removed", END), {**entry, **place, "value": value}))
    return editor.render()


def _existing(path: str) -> bytes:
    if os.path.islink(path):
        raise GraphvetError(f"{path} is a link, and graphvet writes only beside the graph: {_ADVICE}")
    document = Document.from_bytes(path, read_bytes(path))
    if not document.data.strip():
        return _EMPTY
    try:
        # What it holds lay less deep in its graph, and may be up to the limit there.
        content = document.plain(extra_levels=3)
    except GraphvetError as error:
        raise GraphvetError(f"{str(error).partition('; ')[0]}: {_ADVICE}") from None
    if not isinstance(content, dict) or not isinstance(content.get("removed"), list):
        raise GraphvetError(f"{path} is not graphvet's list of removed items: {_ADVICE}")
    if content.get("version") != FORMAT_VERSION:
        raise GraphvetError(f"{path} is of a format version that this graphvet does not know: upgrade graphvet")
    return document.data
