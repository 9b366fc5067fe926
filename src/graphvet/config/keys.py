"""The keys of a config, read as people type them and checked."""

import os
import re
from collections.abc import Callable, Mapping
from typing import Any

from graphvet.config.discovery import Config, lies_in, short_name
from graphvet.model.errors import GraphvetError
from graphvet.model.finding import Severity
from graphvet.model.ids import is_absolute
from graphvet.model.text import did_you_mean, shown
from graphvet.rules.catalog import all_rules, selectors

_VERSION = 1
_KEYS = ["select", "ignore", "strict", "baseline", "severity", "ignore-paths", "ignore-ids", "version"]
_FROM_OTHER_TOOLS = {"exclude": "ignore-paths", "per-file-ignores": "ignore-paths", "rules": "severity"}
_ADVICE = {
    "extend-select": "; every rule is on unless 'select' or 'ignore' says otherwise",
    "lint": "; put its keys at the top, with no [lint] header",
}
_LEVELS: dict[str, Severity | None] = {"error": "error", "warning": "warning", "warn": "warning", "off": None}
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_MOST_WILDCARDS = 6  # in one path pattern, as in ignore files
_MOST_PATTERNS = 1000


def config_from(table: Mapping[str, object], name: str, directory: str) -> Config:
    config = Config(name=name)
    values: dict[str, object] = {}
    for written, value in table.items():
        key = _key(str(written), name)
        if key in values:
            raise GraphvetError(f"{name}: '{key}' is given twice")
        values[key] = value

    def read(key: str, reader: Callable[[object], Any], default: object) -> Any:
        try:
            return reader(values[key]) if key in values else default
        except GraphvetError as error:
            raise GraphvetError(f"{name}: {key}: {error}") from None

    read("version", _check_version, _VERSION)
    config.select = read("select", _rules, config.select)
    config.ignore = read("ignore", _ignored_rules, config.ignore)
    config.strict = read("strict", _truth, config.strict)
    config.baseline = read("baseline", lambda value: _file_in(directory, value), None)
    config.ignore_paths = read("ignore-paths", lambda value: _by_pattern(value, _path_pattern), {})
    config.ignore_ids = read("ignore-ids", lambda value: _by_pattern(value, _text), {})
    for rule, level in read("severity", _levels, {}).items():
        if level is None:
            config.ignore |= {rule}
        else:
            config.severity[rule] = level
    return config


def _check_version(value: object) -> None:
    if _word(value) not in ("1", "1.0"):
        raise GraphvetError(f"this graphvet reads version {_VERSION}, not {shown(value)}")


def _kebab(written: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_]+", "-", written.strip()).lower()


def _key(written: str, name: str) -> str:
    key = _kebab(written)
    if key in _KEYS:
        return key
    if key.startswith(("llm", "review")):
        hint = "; the LLM review is set up by flags and the environment only"
    elif key in _ADVICE:
        hint = _ADVICE[key]
    else:
        hint = did_you_mean(_FROM_OTHER_TOOLS.get(key, key), _KEYS) or f"; the keys are {', '.join(_KEYS)}"
    raise GraphvetError(f"{name}: there is no key {shown(written)}{hint}")


def _word(value: object) -> str:
    return (value if isinstance(value, str) else shown(value)).strip().lower()


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise GraphvetError(f"expected some text, not {_described(value)}")
    if re.search("[\0-\x1f]", value.strip()):
        raise GraphvetError(f"{shown(value)} holds a control character; write paths with forward slashes")
    return value.strip()


def _described(value: object) -> str:
    return "a date or time" if hasattr(value, "isoformat") else shown(value)


def _listed(value: object) -> list[str]:
    items = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
    for item in items:
        if not isinstance(item, str):
            raise GraphvetError(f"expected a list of strings, but found {_described(item)}")
    return list(map(str, items))


def _rules(value: object) -> frozenset[str]:
    words = (word for item in _listed(value) for word in re.split(r"[\s,;]+", item))
    return selectors("all" if word == "*" else word for word in words)


