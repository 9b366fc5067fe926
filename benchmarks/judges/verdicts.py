"""Is a finding right? True, False, or None where no judge can decide."""

import hashlib
import json
import re
from functools import cached_property
from typing import Any

from judges.checkout import Checkout
from judges.facts import SLACK, Definition, Import, family_of, module_word, words_in
from judges.graph import Graph, Node, find_graph

Finding = dict[str, Any]
RULES = (
    "missing-file",
    "missing-symbol",
    "wrong-lines",
    "unsupported-import",
    "unsupported-call",
    "missing-import",
    "uncovered-file",
    "ignored-file",
    "stale-graph",
    "unknown-commit",
    "sidecar-mismatch",
)


class Verdicts:
    def __init__(self, checkout: Checkout, graph: Graph, findings: list[Finding]) -> None:
        self._checkout, self._graph = checkout, graph
        self._nodes = {node.id: node for node in graph.nodes}
        # A finding about a moved file speaks of its new path, so that is where it is judged.
        self._moves = {each["subject"]: _evidence(each) for each in findings if each["rule"] == "missing-file"}

    def judge(self, finding: Finding) -> bool | None:
        return getattr(self, "_" + finding["rule"].replace("-", "_"))(finding)

    def path(self, finding: Finding) -> str:
        """The file that a finding is about."""
        if finding["rule"].endswith("-file"):
            return finding["subject"]
        return self._path(finding["subject"].partition(" -> ")[0]) or _evidence(finding)

    def correction(self, finding: Finding) -> bool | None:
        """Whether the range that a `wrong-lines` finding offers is where the symbol is."""
        start = finding["evidence"]["line"]
        end = finding["evidence"].get("endLine", start)
        return _any_fits(self._definitions(finding), start, end)

    def _missing_file(self, finding: Finding) -> bool | None:
        path = finding["subject"]
        if path in self._checkout.files and not (self._checkout.root / path).exists():
            return None  # committed, but an incomplete clone lacks it
        if path in self._checkout.paths or path.startswith(self._checkout.submodules):
            return False
        return finding["severity"] != "error" or path not in self._paths_then

    def _missing_symbol(self, finding: Finding) -> bool | None:
        node, path = self._nodes.get(finding["subject"]), self.path(finding)
        text, facts = self._checkout.text(path), self._checkout.facts.get(path)
        if node is None or text is None or not (names := _names(node)):
            return None
        if facts is None:
            return names.isdisjoint(words_in(text)) or None
        if any(map(facts.named, names)) or names & facts.exported_names:
            return False
        return facts.is_complete or names.isdisjoint(facts.words) or None

    def _wrong_lines(self, finding: Finding) -> bool | None:
        index = re.match(r"/nodes/(\d+)", finding["pointer"])  # ids of methods collide
        lines, definitions = self._graph.nodes[int(index[1])].lines if index else None, self._definitions(finding)
        if lines is None or (fits := _any_fits(definitions, *lines)) is None:
            return None
        # ctags may have missed the very definition that is meant.
        if not fits and not self._checkout.facts[path := self.path(finding)].is_complete:
            near = (self._checkout.text(path) or "").split("\n")[max(lines[0] - 1 - SLACK, 0) : lines[0] + SLACK]
            is_known = any(each.fits(lines[0], lines[0]) for each in definitions)
            return is_known or definitions[0].name not in words_in(" ".join(near)) or None
        return not fits

    def _unsupported_import(self, finding: Finding) -> bool | None:
        path, target = self._ends(finding)
        facts = self._checkout.facts.get(path)
        if facts is None or not target:
            return None
        if facts.imports is None:
            return is_stranger(self._checkout, path, target) or None
        if any(target in each.files for each in facts.imports):
            return False
        return None if target in self._checkout.reached(path, through_any=False) else not_named(facts.imports, target)

    def _unsupported_call(self, finding: Finding) -> bool | None:
        facts = self._checkout.facts.get(self.path(finding))
        callee = self._nodes.get(finding["subject"].partition(" -> ")[2])
        if not facts or not callee or not (names := _names(callee)):
            return None
        if names.isdisjoint(facts.words):
            return True
        callers = self._definitions(finding)
        if not callers or any(each.end is None for each in callers):
            return None
        lines = (self._checkout.text(self.path(finding)) or "").split("\n")
        body = "\n".join(line for each in callers for line in lines[each.start - 1 : each.end])
        if any(f"{name}(" in body for name in names & words_in(body)):
            return False
        return names.isdisjoint(words_in(body)) or None

    def _missing_import(self, finding: Finding) -> bool | None:
        if " -> " not in finding["subject"]:  # one finding for a whole language
            family = family_of(_evidence(finding))
            if any(family_of(path) == family for path, _ in self._drawn):
                return False
            facts = self._checkout.facts.get(_evidence(finding))
            return bool(facts and any(each.files for each in facts.imports or [])) or None
        path, target = self._ends(finding)
        facts = self._checkout.facts.get(path)
        if (path, target) in self._drawn:
            return False
        if facts is None or facts.imports is None:
            return None
        if matching := [each for each in facts.imports if target in each.files]:
            return not any((path, file) in self._drawn for each in matching for file in each.files)
        cited = [each for each in facts.imports if each.line == finding["evidence"]["line"]]
        return False if cited and all(each.files and target not in each.maybe for each in cited) else None

    def _uncovered_file(self, finding: Finding) -> bool | None:
        return finding["subject"] in self._checkout.in_scope and finding["subject"] not in self._covered

    def _ignored_file(self, finding: Finding) -> bool | None:
        return finding["subject"] in self._checkout.paths - self._checkout.in_scope

    def _stale_graph(self, finding: Finding) -> bool | None:
        if not self._paths_then:
            return None
        changed = self._checkout.git("diff-tree", "-r", "-z", "--name-only", self._graph.commit, "HEAD")
        return any(path in self._checkout.in_scope or path in self._moves for path in changed) or None

    def _unknown_commit(self, finding: Finding) -> bool | None:
        return not self._paths_then

    def _sidecar_mismatch(self, finding: Finding) -> bool | None:
        folder, path = find_graph(self._checkout.root).parent, _evidence(finding)
        if path in self._checkout.files and (folder / "fingerprints.json").is_file():
            entry = json.loads((folder / "fingerprints.json").read_bytes()).get("files", {}).get(path)
            if entry and (self._checkout.root / path).is_file():
                content = (self._checkout.root / path).read_bytes().replace(b"\r\n", b"\n")
                forms = (content, content.replace(b"\n", b"\r\n"))
                return entry["contentHash"] not in [hashlib.sha256(form).hexdigest() for form in forms]
        for name in ("meta.json", "fingerprints.json"):
            if name in finding["message"] and (folder / name).is_file():
                return json.loads((folder / name).read_bytes()).get("gitCommitHash") != self._graph.commit or None
        return None

    def _path(self, node_id: str) -> str:
        path = self._nodes[node_id].path if node_id in self._nodes else ""
        return self._moves.get(path) or path

    def _ends(self, finding: Finding) -> tuple[str, str]:
        source, _, target = finding["subject"].partition(" -> ")
        return self._path(source), self._path(target)

    def _definitions(self, finding: Finding) -> list[Definition]:
        """Those that bear the name of the finding's node, or of its edge's source."""
        node = self._nodes.get(finding["subject"].partition(" -> ")[0])
        facts = self._checkout.facts.get(self.path(finding))
        return [each for name in sorted(_names(node)) for each in facts.named(name)] if node and facts else []

    @cached_property
    def _drawn(self) -> set[tuple[str, str]]:
        edges = (edge for edge in self._graph.edges if edge.type.lower() in ("imports", "import"))
        return {(self._path(edge.source), self._path(edge.target)) for edge in edges}

    @cached_property
    def _covered(self) -> set[str]:
        return set(map(self._path, self._nodes))

    @cached_property
    def _paths_then(self) -> set[str]:
        is_hash = re.fullmatch(r"[0-9a-f]{4,64}", self._graph.commit)
        command = ("ls-tree", "-rtz", "--name-only", self._graph.commit)
        return set(self._checkout.git(*command, may_fail=True) if is_hash else ())


