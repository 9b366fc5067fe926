"""Functions and classes that a reader sees in a file, though no definition there has their name."""

import re

from graphvet.claims.names import in_comment, line_before, mentions

_LOMBOK = r"\blombok\.|@(?:Data|Getter|Setter|Builder)\b"
_GENERATED = "made by the compiler or a framework"
_LOCAL_FUNCTION = r"\s*:?=\s*(?:func\s*\(|(?:async\s+|static\s+)*(?:delegate\b|(?:\([^()]*\)|\w+)\s*[=-]>))"
_ROUTE_START = r"""\.(?:get|post|put|patch|delete|all)\(\s*["'`][\w/:-]*$"""


def why_unseen(path: str, text: str, name: str) -> str:
    """Empty if no idiom accounts for the name."""
    if path.endswith(".cs") and name in ("Program", "Main") and _has_top_level_statements(path, text):
        return _GENERATED
    if path.endswith(".java") and re.search(_LOMBOK, text) and _is_lombok_member(text, name):
        return _GENERATED
    if path.endswith(".php") and re.search(r"\breturn\s+new\s+class\b", text) and _is_named_after(path, name):
        return "named after its file"
    for offset in mentions(text, name):
        after = text[offset + len(name) : offset + len(name) + 200]
        if in_comment(text, offset):
            continue
        if path.endswith((".go", ".cs", ".java")) and re.match(_LOCAL_FUNCTION, after):
            return "a local function"
        if re.search(_ROUTE_START, line_before(text, offset)) and re.match(r".*(?:=>|\bfunc(?:tion)?\b)", after):
            return "a handler named after its route"
    return ""


def _has_top_level_statements(path: str, text: str) -> bool:
    return f"/{path}".endswith("/Program.cs") or not re.search(r"\b(?:class|struct|interface|enum|record)\s", text)


def _is_lombok_member(text: str, name: str) -> bool:
    if accessor := re.fullmatch(r"(?:get|set|is|with)([A-Z])(\w*)", name):
        return any(mentions(text, accessor[1].lower() + accessor[2]))
    return name in ("builder", "toBuilder", "toString", "equals", "hashCode") or name.endswith("Builder")


def _is_named_after(path: str, name: str) -> bool:
    """`CreateUsers` for `2020_01_01_create_users.php`."""
    stem = path.rpartition("/")[2].rpartition(".")[0].replace("_", "").lower()
    return name.replace("_", "").lower() in (stem, stem.lstrip("0123456789"))
