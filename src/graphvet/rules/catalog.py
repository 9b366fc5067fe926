"""Every rule, by family. A family is imported only when it is needed."""

from collections.abc import Iterable, Iterator
from importlib import import_module

from graphvet.model.errors import GraphvetError
from graphvet.model.text import did_you_mean, shown
from graphvet.rules.base import Family, Rule

# `fix` mends in this order. What was lost is restored with its prose before the source rules add bare edges.
STRUCTURAL_FAMILIES: tuple[Family, ...] = ("schema", "integrity", "quality")
FAMILIES: tuple[Family, ...] = (*STRUCTURAL_FAMILIES, "history", "source", "llm")


def rules_of(*families: Family) -> Iterator[Rule]:
    for family in families:
        yield from import_module(f"graphvet.rules.{family}").RULES


def all_rules() -> list[Rule]:
    return list(rules_of(*FAMILIES))


def rule_named(name: str) -> Rule:
    usual_first = rules_of(*STRUCTURAL_FAMILIES, "source", "llm", "history")  # a plain check must not import history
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
