"""Finding a model's quote in the code."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from graphvet.model.excerpt import GAP, Excerpt
from graphvet.model.finding import Evidence
from graphvet.model.text import shortened

_FEWEST_LETTERS = 6  # `}` or `else:` is in any file, and proves nothing
_LONGEST_EVIDENCE = 600


def find_quote(quote: str, excerpts: Sequence[Excerpt]) -> Evidence | None:
    """Where the quote is in the code that the description is about. White space may differ, and nothing else."""
    if sum(map(str.isalnum, quote)) < _FEWEST_LETTERS:
        return None
    for wanted in (_spaced(quote).rstrip(), _spaced(quote.strip().strip("`").removesuffix(GAP)).rstrip()):
        for excerpt in excerpts:
            lines = excerpt.lines[excerpt.span.start : excerpt.span.stop]
            spaced = [_spaced(line) for line in lines]
            if (start := "".join(spaced).find(wanted)) >= 0:
                ends = list(accumulate(map(len, spaced)))
                first, last = bisect_right(ends, start), bisect_right(ends, start + len(wanted) - 1)
                text = shortened("\n".join(lines[first : last + 1]).strip(), _LONGEST_EVIDENCE)
                return Evidence(excerpt.path, excerpt.span[first] + 1, excerpt.span[last] + 1, text)
    return None


def _spaced(text: str) -> str:
    """One space after each word and sign, whatever the layout was."""
    return "".join(f"{token} " for token in re.findall(r"\w+|\S", text))
