"""Following a range of lines that is no definition."""

from collections.abc import Sequence


def lines_now(before: str, now: str, lines: Sequence[int]) -> tuple[int, ...]:
    """Where a first and last line are in the file's later text. Empty if all were deleted and none replaced them."""
    from rapidfuzz.distance import Indel

    old, new = ([line.strip() for line in text.split("\n")] for text in (before, now))
    first, last = max(lines[0], 1) - 1, min(lines[1], len(old))
    if first >= last:
        return tuple(lines)
    blocks = Indel.opcodes(old, new).as_matching_blocks()
    kept = [
        (line, block.b + line - block.a)
        for block in blocks
        for line in range(max(first, block.a), min(last, block.a + block.size))
    ]
    # The gap between the nearest lines outside the range that are still there holds whatever replaced its ends.
    start = max((block.b + min(block.size, first - block.a) for block in blocks if block.a < first), default=0)
    end = min((block.b + max(last - block.a, 0) for block in blocks if block.a + block.size > last), default=len(new))
    if kept:
        start, end = max(start, kept[0][1] - (kept[0][0] - first)), min(end, kept[-1][1] + last - kept[-1][0])
    else:
        end = min(end, start + last - first)
    is_left = any(character.isalnum() for line in new[start:end] for character in line)
    was_code = any(character.isalnum() for line in old[first:last] for character in line)
    return (start + 1, max(end, start + 1)) if is_left or not was_code else ()
