"""`fix` from end to end: repair in memory, then write as one transaction."""

import os

from graphvet.engine.job import Job, run_rules
from graphvet.engine.sifting import sift_for_repair
from graphvet.files.decoding import from_utf8
from graphvet.files.reading import STDIN, display_name, read_bytes
from graphvet.files.writing import is_same_file, locked, make_parent, write_atomically
from graphvet.formats.loading import load_graph
from graphvet.formats.removed import REMOVED_FILE, Removal, with_removals
from graphvet.jsontext.diagnosis import NotJsonError
from graphvet.jsontext.document import Document
from graphvet.jsontext.salvage import salvage
from graphvet.jsontext.style import Style
from graphvet.model.errors import GraphvetError
from graphvet.model.report import FixResult
from graphvet.repair.fixpoint import Checked, Repairer
from graphvet.rules.base import Rule
from graphvet.rules.catalog import rules_of

_SALVAGE = "broken-json"  # stands where a rule's name does, in the summary and the removed file


def fix_content(job: Job, content: bytes, destination: str | None) -> FixResult:
    """Repair what was read from `job.path`, and write it to `destination`: a file, "-" to leave that to the caller
    but keep what is removed, or None to write nothing at all."""
    guards = _guards(job)

    def check(document: Document) -> Checked:
        context = job.context(load_graph(document), fixing=True)
        unselected = [finding for finding in run_rules(guards, context) if finding.severity == "error"]
        findings, hidden = sift_for_repair(job.settings, context.graph, job.findings(context))
        return Checked(document, context, findings, unselected + hidden)

    document = Document.from_bytes(display_name(job.path), content)
    cuts: list[Removal] = []
    try:
        start = check(document)
    except NotJsonError as error:
        if not (error.salvageable and job.settings.unsafe):
            raise
        start = check(_salvaged(job, document, cuts))
    progress = Repairer(check, {rule.name: rule for rule in job.rules}, unsafe=job.settings.unsafe).repair(start)
    end = progress.state
    removals = cuts + progress.removals
    result = FixResult(
        report=job.report(end.document, end.context, end.findings),
        before=content,
        after=content if end.document == document else from_utf8(end.document.data, end.document.encoding),
        fixed=({_SALVAGE: 1} if cuts else {}) | progress.fixed,
        skipped=dict(progress.skipped),
        removed=len(removals),
        is_preview=destination is None,
    )
    if destination is not None:
        _save(job.path, destination, result, removals)
    return result


def _guards(job: Job) -> list[Rule]:
    """The rules that are off, but whose errors no fix may add to."""
    rules = list(rules_of("schema", "integrity"))
    if job.settings.configured:
        running = {rule.family for rule in job.rules} & {"history", "source"}
        rules += (rule for rule in rules_of(*sorted(running)) if rule.severity == "error")
    return [rule for rule in rules if not job.settings.is_on(rule)]


def _salvaged(job: Job, document: Document, cuts: list[Removal]) -> Document:
    saved = salvage(document.data)
    style = Style(b"")
    cuts += [
        Removal(_SALVAGE, "removed", "", style.encode(text.decode("utf-8", "backslashreplace"), None), what)
        for what, text in saved.cuts
    ]
    if saved.was_cut_off:
        job.notes.append(
            "The file was cut off. Its complete elements were kept; all that came after them is gone, "
            "and only a new analysis or an older version of the graph can bring it back."
        )
    return Document(f"{document.name}, once salvaged,", saved.data, document.encoding)


def _save(path: str, destination: str, result: FixResult, removals: list[Removal]) -> None:
    to_file = destination != STDIN
    in_place = to_file and path != STDIN and is_same_file(path, destination)
    # A file that is only read still holds all that was removed; what came by standard input may be nowhere else.
    if (in_place and not result.changed) or (not to_file and (path != STDIN or not removals)):
        return
    if to_file:
        make_parent(destination)
    removed_file = os.path.join(os.path.dirname(destination), REMOVED_FILE)
    with locked(os.path.dirname(os.path.realpath(destination))):
        # The removed file comes first: a run that is cut short then leaves a spare copy, never a gap.
        _refuse_if_changed(path, result.before, in_place=in_place and bool(removals))
        if removals:
            if is_same_file(removed_file, destination):
                raise GraphvetError(f"{REMOVED_FILE} is where graphvet keeps what it removes: choose another name")
            write_atomically(removed_file, with_removals(removed_file, os.path.basename(path), removals))
            result.removed_file = removed_file
        if to_file:
            write_atomically(
                destination, result.after, last_look=lambda: _refuse_if_changed(path, result.before, in_place=in_place)
            )
            result.written = destination


def _refuse_if_changed(path: str, content: bytes, *, in_place: bool) -> None:
    if in_place and read_bytes(path) != content:
        raise GraphvetError(f"{path} changed while it was being fixed, so it was left as it is: run the fix again")
