"""Reads the JSON of configuration files, which may have comments, trailing commas and values of any type."""

import json
import re
from typing import Any

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*[\]}])")


def read_object(text: str | None) -> dict[str, Any]:
    """Empty if the text is absent, broken or not an object."""
    plain = _TRAILING_COMMA.sub(r"\1", _COMMENT.sub(r"\1", (text or "").lstrip("\ufeff")))
    try:
        return as_object(json.loads(plain))
    except (ValueError, RecursionError):
        return {}


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def as_strings(value: object) -> list[str]:
    """A string, or the strings of an array."""
    return [item for item in as_list(value) if isinstance(item, str)]
