"""Telling a symbol that has moved from one that is gone and has left a namesake behind."""

import re

from msgspec import Struct

from graphvet.claims.symbols import Symbols
from graphvet.model.facts import Definition

_EXTENDS_A_TYPE = r"\s*(?:\w+ )?(?:impl|extension)[ <]"
_MAKES_A_SYMBOL = r"=>|->|\|.*\||\b(?:lambda|function|func|fun|fn|def|class|struct|enum|interface|type|record)\b"


class Origin(Struct, frozen=True, gc=False):
    """The definition that a node meant when the graph was made."""

    definition: Definition
    is_weak: bool


def is_gone(origin: Origin, symbols: Symbols, path: str) -> bool:
    """Whether none of the file's definitions of that name can be the one that the graph meant."""
    then = origin.definition
    owner_remains = bool(then.owner) and then.owner in symbols.definitions_in(path)

    def may_be_it(now: Definition) -> bool:
        if now.owner and now.owner != then.owner and owner_remains:
            return False
        is_abstract_now = bool(now.owner) and now.owner == then.owner and not is_plain(now, symbols, path)
        return origin.is_weak or is_abstract_now or not is_weak(now, symbols, path)

    namesakes, facts = symbols.definitions_in(path).get(then.name, ()), symbols.code.facts(path)
    if not namesakes or facts is None or facts.has_errors or any(map(may_be_it, namesakes)):
        return False
    return symbols.code.text(path) is not None


def is_plain(definition: Definition, symbols: Symbols, path: str) -> bool:
    """A local variable or a field, by the look of its one line."""
    if not definition.owner or definition.start != definition.end:
        return False
    line = _first_line(definition, symbols, path)
    return not re.search(rf"{_MAKES_A_SYMBOL}|{re.escape(definition.name)}\??\s*(?:<.*>)?\(", line)


def is_weak(definition: Definition, symbols: Symbols, path: str) -> bool:
    """What may be left of a function or class, or merely share its name."""
    if path.endswith((".rs", ".swift")) and re.match(_EXTENDS_A_TYPE, _first_line(definition, symbols, path)):
        return True
    return not definition.has_body or is_plain(definition, symbols, path)


def _first_line(definition: Definition, symbols: Symbols, path: str) -> str:
    return "".join(symbols.lines_of(path)[definition.start - 1 : definition.start])[:500]
