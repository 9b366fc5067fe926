"""Applying a config to findings: which are hidden, and how severe the others are."""

import re
from collections.abc import Callable, Iterable
from fnmatch import translate
from functools import cache

from graphvet.config.discovery import Config
from graphvet.model.edits import Path
from graphvet.model.finding import Finding
from graphvet.model.graph import Graph
from graphvet.model.ids import clean_path, file_of, split_id
from graphvet.rules.catalog import rule_named

_ABOUT_A_FILE = ("missing-file", "uncovered-file", "ignored-file")  # their subject is a path
Matches = Callable[[str], bool]


@cache
def _names_of(rule: str) -> tuple[str, str]:
    return rule, rule_named(rule).family


def set_severities(config: Config, findings: Iterable[Finding], *, may_lower: bool = True) -> None:
    """Drift stays a warning: deleting a file must not break a team's build."""
    levels = config.severity
    for finding in findings if levels else ():
        rule, family = _names_of(finding.rule)
        level = levels.get(rule) or levels.get(family)
        if level and not finding.drift and (may_lower or level == "error"):
            finding.severity = level


def split_ignored(config: Config, graph: Graph, findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """The findings that count, and those that the config hides by path or id."""
    if not findings or not (config.ignore_paths or config.ignore_ids):
        return findings, []
    topics = _Topics(graph)
    tests: dict[str, tuple[Matches, Matches]] = {}
    kept: list[Finding] = []
    hidden: list[Finding] = []
    for finding in findings:
        if finding.rule not in tests:
            tests[finding.rule] = (
                _id_test(_patterns_for(finding.rule, config.ignore_ids)),
                _path_test(_patterns_for(finding.rule, config.ignore_paths)),
            )
        matches_id, matches_path = tests[finding.rule]
        ids = topics.ids(finding)
        is_hidden = any(map(matches_id, ids)) or any(map(matches_path, topics.files(finding, ids)))
        (hidden if is_hidden else kept).append(finding)
    return kept, hidden


def _patterns_for(rule: str, table: dict[str, frozenset[str]]) -> list[str]:
    return [pattern for pattern, rules in table.items() if not rules.isdisjoint(_names_of(rule))]


def _id_test(patterns: list[str]) -> Matches:
    # Only `*` is special: ids hold brackets and question marks, as in `file:app/[slug]/page.tsx`.
    expressions = [re.compile(translate(re.sub(r"[\[?]", r"[\g<0>]", pattern))) for pattern in patterns]
    return cache(lambda node_id: any(expression.match(node_id) for expression in expressions))


def _path_test(patterns: list[str]) -> Matches:
    if not patterns:
        return lambda _: False
    from graphvet.code.ignore import IgnoreRules

    # Brackets are a class of characters, or just part of a directory's name.
    spellings = {*patterns, *(re.sub(r"[\[\]#]", r"\\\g<0>", pattern) for pattern in patterns)}
    rules = IgnoreRules("\n".join(sorted(spellings)))

    @cache
    def matches(path: str) -> bool:
        directories = (path[: slash.end()] for slash in re.finditer("/", path))
        return any(map(rules.say, (*directories, path)))

    return matches


class _Topics:
    """What a finding is about: its subject, the node or edge that it points at, and their files."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._ids_at: dict[Path, tuple[str, ...]] = {}
        for index, node in enumerate(graph.nodes):
            self._ids_at[graph.path("nodes", index)] = (node.id,)
        for index, edge in enumerate(graph.edges):
            self._ids_at[graph.path("edges", index)] = (edge.source, edge.target)

    def ids(self, finding: Finding) -> set[str]:
        places = (finding.path[:length] for length in range(len(finding.path), 1, -1))
        pointed_at = next(filter(None, map(self._ids_at.get, places)), ())
        return {finding.subject, *finding.subject.split(" -> "), *pointed_at}

    def files(self, finding: Finding, ids: set[str]) -> set[str]:
        if finding.rule in _ABOUT_A_FILE:
            return {finding.subject}
        return {*map(self._file, ids), finding.evidence.file if finding.evidence else ""} - {""}

    def _file(self, node_id: str) -> str:
        if node := self._graph.node(node_id):
            return file_of(node)
        path = clean_path(split_id(node_id)[1].partition(":")[0])
        return path if ("/" in path or "." in path) and " -> " not in node_id else ""