def _ignored_rules(value: object) -> frozenset[str]:
    if any(isinstance(item, Mapping) for item in (value if isinstance(value, list) else [value])):
        raise GraphvetError(
            'expected a list of rules; for paths or ids, write [ignore-paths] or [ignore-ids] with "PATTERN" = ["RULE"]'
        )
    return _rules(value)


def _truth(value: object) -> bool:
    if _word(value) not in _TRUTHS:
        raise GraphvetError(f"expected true or false, not {_described(value)}")
    return _TRUTHS[_word(value)]


def _levels(value: object) -> dict[str, Severity | None]:
    if not isinstance(value, Mapping):
        raise GraphvetError(f'expected a table such as {{ wrong-lines = "error" }}, not {_described(value)}')
    levels: dict[str, Severity | None] = {}
    # A family's own line outranks that of `all`, wherever it stands.
    for rules, level in sorted(value.items(), key=lambda line: _word(line[0]) not in ("all", "*")):
        _refuse_stray_key(rules)
        if _word(level) not in _LEVELS:
            hint = did_you_mean(_word(level), list(_LEVELS))
            raise GraphvetError(f"{shown(rules)} must be 'error', 'warning' or 'off', not {_described(level)}{hint}")
        levels |= dict.fromkeys(_rules(rules), _LEVELS[_word(level)])
    return levels


def _refuse_stray_key(written: object) -> None:
    """In TOML a key that is added at the end of the file belongs to the last table."""
    if isinstance(written, str) and _kebab(written) in _KEYS:
        raise GraphvetError(f"move {shown(written)} above the first table's header, where it is a key of its own")


def _by_pattern(value: object, checked: Callable[[object], str]) -> dict[str, frozenset[str]]:
    """From pattern to rules. A plain list of patterns stands for all the rules."""
    lines = value if isinstance(value, Mapping) else dict.fromkeys(_listed(value), "all")
    if len(lines) > _MOST_PATTERNS:
        raise GraphvetError(f"more than {_MOST_PATTERNS:,} patterns is over the limit; use a baseline for old findings")
    table: dict[str, frozenset[str]] = {}
    for written, rules in lines.items():
        if isinstance(value, Mapping):
            _refuse_stray_key(written)
        if isinstance(rules, Mapping):
            raise GraphvetError(f"put the pattern that starts with {shown(written)} in quotes, since it has a dot")
        pattern = checked(written)
        try:
            table[pattern] = table.get(pattern, frozenset()) | _rules(rules)
        except GraphvetError:
            if _is_rule(written):
                raise GraphvetError(f'the pattern goes first, as in "PATTERN" = ["{written}"]') from None
            raise
    return table


def _is_rule(written: object) -> bool:
    return any(_word(written) == rule.name for rule in all_rules())


def _path_pattern(value: object) -> str:
    pattern = re.sub(r"^\./", "/", _text(value).replace("\\", "/"))
    if ".." in pattern.split("/") or is_absolute(pattern.removeprefix("/")):
        raise GraphvetError(f"{shown(value)} must be relative to the project, and stay inside it")
    if pattern.startswith("!"):
        raise GraphvetError(f"{shown(value)}: a pattern cannot be negated")
    if re.search(r"\{[^{}]*,[^{}]*\}", pattern):
        raise GraphvetError(f"{shown(value)}: braces list no alternatives here; write a pattern for each")
    if len(re.findall(r"\*+", pattern)) > _MOST_WILDCARDS:
        raise GraphvetError(f"{shown(value)} has more than {_MOST_WILDCARDS} wildcards")
    return pattern


def _file_in(directory: str, value: object) -> str:
    relative = _text(value).replace("\\", "/")
    path = os.path.join(directory, relative)
    if is_absolute(relative) or not lies_in(path, directory):
        raise GraphvetError(f"{shown(value)} must be relative to the project, and stay inside it")
    return short_name(path)
