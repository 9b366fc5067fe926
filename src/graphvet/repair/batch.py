"""Applying one batch of fixes to the text, and noting what the unsafe ones remove."""

from collections.abc import Sequence

from msgspec import Struct

from graphvet.formats.patches import Expander
from graphvet.formats.removed import Removal
from graphvet.jsontext.document import Document
from graphvet.jsontext.editor import Editor
from graphvet.model.edits import END, Drop, Move, Patch, Path, Put, Recode, pointer
from graphvet.model.finding import Finding
from graphvet.model.graph import Graph


class Applied(Struct):
    document: Document
    mended: list[Finding]
    removals: list[Removal]


def apply_batch(document: Document, graph: Graph, findings: Sequence[Finding], *, unsafe: bool) -> Applied:
    """A fix that would write where an earlier one of the batch does is left for the next pass."""
    editor, expander = Editor(document.data), Expander(graph)
    result = Applied(Document(document.name, document.data, document.encoding), [], [])
    claimed: dict[Path, Patch] = {}
    was_applied: dict[int, bool] = {}
    for finding in findings:
        fix = finding.repair
        if fix is None:
            continue
        if id(fix) not in was_applied:
            patches = list(expander.patches(fix))
            hiding = [patch for patch in patches if isinstance(patch, Drop) and editor.hides_a_value(patch.path)]
            was_applied[id(fix)] = (unsafe or not hiding) and not any(_collides(patch, claimed) for patch in patches)
            for patch in patches if was_applied[id(fix)] else ():
                if _is_exclusive(patch) and claimed.setdefault(patch.path, patch) is not patch:
                    continue
                if fix.safety == "unsafe" or patch in hiding:
                    result.removals += _removal(editor, graph, finding, patch)
                editor.apply(patch)
            if was_applied[id(fix)] and any(isinstance(edit, Recode) for edit in fix.edits):
                result.document.encoding = "utf-8"
        if was_applied[id(fix)]:
            result.mended.append(finding)
    result.document.data = editor.render()
    return result


def _is_exclusive(patch: Patch) -> bool:
    """Appending is not, nor is moving a value that another patch sets."""
    return not isinstance(patch, Move) and patch.path[-1:] != (END,)


def _collides(patch: Patch, claimed: dict[Path, Patch]) -> bool:
    return _is_exclusive(patch) and claimed.get(patch.path, patch) != patch


def _removal(editor: Editor, graph: Graph, finding: Finding, patch: Patch) -> list[Removal]:
    text = None if isinstance(patch, Move) else editor.text_at(patch.path)
    if text is None or (isinstance(patch, Put) and text in (b"null", b"[]")):
        return []
    action = "overwritten" if isinstance(patch, Put) else "removed"
    return [Removal(finding.rule, action, pointer(patch.path), text, _holder(graph, patch.path))]


def _holder(graph: Graph, path: Path) -> str:
    """What a removed value was part of, since its pointer means little once the graph has changed."""
    for part in ("nodes", "edges", "layers", "tour"):
        home = graph.homes.get(part)
        if home and path[: len(home)] == home and len(path) > len(home) + 1:
            index = path[len(home)]
            if isinstance(index, int) and index < len(getattr(graph, part)) and graph.path(part, index)[-1] == index:
                return graph.subject(part, index)
    return ""
