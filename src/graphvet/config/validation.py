"""Checking an object that a person wrote against a Struct, however the keys are spelt."""

import os
import re
from collections.abc import Mapping
from typing import TypeVar

import msgspec

from graphvet.model.errors import GraphvetError
from graphvet.model.text import did_you_mean, shown

Shape = TypeVar("Shape", bound=msgspec.Struct)


def normal_name(written: object) -> str:
    """`ignoreIds`, `IGNORE_IDS` and `ignore ids` are all `ignore-ids`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_]+", "-", str(written).strip()).lower()


def converted(written: object, shape: type[Shape]) -> Shape:
    if not isinstance(written, Mapping):
        raise GraphvetError(f"expected an object, got {shown(written)}")
    known = list(shape.__struct_encode_fields__)
    fields = {}
    for key, value in written.items():
        if (name := normal_name(key)) not in known:
            hint = did_you_mean(name, known) or f"; the keys are {', '.join(known)}"
            raise GraphvetError(f"there is no key {shown(key)}{hint}")
        if name in fields:
            raise GraphvetError(f"'{name}' is given twice")
        if value is not None:
            fields[name] = os.fspath(value) if isinstance(value, os.PathLike) else value
    try:
        return msgspec.convert(fields, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem, _, place = str(error).partition(" - at `$.")
        raise GraphvetError(f"{place.rstrip('`')}: {problem[:1].lower()}{problem[1:]}".lstrip(": ")) from None
