"""The baseline's file: sorted, one line for each rule and subject, so that it diffs and merges well."""

import json
from collections import Counter
from typing import Any

from msgspec import Struct

from graphvet.files.reading import read_bytes
from graphvet.jsontext.document import Document
from graphvet.model.errors import GraphvetError
from graphvet.model.text import did_you_mean, shown

VERSION = 1
_MAX_BYTES = 256 << 20

Counts = Counter[tuple[str, str]]  # occurrences, by rule and subject


class Accepted(Struct):
    """What a baseline holds for one graph."""

    project: str
    counts: Counts


def read_baseline(path: str, *, may_be_empty: bool = False) -> dict[str, Accepted]:
    """By each graph's path, as seen from the baseline's directory."""
    document = Document.from_bytes(path, read_bytes(path, _MAX_BYTES))
    if may_be_empty and not document.data.strip():
        return {}
    if b"\n<<<<<<< " in document.data:
        raise GraphvetError(f"{path} has a merge conflict: resolve it, or delete the file and write it again")
    try:
        value = document.plain()
    except GraphvetError as error:  # its advice to salvage is for graphs
        raise GraphvetError(str(error).partition("; `graphvet fix")[0]) from None
    try:
        return _graphs(value)
    except GraphvetError as error:
        raise GraphvetError(f"{path} is not a baseline that graphvet can use: {error}") from None


def baseline_bytes(graphs: dict[str, Accepted]) -> bytes:
    entries = {}
    for path, accepted in sorted(graphs.items()):
        by_rule: dict[str, dict[str, int]] = {}
        for (rule, subject), count in sorted(accepted.counts.items()):
            by_rule.setdefault(rule, {})[subject] = count
        entries[path] = {"project": accepted.project, "findings": by_rule}
    return json.dumps({"version": VERSION, "graphs": entries}, indent=2).encode() + b"\n"


def _graphs(value: Any) -> dict[str, Accepted]:
    if isinstance(value, dict) and ("nodes" in value or "edges" in value):
        raise GraphvetError("it is a graph")
    version = next((item for key, item in _object(value, "the file").items() if _name(key) == "version"), None)
    if _whole(version) != VERSION:
        raise GraphvetError(f"its version is {shown(version)}, not {VERSION}")
    root = _fields(value, "the file", ["version", "graphs"])
    graphs: dict[str, Accepted] = {}
    for path, entry in _object(root.get("graphs"), "'graphs'").items():
        fields = _fields(entry, shown(path), ["project", "findings"])
        project = fields.get("project") or ""
        if not isinstance(project, str):
            raise GraphvetError(f"the project of {shown(path)} must be a string, not {shown(project)}")
        key = path.strip().replace("\\", "/").removeprefix("./")
        accepted = graphs.setdefault(key, Accepted(project, Counter()))
        accepted.counts += _counts(_object(fields.get("findings"), f"the findings of {shown(path)}"))
    return graphs


def _counts(by_rule: dict[str, Any]) -> Counts:
    counts: Counts = Counter()
    for written, subjects in by_rule.items():
        rule = _name(written)
        listed = [subjects] if isinstance(subjects, str) else subjects
        if isinstance(listed, list) and all(isinstance(subject, str) for subject in listed):
            subjects = Counter(listed)
        for subject, count in _object(subjects, shown(written)).items():
            if (number := _whole(count)) is None:
                raise GraphvetError(f"the count for {shown(subject)} must be a whole number, not {shown(count)}")
            counts[rule, subject] += number
    return counts


def _name(written: str) -> str:
    return written.strip().lower().replace("_", "-")


def _whole(value: object) -> int | None:
    digits = str(value).strip().removesuffix(".0") if isinstance(value, str | int | float) else ""
    return int(digits) if digits.isdecimal() and len(digits) < 16 else None


def _object(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise GraphvetError(f"{what} must be an object, not {shown(value)}")
    return value


def _fields(value: object, what: str, known: list[str]) -> dict[str, Any]:
    fields = {_name(key): item for key, item in _object(value, what).items()}
    for key in fields:
        if key not in known:
            raise GraphvetError(f"{what} has the unknown key {shown(key)}{did_you_mean(key, known)}")
    return fields
