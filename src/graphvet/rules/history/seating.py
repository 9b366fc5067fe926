"""Giving nodes back their places in the layers and the tour."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from graphvet.compare.groups import match_groups
from graphvet.compare.identity import identify
from graphvet.model.ids import file_of
from graphvet.model.patches import END, Put
from graphvet.rules.base import Context
from graphvet.rules.history.update import Update

GroupPart = Literal["layers", "tour"]


class Seat(Struct, gc=False):
    part: GroupPart
    was: int  # the index of the layer or step in the old graph
    now: int | None  # and in the new; None if it has to come back too
    node_id: str  # today's


class Seating:
    def __init__(self, context: Context) -> None:
        self._update = update = context.shared(Update)
        self._old, self._new = update.old, update.new

    @cached_property
    def layer_of(self) -> dict[str, int]:
        meant = self._update.meant
        return {meant(node_id): index for index, layer in enumerate(self._new.layers) for node_id in layer.node_ids}

    def layer_seat(self, old_id: str, node_id: str, *, is_needed: bool = False) -> Seat | None:
        """If a layer is needed, a part that had none, such as a table or an endpoint, takes that of its file."""
        was = self._old_layer_of.get(old_id)
        if was is None and is_needed and (node := self._old.node(old_id)):
            was = self._old_layer_of_file.get(file_of(node))
        if was is None or node_id in self.layer_of:
            return None
        return Seat("layers", was, self._layers.get(was), node_id)

    def tour_seats(self, ids: dict[str, str]) -> Iterator[Seat]:
        """`ids` maps old ids to today's. A step that is gone comes back only if no new step may be in its stead."""
        is_rewritten = len(self._steps) < len(self._new.tour)
        for was, step in enumerate(self._old.tour):
            now = self._steps.get(was)
            if now is not None or not is_rewritten:
                listed = set(() if now is None else map(self._update.meant, self._new.tour[now].node_ids))
                members = dict.fromkeys(ids[old_id] for old_id in step.node_ids if old_id in ids)
                yield from (Seat("tour", was, now, node_id) for node_id in members if node_id not in listed)

    def edits(self, seats: Iterable[Seat]) -> Iterator[Put]:
        new = self._new
        returning: dict[tuple[GroupPart, int], list[str]] = defaultdict(list)
        for seat in seats:
            if seat.now is None:
                returning[seat.part, seat.was].append(seat.node_id)
            else:
                yield Put((*new.path(seat.part, seat.now, "nodeIds"), END), seat.node_id)
        for (part, was), members in sorted(returning.items()):
            group = self._update.contents.of(part, was) | {"nodeIds": members}
            if part == "tour":
                group["order"] = self._free_order(was)
            yield Put((*new.homes.get(part, (part,)), END), group)

    @cached_property
    def _old_layer_of(self) -> dict[str, int]:
        """Of several layers, the first."""
        layers = reversed(list(enumerate(self._old.layers)))
        return {node_id: index for index, layer in layers for node_id in layer.node_ids}

    @cached_property
    def _old_layer_of_file(self) -> dict[str, int]:
        nodes = filter(None, map(self._old.node, self._old_layer_of))
        identities = ((node.id, identify(node, {})) for node in nodes)
        return {each.path: self._old_layer_of[node_id] for node_id, each in identities if each.kind == "file"}

    @cached_property
    def _layers(self) -> dict[int, int]:
        """A layer that has no match lives on in the one that took most of its members."""
        matching = self._update.matching
        pairs = match_groups(self._old.layers, self._new.layers, matching)
        for was, layer in enumerate(self._old.layers):
            if was not in pairs:
                members = map(matching.new_id, layer.node_ids)
                heirs = Counter(self.layer_of[each] for each in members if each in self.layer_of)
                pairs.update((was, heir) for heir, _ in heirs.most_common(1))
        return pairs

    @cached_property
    def _steps(self) -> dict[int, int]:
        return match_groups(self._old.tour, self._new.tour, self._update.matching)

    def _free_order(self, was: int) -> int | float:
        """If the other steps were numbered anew, it goes just after the one that it followed."""
        old, new = self._old.tour, self._new.tour
        if all(old[before].order == new[after].order for before, after in self._steps.items()):
            return old[was].order
        earlier = (new[after].order for before, after in self._steps.items() if old[before].order < old[was].order)
        return max(earlier, default=0) + 0.5
