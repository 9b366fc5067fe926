"""A unified diff of two texts. difflib's own matcher is quadratic on a graph's many equal lines."""

import re

import patiencediff

from graphvet.model.text import printable


def unified_diff(path: str, before: str, after: str) -> str:
    old, new = (re.findall(r".*\n|.+", text) for text in (before, after))
    name = printable(path)
    lines = patiencediff.unified_diff(old, new, name, name, sequencematcher=patiencediff.PatienceSequenceMatcher)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
