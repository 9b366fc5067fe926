"""What a node stands for, whatever its id."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from graphvet.model.elements import Node
from graphvet.model.ids import clean_path, file_of, split_id
from graphvet.model.vocabulary import SYMBOL_TYPES


class Identity(Struct, frozen=True, gc=False):
    kind: Literal["file", "symbol", "other"]
    path: str
    name: str = ""
    owner: str = ""  # the class, if the name or the id tells it


def identify(node: Node, moves: Mapping[str, str]) -> Identity:
    """`moves` maps a path as the graph writes it to the one by which the file is to be known."""
    written = file_of(node)
    path = moves.get(written, written)
    rest = clean_path(split_id(node.id)[1])
    if node.type in SYMBOL_TYPES:
        owner, name = _qualified(node.name)
        id_owner, id_name = _qualified(rest.removeprefix(f"{written}:"))
        if id_name.isidentifier() and not (name.isidentifier() and name.isascii()):
            name = id_name  # the name is a description or a translation
        return Identity("symbol", path, name, owner or (id_owner if id_name == name else ""))
    if written and (rest == written or (node.type in ("file", "config", "document") and ":" not in rest)):
        return Identity("file", path)
    return Identity("other", path, node.name.strip().lower())


def _qualified(written: str) -> tuple[str, str]:
    """`Cart::total(prices)` is `total` of `Cart`."""
    if written.isidentifier():
        return "", written
    *owners, name = re.split(r"::|[.:#]", written[:1] + re.split(r"[(\[]|<[^:]*$", written[1:300])[0])
    return owners[-1].strip("(*)") if owners else "", name.strip() or written
