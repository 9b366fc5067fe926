"""Can this file call that function? Only a file that never names it is known not to."""

import re
from collections.abc import Sequence

from graphvet.claims.imports import Imports
from graphvet.claims.names import in_comment, is_mentioned, line_before, mentions
from graphvet.claims.verdict import UNKNOWN_LANGUAGE, VERIFIED, Judgement, contradicted, unverified
from graphvet.model.code import Code
from graphvet.model.facts import Definition

# The language calls these, so a caller need not name them.
_IMPLICIT = r"__\w+|~\w+|operator\b.*|constructor|initialize|init|deinit|call|invoke|forward|drop|fmt"
_RUST_TRAIT_METHODS = (
    "from",
    "try_from",
    "from_str",
    "from_iter",
    "into_iter",
    "deref",
    "next",
    "eq",
    "cmp",
    "default",
)
_HTTP_HANDLERS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_COMPUTED_CALL = r"""\beval[ (]|\bgetattr\([\w.]+,\s*[^\s"']|\b(?:public_)?send\(:?"|\bcall_user_func"""
_ALIAS = unverified("may be called by another name")


def judge_call(code: Code, imports: Imports, path: str, callee_path: str, callee: Sequence[Definition]) -> Judgement:
    """`callee` holds the definitions that `Symbols.judge` found in `callee_path`."""
    text = code.text(path)
    if text is None:
        return unverified(code.why_unreadable(path))
    if code.family(path) is None:
        return UNKNOWN_LANGUAGE
    name = callee[0].name
    uses = (offset for offset in mentions(text, name) if not in_comment(text, offset))
    if path == callee_path:
        next(uses, None)  # one of them is the definition
    if next(uses, None) is not None:
        return VERIFIED
    is_of_a_trait = name in _RUST_TRAIT_METHODS and code.family(callee_path) == "rust"
    if is_of_a_trait or name in _HTTP_HANDLERS or re.fullmatch(_IMPLICIT, name):
        return unverified("called implicitly")
    if path == callee_path or is_mentioned(text, name):
        return unverified("named, but no call is seen")
    if code.family(path) != code.family(callee_path):
        return unverified("call across languages")
    if re.search(_COMPUTED_CALL, text):
        return unverified("the file calls by computed names")
    if _imports_default(code, path, callee_path) or any(
        _renames(code.text(file) or "", name) for file in _route(imports, path, callee_path)
    ):
        return _ALIAS
    return contradicted("")


def _imports_default(code: Code, path: str, callee_path: str) -> bool:
    """The importer of a default export chooses its name."""
    takes_it = any(
        callee_path in link.files and (not link.imported.names or {"default", "*"} & set(link.imported.names))
        for link in code.links(path)
    )
    return takes_it and bool(
        re.search(r"export\s+default\b|module\.exports\s*=\s*[^\s{]", code.text(callee_path) or "")
    )


def _route(imports: Imports, path: str, callee_path: str) -> list[str]:
    """The files that could give the callee another name on its way to the caller."""
    direct = imports.direct(path)
    between = [file for file in direct if callee_path in imports.behind(file)]
    return [callee_path, *between] if between or callee_path in direct else []


def _renames(text: str, name: str) -> bool:
    """`name as other`, or `other = name` with no call."""
    for offset in mentions(text, name):
        after = text[offset + len(name) : offset + len(name) + 20]
        if re.match(r"\s+as\s", after):
            return True
        if line_before(text, offset).rstrip().endswith(("=", ":")) and re.match(r"\s*(?:[,;}\n]|\.bind|$)", after):
            return True
    return False
