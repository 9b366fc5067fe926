"""What the comparison with the previous graph could not settle."""

from graphvet.model.text import counted
from graphvet.rules.base import Context
from graphvet.rules.history.losses import Losses


def history_notes(context: Context) -> list[str]:
    losses = context.shared(Losses)
    update, notes = losses.update, []
    if (losses.nodes or losses.edges) and update.is_regeneration:
        notes.append("Most summaries are worded anew, so this is taken for a full regeneration, not an update.")
    counts = [counted(count, noun) for count, noun in zip(losses.unverified, ("node", "edge"), strict=True) if count]
    if counts:
        why = "the code does not say why" if context.source else "the code was not read"
        notes.append(f"Gone since the previous graph, and unverified ({why}): {' and '.join(counts)}.")
    return notes
