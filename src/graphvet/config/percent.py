"""A percentage as people type it."""

import re

from graphvet.model.errors import GraphvetError
from graphvet.model.text import shown


def percent_of(name: str, written: object) -> float:
    """`90`, `90%` and `92,5 %` are all read. `name` is the flag or key, for messages."""
    match = re.fullmatch(r"\s*(\d{0,3}[.,]\d+|\d{1,3})\s*(%?)\s*", str(written))
    if match is None or (number := float(match[1].replace(",", "."))) > 100:
        raise GraphvetError(f"{name} must be a percentage from 0 to 100, not {shown(written)}")
    # health.current is a share, and a share that was read as a percentage would never reject anything.
    if 0 < number <= 1 and not match[2]:
        raise GraphvetError(
            f"{name} {match[1]} is ambiguous: write {number * 100:g}, or '{number:g}%' if you mean that"
        )
    return number
