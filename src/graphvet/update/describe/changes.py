"""The change to some code, cut to a size."""

from collections.abc import Sequence
from difflib import SequenceMatcher, unified_diff
from itertools import islice

from graphvet.model.excerpt import GAP, Excerpt

_LEAST_IN_COMMON = 0.1
_MOST_PLACES = 3


def change_text(old: Sequence[str], new: Sequence[str], room: int) -> str:
    """A diff, or if that is too long, the start of its largest parts. Empty if nearly all of the code is new.

    That also keeps an unrelated file, which an untrusted graph could name as the old code, from being shown.
    """
    old_lines = set(filter(None, old))
    if old == new or len(old_lines.intersection(new)) < _LEAST_IN_COMMON * len(old_lines):
        return ""
    whole = "\n".join(islice(unified_diff(old, new, n=1, lineterm=""), 2, None))
    if len(whole) <= room:
        return f"[The change since the text was written:]\n{whole}"
    parts = []
    for kind, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        for sign, lines in (("-", old[old_start:old_end]), ("+", new[start:end])) if kind != "equal" else ():
            parts.append([f"{sign}{line.strip()}" for line in lines if line])
    largest = sorted(filter(None, parts), key=lambda part: -sum(map(len, part)))[:_MOST_PLACES]
    shown = (Excerpt("", part, range(len(part))).text(room // len(largest)) for part in parts if part in largest)
    removed, added = (sum(len(part) for part in parts if part and part[0][0] == sign) for sign in "-+")
    heading = f"[Since the text was written, {removed:,} lines went and {added:,} came. The largest changes:]"
    return "\n".join([heading, *(text.removesuffix(GAP).rstrip() + f"\n{GAP}" for text in islice(shown, _MOST_PLACES))])
