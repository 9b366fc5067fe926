"""What the user asked for."""

from msgspec import Struct

from graphvet.rules.base import Rule


class Settings(Struct, kw_only=True):
    select: frozenset[str] = frozenset()  # rule and family names; empty selects all
    ignore: frozenset[str] = frozenset()
    strict: bool = False
    source: bool = True
    root: str | None = None
    rev: str | None = None
    against: str | None = None
    unsafe: bool = False
    fill_lines: bool = False

    def is_on(self, rule: Rule) -> bool:
        """A rule's own name outranks its family's, and at the same rank ignoring wins."""
        for name in (rule.name, rule.family):
            if name in self.ignore or name in self.select:
                return name not in self.ignore
        return not self.select
