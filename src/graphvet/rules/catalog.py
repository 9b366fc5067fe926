"""Every rule, by family. A family is imported only when it is needed."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import chain
from typing import get_args

from graphvet.model.errors import GraphvetError
from graphvet.model.text import did_you_mean, shown
from graphvet.rules.base import Family, Need, Rule

# The least that each family's rules need, so that a family that cannot run is not imported.
# `fix` mends in this order: what was lost is restored with its prose before the source rules add bare edges.
FAMILIES: dict[Family, Need] = {
    "schema": "graph",
    "integrity": "graph",
    "quality": "graph",
    "history": "other graph",
    "source": "code",
    "llm": "model",
}


def rules_that_need(*available: Need) -> Iterator[Rule]:
    for family, need in FAMILIES.items():
        if need in available:
            rules = import_module(f"graphvet.rules.{family}").RULES
            yield from (rule for rule in rules if rule.needs in available)


def all_rules() -> list[Rule]:
    return list(rules_that_need(*get_args(Need)))


@cache
def rule_named(name: str) -> Rule:
    # The usual ones are searched first, so that a plain check does not import the history rules.
    usual_first = chain(rules_that_need("graph", "code", "model"), rules_that_need("previous", "other graph"))
    if found := next((rule for rule in usual_first if rule.name == name), None):
        return found
    known = [*(rule.name for rule in all_rules()), *FAMILIES]
    raise GraphvetError(f"there is no rule {shown(name)}{did_you_mean(name, known) or '; `graphvet rule` lists them'}")


def selectors(words: Iterable[str]) -> frozenset[str]:
    """Rule and family names as people type them, checked. A word may be several, with commas between."""
    names = {part.strip().lower().replace("_", "-") for word in words for part in word.split(",")} - {""}
    if "all" in names:
        names = names - {"all"} | set(FAMILIES)
    for name in sorted(names.difference(FAMILIES)):
        rule_named(name)
    return frozenset(names)
