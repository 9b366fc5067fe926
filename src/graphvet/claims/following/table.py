"""The fate of each node's code. A node is followed only when it is asked about."""

from functools import cache
from itertools import chain

from graphvet.claims.files import FileClaim
from graphvet.claims.following.bases import Bases
from graphvet.claims.following.fate import UNCHANGED, UNKNOWN_CHANGE, CodeChange, Fate, Spot
from graphvet.claims.following.ranges import lines_now
from graphvet.claims.following.succession import Succession
from graphvet.claims.following.symbols import SymbolFollower, fits_exactly, meant_definition
from graphvet.claims.history import EarlierCode
from graphvet.claims.judges.lines import has_range
from graphvet.claims.judges.words import is_mentioned
from graphvet.claims.node_paths import is_whole_file
from graphvet.claims.table import Claims
from graphvet.model.code import NOT_FETCHED, Code
from graphvet.model.elements import Basis, Node
from graphvet.model.facts import Definition
from graphvet.model.marks import mark_of
from graphvet.model.sketch import Sketch
from graphvet.model.vocabulary import SYMBOL_TYPES

_MUCH = 1 / 3  # of its tokens

Followed = tuple[Fate, Succession | None]  # with the commit that `Fate.before` lies in


class Following:
    def __init__(self, claims: Claims) -> None:
        self._claims, self._code, self._nodes = claims, claims.code, claims.graph.nodes
        self._bases = Bases(claims.code, claims.history)
        self._symbols = SymbolFollower(claims.symbol_judge)
        self._followed: dict[int, Followed] = {}
        self._changes: dict[int, CodeChange] = {}
        self.is_as_analysed = cache(self._bases.is_as_analysed)

    def prepare(self) -> None:
        """Parses in one go what following every node will need. Only an optimisation."""
        files = self._claims.files.by_path.values()
        paths = [file.now for file in files if any(self._nodes[index].type in SYMBOL_TYPES for index in file.nodes)]
        changed = [file.now for file in files if file.now in self._code.files and not self.is_as_analysed(file.now)]
        self._code.prepare(filter(None, paths + changed))
        self._claims.history.prepare(changed)

    def fate(self, index: int) -> Fate | None:
        """None if the node names no file."""
        return self._follow(index)[0] if self._claims.files.of_node[index] else None

    def change(self, index: int) -> CodeChange:
        if index not in self._changes:
            self._changes[index] = self._measure(index)
        return self._changes[index]

    def followed_from(self, index: int) -> EarlierCode | None:
        """The commit in which the node's code was looked up. None if today's code is all that was needed or known."""
        succession = self._follow(index)[1]
        return succession.earlier if succession else None

    def basis_at(self, spot: Spot) -> Basis | None:
        """What to store with prose that is written for today's code at this spot."""
        return _basis(self._code, spot)

    def is_ahead(self, path: str) -> bool:
        """Whether one of today's files may differ from what the graph's commit has."""
        base = next(self._bases.all(), None)
        return not self.is_as_analysed(path) if base is None else base.earlier.has_changed(path)

    def why_no_base(self) -> str:
        """Why no commit can show the code that the graph describes. Empty if one can."""
        if next(self._bases.all(), None):
            return ""
        if self._code.shallow:
            return "this shallow clone lacks the graph's commit, which `git fetch --unshallow` would bring"
        return self._code.git_problem or "git does not have the graph's commit"

    def predecessor(self, path: str, definition: Definition) -> Spot | None:
        """What one of today's definitions was at the graph's commit. None if it is new, or if there is no telling."""
        base = self.base_for(path)
        return next(iter(base.came_from(Spot.of(path, definition))), None) if base else None

    def base_for(self, path: str) -> Succession | None:
        """The graph's commit, or a later one if the analysis saw the file before it was committed."""
        seen = self._bases.of(path) if path in self._claims.files.by_path else ()
        return next(chain((succession for succession, _ in seen), self._bases.all()), None)

    def _follow(self, index: int) -> Followed:
        if index not in self._followed:
            node, file = self._nodes[index], self._claims.files.of_node[index]
            assert file
            if file.judgement.verdict == "unverified":
                self._followed[index] = Fate("unknown", reason=file.judgement.reason), None
            elif node.type in SYMBOL_TYPES:
                self._followed[index] = self._follow_symbol(index, node, file)
            else:
                self._followed[index] = self._follow_file(node, file)
        return self._followed[index]

    def _follow_symbol(self, index: int, node: Node, file: FileClaim) -> Followed:
        today = meant_definition(self._claims.symbol_judge, file.now, node) if file.now else None
        skipped_at = self._bases.at(mark_of(node).commit, file.path) if node.graphvet else []
        if file.now == file.path and not skipped_at and self.is_as_analysed(file.path):
            return self._symbols.from_today(node, file, Spot.of(file.path, today) if today else None), None
        for succession, path in chain(skipped_at, self._bases.of(file.path)):
            if file.now and succession.earlier.lacks_content(path):
                fate = self._symbols.from_today(node, file)
                return Fate("unknown", reason=NOT_FETCHED) if fate.outcome == "gone" else fate, succession
            then = meant_definition(succession.earlier.symbol_judge, path, node)
            if today and fits_exactly(node, today) and not fits_exactly(node, then):  # as after a `fix`
                origins = succession.came_from(Spot.of(file.now, today))
                if origins and (then is None or origins[0].definition != then):
                    return self._symbols.from_today(node, file, origins[0]), succession
            if then:
                fate = self._symbols.from_past(node, file, Spot.of(path, then), succession)
                return self._unless_joined(index, fate, succession), succession
        if not file.now:
            return Fate("gone", reason="its file is gone"), None
        fate = self._symbols.from_today(node, file)
        is_unparsed = self._code.family(file.now) is None and self._code.text(file.now) is not None
        return self._follow_file(node, file) if is_unparsed and fate.outcome != "gone" else (fate, None)

    def _unless_joined(self, index: int, fate: Fate, succession: Succession) -> Fate:
        """Where several copies have become one definition, the first of their nodes follows it."""
        if fate.outcome != "moved" or not (fate.now and fate.now.definition):
            return fate
        copies = succession.came_from(Spot.of(fate.now.path, fate.now.definition))
        judge, by_path = succession.earlier.symbol_judge, self._claims.files.by_path
        for copy in copies if len(copies) > 1 else ():
            for other in by_path[copy.path].nodes if copy != fate.before and copy.path in by_path else ():
                node = self._nodes[other]
                if (
                    other < index
                    and node.type in SYMBOL_TYPES
                    and meant_definition(judge, copy.path, node) == copy.definition
                ):
                    return Fate("gone", before=fate.before, reason="it was joined with a copy")
        return fate

    def _follow_file(self, node: Node, file: FileClaim) -> Followed:
        """A whole file or folder, or some lines of a file."""
        is_part = has_range(node.line_range) and not is_whole_file(node, file.path)
        lines = node.line_range if is_part else ()
        if file.now == file.path and (file.path not in self._code.files or self.is_as_analysed(file.path)):
            return Fate("same", Spot(file.path, None, lines), Spot(file.path, None, lines)), None
        succession, path = next(self._bases.of(file.path), (None, ""))
        before = Spot(path, None, lines) if succession else None
        now = Spot(file.now, None, lines) if file.now else None
        if succession and before and is_part:
            now = self._lines_now(before, file, succession)
            if now is None and file.now and is_mentioned(self._code.text(file.now) or node.name, node.name):
                now = Spot(file.now)
        if succession and not file.now and now is None:
            heirs, is_certain = succession.heirs(path)
            if is_certain and not is_part:
                now = Spot(heirs[0])
            elif heirs and is_whole_file(node, file.path):
                return Fate("ambiguous", before=before, candidates=tuple(map(Spot, heirs))), succession
        if now is None:
            return Fate(
                "gone", before=before, reason="its lines are gone" if file.now else "its file is gone"
            ), succession
        return Fate("same" if now.path == file.path else "moved", now, before), succession

    def _lines_now(self, before: Spot, file: FileClaim, succession: Succession) -> Spot | None:
        old, new = succession.earlier.code.text(before.path), self._code.text(file.now) if file.now else ""
        if old is None or new is None:
            return Spot(file.now, None, before.lines) if file.now else None
        lines = lines_now(old, new, before.lines) if file.now else ()
        return Spot(file.now, None, lines) if lines else None

    def _measure(self, index: int) -> CodeChange:
        fate, stored = self.fate(index), mark_of(self._nodes[index]).basis
        if fate is None:
            return UNKNOWN_CHANGE
        succession = self._follow(index)[1]
        basis = stored if stored and Sketch.parse(stored.sketch) else None
        if basis is None and self._is_the_same_code(index, fate, succession):
            return UNCHANGED
        if basis is None and fate.before:
            basis = _basis(succession.earlier.code if succession else self._code, fate.before)
        then = Sketch.parse(basis.sketch) if basis else None
        now = self._code.sketch(fate.now.path, fate.now.definition, fate.now.lines) if then and fate.now else None
        if then is None or now is None:
            return CodeChange("unknown", basis)
        if then.digest == now.digest:
            return UNCHANGED
        if then.parameters and now.parameters and then.parameters != now.parameters:
            return CodeChange("changed", basis, "it has other parameters")
        if (distance := then.sample.distance(now.sample)) >= _MUCH:
            return CodeChange("changed", basis, f"about {round(distance, 1):.0%} of its code is different")
        return CodeChange("edited", basis)

    def _is_the_same_code(self, index: int, fate: Fate, succession: Succession | None) -> bool:
        """What can be told without reading a file."""
        before, now = fate.before, fate.now
        if succession is None:
            path = self._claims.files.path_now(index)
            return fate.outcome != "gone" and bool(path) and (path not in self._code.files or self.is_as_analysed(path))
        if before is None or now is None:
            return False
        if before.definition is None or now.definition is None:
            return succession.is_untouched(before.path, now.path)
        if before.definition == now.definition and succession.is_untouched(before.path, now.path):
            return True
        is_plain = all(each.lead == each.start for each in (before.definition, now.definition))
        return is_plain and before.definition.digest == now.definition.digest != 0


def _basis(code: Code, spot: Spot) -> Basis | None:
    sketch = code.sketch(spot.path, spot.definition, spot.lines)
    lines = (spot.definition.start, spot.definition.end) if spot.definition else spot.lines
    return Basis(str(sketch), code.content_id(spot.path), lines) if sketch else None
