"""Does the code still have what this node stood for?"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from graphvet.claims.judges.lines import has_range, judge_lines, the_definition
from graphvet.claims.verdict import Judgement, Quoter
from graphvet.compare.identity import Identity, identify
from graphvet.model.elements import Node
from graphvet.model.facts import Definition
from graphvet.model.finding import Evidence
from graphvet.model.ids import file_of
from graphvet.model.symbol_names import names_of
from graphvet.model.vocabulary import SYMBOL_TYPES
from graphvet.rules.history.files import Files
from graphvet.rules.history.update import Update
from graphvet.rules.history.verdicts import NO_LOSS, UNVERIFIED, End, Loss, LostNode, Verdict
from graphvet.rules.source.locations import Place
from graphvet.rules.source.relocate import relocated_id

_SIGNIFICANT_LINES = 10  # an analysis is free to leave out a shorter function


class NodeJudge:
    def __init__(self, update: Update, files: Files) -> None:
        self._update, self._files = update, files
        self._symbols = files.survey.symbol_judge
        self._quoter = Quoter(files.source)
        self._taken = set(update.new.node_index)

    def judge_all(self) -> Iterator[LostNode | Verdict]:
        removed, files = self._update.matching.removed, self._files
        symbols = (index for index in removed if self._update.old.nodes[index].type in SYMBOL_TYPES)
        files.source.prepare({files.old.path_now(index) for index in symbols} - {""})
        return map(self._judge, removed)

    def _judge(self, index: int) -> LostNode | Verdict:
        node, place = self._update.old.nodes[index], self._files.old.of_node[index]
        if place and not place.now and place.judgement.contradicted:
            return NO_LOSS
        identity = identify(node, self._files.moves)
        if place and not place.now and (identity.kind != "other" or not self._files.source.in_scope(place.path)):
            return UNVERIFIED  # ignored, or out of sight
        if place is None or not place.now or self._files.is_directory(place.now):
            loss = self._judge_by_neighbours(node)
            return LostNode(index, End(node), loss) if isinstance(loss, Loss) else loss
        today = _relocated(node, place)
        if not self._files.is_wanted(place.now) or today.id in self._taken:
            return NO_LOSS
        if identity.kind == "symbol":
            symbol = self._symbols.judge(place.now, names_of(node))
            owner = self._owner(node, place.now, symbol) if symbol.verified else None
            definition = the_definition(symbol.definitions, names_of(node), owner) if symbol.verified else None
            if owner and self._went_with_its_class(owner, place.now, symbol):
                return NO_LOSS
            loss = self._judge_symbol(identity, place.now, symbol, definition)
            today = self._at_its_lines(today, place.now, symbol, definition)
        elif identity.kind == "file" or node.type == "article":
            loss = self._judge_file(identity, place.now)
        else:
            loss = self._judge_unshown(place.now)
        if not isinstance(loss, Loss):
            return loss
        self._taken.add(today.id)
        return LostNode(index, End(today, place.now), loss)

    def _judge_file(self, identity: Identity, path: str) -> Verdict:
        if self._present[identity]:
            return NO_LOSS  # the file had two nodes
        if self._update.new.is_domain and not self._files.new.maps_files:
            return self._judge_unshown(path)
        if self._update.may_choose(path) and path in self._covered:
            return Loss("warning", "the file is still there, and has other nodes", Evidence(path))
        if self._update.is_regeneration and self._files.source.text(path) == "":
            return Loss("warning", "the file is still there, but empty", Evidence(path))
        return Loss("error", "the file is still there", Evidence(path))

    def _judge_symbol(self, identity: Identity, path: str, symbol: Judgement, certain: Definition | None) -> Verdict:
        if symbol.contradicted:
            return NO_LOSS
        namesakes = self._present[replace(identity, owner="")]
        bodies = [each for each in symbol.definitions if each.has_body]
        room = len({each.owner for each in bodies} if self._update.may_choose(path) else bodies)  # overloads may merge
        if namesakes and namesakes >= room:
            return NO_LOSS  # the symbol had two nodes
        if not symbol.verified:
            return self._judge_unshown(path)
        definition = certain or symbol.definitions[0]
        evidence = self._quoter.evidence(path, definition.start, definition.end)
        if not bodies and (self._update.may_choose(path) or self._files.has_changed(path)):
            return Loss("warning", "the code still declares it, with no body", evidence)
        if self._update.is_regeneration:
            return Loss("warning", "the code still defines it, but a full analysis may choose other symbols", evidence)
        if self._update.was_reworded(path) and definition.end - definition.start + 1 < _SIGNIFICANT_LINES:
            return Loss(
                "warning", "the code still defines it, but a new analysis may leave out so short a one", evidence
            )
        return Loss("error", "the code still defines it", evidence)

    def _judge_unshown(self, path: str) -> Verdict:
        """For what no parser shows, such as a table or an endpoint."""
        files = self._files
        if not files.has_changed(path) and (files.is_dated or not self._update.was_reworded(path)):
            return Loss("warning", "its file did not change" if files.is_dated else "its file is still there")
        return UNVERIFIED if path in self._covered else Loss("warning", "its file is still there, and has no node left")

    def _judge_by_neighbours(self, node: Node) -> Verdict:
        """A concept, a module or a flow has no file. It may go when all the code that it was joined to changes."""
        old, files = self._update.old, self._files
        edges = (old.edges[index] for index in old.edges_at.get(node.id, ()))
        ends = (old.node_index.get(end) for edge in edges for end in (edge.source, edge.target) if end != node.id)
        places = [place for index in ends if index is not None and (place := files.old.of_node[index])]
        if places and not any(self._still_speaks(place) for place in places):
            return UNVERIFIED
        return Loss(
            "warning", "the code that it is joined to is still there" if places else "no deleted code explains it"
        )

    def _still_speaks(self, place: Place) -> bool:
        """Whether the file is there, and no new analysis has had a reason to see it differently."""
        if not place.now:
            return not place.judgement.contradicted
        return self._files.is_wanted(place.now) and isinstance(self._judge_unshown(place.now), Loss)

    def _owner(self, node: Node, path: str, symbol: Judgement) -> str | None:
        """The class that the node's symbol belonged to, as the old range or else the old code tells."""
        past, names = self._files.past, names_of(node)
        symbols = self._symbols
        if past and self._files.has_changed(path):
            symbols, path = past.symbols, past.path_of(path)
            symbol = symbols.judge(path, names)
        at_range = judge_lines(symbols, path, symbol, node.line_range).definitions if has_range(node.line_range) else ()
        meant = next(iter(at_range), None) or (symbol.definitions and the_definition(symbol.definitions, names, None))
        return meant.owner if meant else None

    def _went_with_its_class(self, owner: str, path: str, symbol: Judgement) -> bool:
        """Another class's method of that name is not this one."""
        return self._files.has_changed(path) and all(each.owner not in (owner, "") for each in symbol.definitions)

    def _at_its_lines(self, node: Node, path: str, symbol: Judgement, definition: Definition | None) -> Node:
        if definition is None or not has_range(node.line_range):
            return node
        is_in_place = self._files.is_dated and not self._files.has_changed(path)
        if is_in_place and not judge_lines(self._symbols, path, symbol, node.line_range).contradicted:
            return node
        return replace(node, line_range=(definition.start, definition.end))

    @cached_property
    def _present(self) -> Counter[Identity]:
        """What the new graph has in the files that lost a node. A leftover under an older path is no stand-in."""
        files, new = self._files, self._update.new
        places = filter(None, map(files.old.of_node.__getitem__, self._update.matching.removed))
        paths = {path for place in places for path in (place.path, place.now)}
        indexes = (index for place in files.new.places.values() if place.path in paths for index in place.nodes)
        return Counter(replace(identify(new.nodes[index], files.moves), owner="") for index in indexes)

    @cached_property
    def _covered(self) -> set[str]:
        return {place.now for place in self._files.new.places.values()}


def _relocated(node: Node, place: Place) -> Node:
    if not place.moved_to:
        return node
    old, new = file_of(node), place.moved_to
    if old and place.path.endswith(f"/{old}"):  # a wiki's paths leave out their first folder
        new = new.removeprefix(place.path.removesuffix(old))
    names = {old: new, old.rpartition("/")[2]: new.rpartition("/")[2]}
    node_id = relocated_id(node, place.path, place.moved_to)
    return replace(node, id=node_id, name=names.get(node.name, node.name), file_path=node.file_path and new)
