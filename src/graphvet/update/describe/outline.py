"""The lines of a file or definition that say most about it."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent

from graphvet.claims.following.fate import Spot
from graphvet.model.excerpt import outlined
from graphvet.model.facts import FileFacts
from graphvet.model.text import shortened

# In characters. A function is what its body does; a class or file is mostly what it declares.
_FUNCTION_ROOM = 1_500
_OUTLINE_ROOM = 700
_NAMES_ROOM = 600
_LONGEST_LEAD = 10  # lines; a decorator may hold a whole template


def room_for(spot: Spot) -> int:
    is_outlined = spot.definition.is_class if spot.definition else not spot.lines
    return _OUTLINE_ROOM if is_outlined else _FUNCTION_ROOM


def telling_code(spot: Spot, lines: Sequence[str], facts: FileFacts, old_code: str) -> str:
    """All of it if it fits. Else its start, without the imports, and its headings or the names that it declares."""
    first, last = spot.lines or (1, len(lines))
    if spot.definition and spot.definition.start - spot.definition.lead <= _LONGEST_LEAD:
        first = spot.definition.lead
    numbers = [number for number in range(first, min(last, len(lines)) + 1) if lines[number - 1]]
    room, names = room_for(spot), []
    if sum(len(lines[number - 1]) for number in numbers) > room:
        imports = range(0) if spot.lines else _import_lines(facts)
        numbers = [number for number in numbers if number not in imports]
        names = list(_declared(spot, facts, first, last))
    kept = dedent("\n".join(lines[number - 1] for number in numbers)).split("\n")
    start = outlined(spot.path, kept, range(len(kept)), ()).text(room // 2 if names and room == _OUTLINE_ROOM else room)
    old_words = set(re.findall(r"[\w$#]+", old_code)) if old_code else set(names)
    lists = {
        "It declares": [name for name in names if name in old_words],
        "New since the text was written": [name for name in names if name not in old_words],
    }
    ends = (f"[{heading}: {shortened(', '.join(found), _NAMES_ROOM)}]" for heading, found in lists.items() if found)
    return "\n".join([start, *ends])


def _declared(spot: Spot, facts: FileFacts, first: int, last: int) -> Iterator[str]:
    """The functions and classes in these lines, but for those inside another function; with none, the variables."""
    inside = [each for each in facts.definitions if first <= each.start <= last and each != spot.definition]
    named = [each for each in inside if each.is_function or each.is_class]
    function_end, seen = 0, set()
    for each in sorted(named or (each for each in inside if each.kind == "variable"), key=lambda each: each.start):
        if each.start > function_end:
            function_end = each.end if each.is_function else function_end
            if each.name not in seen:
                seen.add(each.name)
                yield each.name


def _import_lines(facts: FileFacts) -> range:
    """From the first import to the definition that follows it, since one import may take many lines."""
    first = min((each.line for each in facts.imports), default=0)
    return range(first, min((each.lead for each in facts.definitions if 0 < first < each.lead), default=0))