def not_named(imports: list[Import], target: str) -> bool | None:
    """None if an import that the judge could not resolve may well mean the target."""
    word = words_in(module_word(target))
    return not any(not each.files and word <= words_in(each.module) for each in imports) or None


def is_stranger(checkout: Checkout, path: str, target: str) -> bool:
    """Whether a file has no word for the target: neither its module nor anything that it defines."""
    words, other = checkout.facts[path].words, checkout.facts.get(target)
    is_named = words_in(module_word(target)) <= words
    return other is not None and not is_named and words.isdisjoint(each.name for each in other.definitions)


def _any_fits(definitions: list[Definition], start: int, end: int) -> bool | None:
    results = {each.fits(start, end) for each in definitions}
    return True if True in results else False if results == {False} else None


def _names(node: Node) -> set[str]:
    """The last identifier of the name and of the id. Empty if the name is a description."""
    patterns = (r"(?:\w+(?:\.|::|#))*#?(~?[\w$]+)(?:\(.*\))?", r".*[:.]([A-Za-z_$][\w$]*)(?::\d+)?")
    by_name, by_id = re.fullmatch(patterns[0], node.name), re.fullmatch(patterns[1], node.id)
    return {match[1] for match in (by_name, by_id) if match} if by_name else set()


def _evidence(finding: Finding) -> str:
    return finding.get("evidence", {}).get("file", "")
