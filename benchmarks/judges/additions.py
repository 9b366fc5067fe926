"""Are the nodes and edges that a sync added right, and did each newly significant definition get a node?"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from judges.calls import LANGUAGES, Function, judge
from judges.checkout import Checkout
from judges.facts import SCRIPTS, SLACK, Definition, language_of, words_in
from judges.graph import Edge, Graph, Node

Verdict = tuple[str, bool | None, str]  # a row, whether the thing is right (None if no judge can tell), and the thing

_SYMBOLS = ("function", "class")
_NOT_PARSED_UPSTREAM = ("Vue", "Svelte", "shell")
_TYPE = r"\b(?:class|struct|enum|interface|trait|protocol|record|object|type)\s+{}\b"
_EXPORTED = r"^(?:export|pub) |^(?:func|type) [A-Z]|^(?:async def|def|class) [a-zA-Z]"
_GENERATED = r"(?i)generated.*do not (?:edit|modify)|@generated|auto-?generated"


def is_right_node(now: Checkout, node: Node) -> bool | None:
    if node.type not in _SYMBOLS:
        return node.path in now.in_scope
    if (facts := now.facts.get(node.path)) is None:
        return None
    fits = [each.fits(*node.lines) for each in facts.named(node.name.lstrip("#"))]
    if any(fits) or None in fits:
        return any(fits) or None
    return False if fits or facts.is_complete or node.name not in facts.words else None


class EdgeJudge:
    def __init__(self, now: Checkout, compiler: Path, call_judges: Sequence[str]) -> None:
        self._now, self._compiler, self._call_judges = now, compiler, call_judges
        self._functions = cache(self._ask_for_functions)

    def is_right(self, edge: Edge, nodes: dict[str, Node]) -> bool | None:
        source, target = nodes[edge.source], nodes[edge.target]
        match edge.type:
            case "imports":
                return self._imports(source.path, target.path)
            case "tested_by":
                return self._imports(target.path, source.path)
            case "calls":
                return self._calls(source, target)
            case "contains" | "exports" if source.type not in _SYMBOLS:
                is_there = target.path == source.path and own_name(target) in words_in(self._text(source.path))
                return is_there and (edge.type == "contains" or self._exports(target))
            case "contains" if source.lines and target.lines:
                is_inside = source.lines[0] <= target.lines[0] <= source.lines[1]
                return is_inside or (None if language_of(source.path) in ("Go", "Rust", "C++", "Swift") else False)
            case "inherits" | "implements" if source.lines:
                heading = self._text(source.path).split("\n")[source.lines[0] - 1 : source.lines[0] + 10]
                return own_name(target) in words_in(" ".join(heading)) or None
        return None

    def _text(self, path: str) -> str:
        return self._now.text(path) or ""

    def _imports(self, path: str, target: str) -> bool | None:
        facts = self._now.facts.get(path)
        if facts is None or facts.imports is None:
            return None
        # Where a package's files see each other, no import shows the use.
        is_decisive = language_of(path) in (*SCRIPTS, "Python", "C", "C++")
        return target in self._now.reached(path, through_any=False) or (False if is_decisive else None)

    def _exports(self, node: Node) -> bool | None:
        facts, name = self._now.facts.get(node.path), own_name(node)
        if facts is None or language_of(node.path) not in (*SCRIPTS, "Python", "Go", "Rust"):
            return None
        lines = self._text(node.path).split("\n")
        is_declared = any(re.search(_EXPORTED, lines[each.start - 1].lstrip()) for each in facts.named(name))
        is_assigned = re.search(rf"\bexports\b[^;]*\b{re.escape(name)}\b|export default", self._text(node.path))
        return is_declared or name in facts.exported_names or (None if is_assigned else False)

    def _calls(self, source: Node, target: Node) -> bool | None:
        language = next((each for each in self._call_judges if language_of(source.path) in LANGUAGES[each]), None)
        if language is None or not (source.lines and target.lines):
            return None
        functions, by_path = self._functions(language)

        def meant(node: Node) -> set[int]:
            near = (
                at for at in by_path[node.path] if functions[at].start - SLACK <= node.lines[0] <= functions[at].end
            )
            return {at for at in near if functions[at].name == own_name(node)}

        callers, callees = [functions[at] for at in meant(source)], meant(target)
        if any(callees.intersection((*each.calls, *each.dispatches)) for each in callers):
            return True
        # The judges list neither classes nor nested functions.
        return False if callers and callees and own_name(target) not in callers[0].unknown else None

    def _ask_for_functions(self, language: str) -> tuple[list[Function], dict[str, list[int]]]:
        now, by_path = self._now, defaultdict(list)
        texts = {path: text for path in sorted(now.facts) if (text := now.text(path)) is not None}
        functions = judge(language, now.root, texts, now.files, self._compiler)
        for at, function in enumerate(functions):
            by_path[function.path].append(at)
        return functions, by_path


def own_name(node: Node) -> str:
    return re.split(r"\.|::|#", node.name.partition("(")[0].strip())[-1]


def newly_significant(before: Graph, after: Graph, then: Checkout, now: Checkout) -> Iterator[Verdict]:
    """A name that was significant in a file that has changed since may have moved, so it does not count as new."""
    if not any(node.type in _SYMBOLS for node in before.nodes):
        return
    covered = {node.path for node in after.nodes}
    folders = {top_folder(node.path) for node in before.nodes}
    left_out = set(map(top_folder, then.in_scope)) - folders
    changed = {path for path in then.in_scope | now.in_scope if then.text(path) != now.text(path)}
    then.in_scope &= changed  # spares the judges the rest
    known = {each.name for path in changed for each in significant(then, path)}
    named = {(node.path, own_name(node)) for node in after.nodes}
    for path in sorted(changed):
        if path in covered or not (path in then.files or top_folder(path) in left_out):
            for each in significant(now, path):
                if each.name not in known and (path in then.facts or path not in then.files):
                    yield "newly significant definitions with a node", (path, each.name) in named, f"{path}:{each.name}"


def significant(checkout: Checkout, path: str) -> Iterator[Definition]:
    """Functions of 10 lines, classes of 20 or with 2 methods, and exports of 2 lines; none that lies in a function."""
    text, facts = checkout.text(path) or "", checkout.facts.get(path)
    if facts is None or language_of(path) in _NOT_PARSED_UPSTREAM or re.search(_GENERATED, text[:1000]):
        return
    lines, function_end = text.split("\n"), 0
    symbols = sorted((each for each in facts.definitions if each.is_symbol and each.end), key=lambda each: each.start)
    for each in symbols:
        line, length = lines[each.start - 1], each.end - each.start + 1
        declared = re.search(_TYPE.format(re.escape(each.name)), line)
        is_alias = declared and language_of(path) in SCRIPTS and declared[0].startswith(("type", "interface"))
        if each.end <= function_end or is_alias:
            continue
        methods = sum(each.start < other.start <= each.end for other in symbols)
        is_large = (length >= 20 or methods >= 2) if declared else length >= 10
        function_end = function_end if declared else each.end
        if is_large or (length > 1 and re.search(_EXPORTED, line)):
            yield each


def top_folder(path: str) -> str:
    return path.partition("/")[0] if "/" in path else ""
