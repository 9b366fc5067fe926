"""What `sync` tells a person: a few lines for each graph."""

from collections import Counter
from collections.abc import Iterator, Sequence
from os.path import basename

from graphvet.model.marks import pending_prose
from graphvet.model.report import SyncResult
from graphvet.model.text import counted, printable, shortened
from graphvet.output import summary
from graphvet.output.formats import Options

_SHOWN = 3


def render_syncs(results: Sequence[SyncResult], options: Options) -> str:
    return "\n".join("".join(f"{printable(line)}\n" for line in _lines(result, options)) for result in results)


def _lines(result: SyncResult, options: Options) -> Iterator[str]:
    report, file = result.report, result.graph_file
    commit = report.graph.project.git_commit_hash[:7] if result.is_stamped else "the files"
    if not result.changed:
        yield f"{result.path} is up to date."
    else:
        yield f"{'Would sync' if file.is_preview else 'Synced'} {result.path} to {commit}."
    yield from (f"  {line}" for line in _changes(result, options))
    yield from (*result.notes, *report.notes)
    if report.health:
        yield summary.health_sentence(report.health)
    counts = summary.severity_counts(report)
    yield f"{result.path}: {summary.verdict(report)}{f' with {counts}' if counts else ''} ({summary.size(report)})"
    if not report.approved:
        yield summary.fixing_step(report) or "`graphvet check` shows what is left."
    elif result.pending and not file.is_preview:
        yield "`graphvet describe` writes what is pending."


def _changes(result: SyncResult, options: Options) -> Iterator[str]:
    file = result.graph_file
    kept = f" (kept in {basename(file.removed_file)})" if file.removed_file else ""
    for label, ids, edges, note in (
        ("added", result.added, result.edges_added, ""),
        ("moved", result.moved, 0, ""),
        ("removed", result.removed, result.edges_removed, kept),
    ):
        if sizes := [counted(size, noun) for size, noun in ((len(ids), "node"), (edges, "edge")) if size > 0]:
            yield f"{label:<9}{', '.join(sizes)}{note}"
            yield from (f"{'':<9}  {node_id}" for node_id in (ids if options.verbose or len(ids) <= _SHOWN else ()))
    if file.fixed:
        yield f"{'fixed':<9}{_tallied(Counter(file.fixed))}"
    if reasons := Counter(prose.mark.pending for prose in pending_prose(result.report.graph)):
        yield f"{'pending':<9}{_tallied(reasons)}"
    skipped = [f"{shortened(path, 200)} ({why})" for path, why in result.skipped.items()]
    if shown := skipped if options.verbose else skipped[:_SHOWN]:
        more = f", and {len(skipped) - len(shown):,} more" if len(shown) < len(skipped) else ""
        yield f"{'skipped':<9}{', '.join(shown)}{more}"


def _tallied(counts: Counter[str]) -> str:
    return ", ".join(f"{size:,} {name}" for name, size in counts.most_common())
