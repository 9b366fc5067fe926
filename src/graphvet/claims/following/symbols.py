"""Following a function or class node."""

from msgspec.structs import replace

from graphvet.claims.files import FileClaim
from graphvet.claims.following.fate import Fate, Spot
from graphvet.claims.following.in_file import definition_at
from graphvet.claims.following.succession import Succession
from graphvet.claims.judges.lines import has_range, judge_lines, the_definition
from graphvet.claims.judges.namesakes import is_minor
from graphvet.claims.judges.symbols import OTHER_CLASS, SymbolJudge
from graphvet.claims.judges.words import is_mentioned
from graphvet.claims.verdict import SYNTAX_ERRORS
from graphvet.model.elements import Node
from graphvet.model.facts import Definition
from graphvet.model.symbol_names import names_of


def meant_definition(judge: SymbolJudge, path: str, node: Node) -> Definition | None:
    """The definition in this version of a file that the node stands for. None if there is none, or no telling which."""
    names = names_of(node)
    found = judge.judge(path, names).definitions
    if len(found) > 1 and has_range(node.line_range):
        first, last = node.line_range
        owners = {name.owner for name in names if name.owner}
        found = tuple(each for each in found if each.owner in owners) or found
        nearest = min(found, key=lambda each: max(each.lead - first, first - each.start, 0) + abs(each.end - last))
        if nearest.lead - 3 <= first <= nearest.end:
            return nearest
    found = tuple(each for each in found if each.kind not in ("local", "field")) or found
    return the_definition(found, names, None) if found else None


def fits_exactly(node: Node, definition: Definition | None) -> bool:
    return definition is not None and node.line_range in (
        (definition.start, definition.end),
        (definition.lead, definition.end),
    )


class SymbolFollower:
    def __init__(self, judge: SymbolJudge) -> None:
        self._judge, self._code = judge, judge.code

    def from_past(self, node: Node, file: FileClaim, before: Spot, succession: Succession) -> Fate:
        """`before` is what the node meant."""
        stayed = succession.stayed(before)
        if stayed and not self._has_dwindled(before, stayed, succession):
            return self._arrived(node, file, before, stayed)
        if file.now and self._may_be_misread(file.now, before, succession):
            return Fate("unknown", before=before, reason=SYNTAX_ERRORS.reason)
        places = succession.went_to(before)
        if len(places) == 1:
            return self._arrived(node, file, before, places[0])
        if places:
            return Fate("ambiguous", before=before, candidates=tuple(dict.fromkeys(places)))
        if not file.now:
            return Fate("gone", before=before, reason="its file is gone")
        today = self._judge.judge(file.now, names_of(node))
        if today.verdict == "unverified" and today is not OTHER_CLASS:
            return Fate("unknown", before=before, reason=today.reason)
        heirs = [
            spot
            for spot in (Spot.of(file.now, each) for each in today.definitions)
            if not (succession.came_from(spot) or self._has_dwindled(before, spot, succession))
            and not self._is_in_another_class(before, spot)
        ]
        if len(heirs) == 1:
            return self._arrived(node, file, before, heirs[0])
        return Fate("gone", before=before, reason="only a namesake is left" if today.definitions else today.reason)

    def from_today(self, node: Node, file: FileClaim, before: Spot | None = None) -> Fate:
        """All that can be said from today's file, which must exist."""
        if definition := meant_definition(self._judge, file.now, node):
            return self._arrived(node, file, before, Spot.of(file.now, definition))
        today = self._judge.judge(file.now, names_of(node))
        facts = self._code.facts(file.now)
        if today.contradicted and not (facts and facts.has_errors):
            return Fate("gone", reason=today.reason)
        if file.moved_to:
            return Fate("moved", Spot(file.now))
        return Fate("unknown", reason=today.reason or "several definitions have its name")

    def _arrived(self, node: Node, file: FileClaim, before: Spot | None, now: Spot) -> Fate:
        old, new = (before.definition if before else None), definition_at(now)
        names = names_of(node)
        is_renamed = old is not None and (old.name, old.owner) != (new.name, new.owner)
        if is_renamed and old and old.name == new.name and not any(name.owner for name in names):
            is_renamed = False  # the node does not name the class
        lines = self._lines(node, before, now)
        return Fate("moved" if is_renamed or now.path != file.path else "same", replace(now, lines=lines), before)

    def _lines(self, node: Node, before: Spot | None, now: Spot) -> tuple[int, ...]:
        """A range that is near enough stays as it is, until its definition shifts."""
        definition = definition_at(now)
        if not has_range(node.line_range) or node.line_range == now.lines:
            return now.lines
        if before is None or before.lines == now.lines or fits_exactly(node, definition):
            symbol = self._judge.judge(now.path, names_of(node))
            verdict = judge_lines(self._judge, now.path, symbol, node.line_range)
            if verdict.verdict == "unverified" or (
                verdict.verified and verdict.definitions[0].owner == definition.owner
            ):
                return node.line_range
        starts_at_lead = before is not None and node.line_range[0] == definition_at(before).lead < before.lines[0]
        return (definition.lead if starts_at_lead else definition.start), definition.end

    def _has_dwindled(self, before: Spot, now: Spot, succession: Succession) -> bool:
        """Whether a function or class has left only a variable or a declaration of its name behind."""
        old, new = definition_at(before), definition_at(now)
        if old.digest == new.digest != 0 or (new.owner and new.owner == old.owner and new.is_function):
            return False
        if (new.is_function or new.is_class) and new.has_body:
            return False
        was_minor = is_minor(old, succession.earlier.symbol_judge, before.path)
        return is_minor(new, self._judge, now.path) and not was_minor

    def _is_in_another_class(self, before: Spot, now: Spot) -> bool:
        """Whether a namesake belongs to another class, while the old one is still there."""
        owner, other = definition_at(before).owner, definition_at(now).owner
        return bool(other) and other != owner and owner in self._judge.definitions_in(now.path)

    def _may_be_misread(self, path: str, before: Spot, succession: Succession) -> bool:
        """Some files always trip the parser. In those, a definition is gone if its name is."""
        facts, facts_before = self._code.facts(path), succession.earlier.code.facts(before.path)
        if not (facts and facts.has_errors):
            return False
        has_name = is_mentioned(self._code.text(path) or "", definition_at(before).name)
        return has_name or not (facts_before and facts_before.has_errors)
