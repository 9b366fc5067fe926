"""Does this code call that function? Only a file that never names it is known not to."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from graphvet.claims.judges.imports import ImportJudge
from graphvet.claims.judges.words import in_comment, is_mentioned, line_before, mentions, mentions_in_code
from graphvet.claims.verdict import UNKNOWN_LANGUAGE, VERIFIED, Judgement, contradicted, unverified
from graphvet.model.code import Code
from graphvet.model.facts import Definition

_AFTER_CALLEE = re.compile(r"(?:(?:::)?<[^()\n]{0,200}>|!|\?\.|(?:\.|::)\w+)?\(")
# A string, or its start. A single quote after & or < opens none.
_STRING = re.compile(r"""("|(?<![&<])')((?:\\.|(?!\1).)*)(\1?)""")
_ALIAS = unverified("may be called by another name")


def judge_call(
    code: Code, imports: ImportJudge, path: str, callee_path: str, callee: Sequence[Definition]
) -> Judgement:
    """`callee` holds the definitions that `SymbolJudge.judge` found in `callee_path`."""
    text = code.text(path)
    if text is None:
        return unverified(code.why_unreadable(path))
    if code.family(path) is None:
        return UNKNOWN_LANGUAGE
    name = callee[0].name
    uses = mentions_in_code(text, name)
    if path == callee_path:
        next(uses, None)  # one of them is the definition
    if next(uses, None) is not None:
        return VERIFIED
    if re.fullmatch(code.idioms(callee_path).implicit_callee, name):
        return unverified("called implicitly")
    if path == callee_path or is_mentioned(text, name):
        return unverified("named, but no call is seen")
    if code.family(path) != code.family(callee_path):
        return unverified("call across languages")
    if re.search(code.idioms(path).computed_call, text):
        return unverified("the file calls by computed names")
    if _imports_default(code, path, callee_path) or any(
        _renames(code.text(file) or "", name) for file in _route(imports, path, callee_path)
    ):
        return _ALIAS
    return contradicted("")


def line_of_use(code: Code, path: str, bodies: Sequence[Definition], name: str, *, is_call: bool) -> int:
    """The first line within `bodies` that calls the name, or just names it. 0 if there is none."""
    needs_brackets = is_call and not code.idioms(path).has_calls_without_brackets
    text = code.text(path) or ""
    starts = _line_starts(text)
    for body in sorted(bodies, key=lambda each: each.start):
        start, end = (starts[min(line, len(starts) - 1)] for line in (body.start - 1, body.end))
        for offset in (start + at for at in mentions(text[start:end], name)):
            is_use = not needs_brackets or (_looks_called(text, offset, name) and not _in_string(text, offset))
            if is_use and not in_comment(text, offset):
                return bisect_right(starts, offset)
    return 0


@lru_cache(2)  # the edges of one file are judged one after the other
def _line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def _looks_called(text: str, offset: int, name: str) -> bool:
    """`<Name` calls a component."""
    return text[offset - 1 : offset] == "<" or bool(_AFTER_CALLEE.match(text, offset + len(name)))


def _in_string(text: str, offset: int) -> bool:
    """In a string that opens on this line, and not in a part of it that is evaluated, as `{…}` may be."""
    strings = _STRING.findall(line_before(text, offset))
    return any(not closing and content.count("{") <= content.count("}") for _, content, closing in strings)


def _imports_default(code: Code, path: str, callee_path: str) -> bool:
    """The importer of a default export chooses its name."""
    takes_it = any(
        callee_path in link.files and (not link.imported.names or {"default", "*"} & set(link.imported.names))
        for link in code.links(path)
    )
    pattern = code.idioms(callee_path).default_export
    return bool(takes_it and pattern and re.search(pattern, code.text(callee_path) or ""))


def _route(imports: ImportJudge, path: str, callee_path: str) -> list[str]:
    """The files that could give the callee another name on its way to the caller."""
    direct = imports.direct(path)
    between = [file for file in direct if callee_path in imports.behind(file)]
    return [callee_path, *between] if between or callee_path in direct else []


def _renames(text: str, name: str) -> bool:
    """Whether the text has `name as other`, or `other = name` with no call."""
    for offset in mentions(text, name):
        after = text[offset + len(name) : offset + len(name) + 20]
        if re.match(r"\s+as\s", after):
            return True
        if line_before(text, offset).rstrip().endswith(("=", ":")) and re.match(r"\s*(?:[,;}\n]|\.bind|$)", after):
            return True
    return False
