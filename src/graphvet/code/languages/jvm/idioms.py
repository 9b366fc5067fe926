"""What Java does that a parse does not show."""

import re

from graphvet.model.idioms import GENERATED, Idioms

_LOMBOK = r"\blombok\.|@(?:Data|Getter|Setter|Builder)\b"


class JvmIdioms(Idioms):
    # What a loop, a string, a collection, `try` or one of Kotlin's operators calls without naming it.
    implicit_callee = Idioms.implicit_callee + (
        r"|toString|equals|hashCode|compareTo|iterator|hasNext|next|close|component\d|[gs]et(?:Value)?|contains|inc|dec"
        r"|(?:plus|minus|times|div|rem)(?:Assign)?|unary(?:Plus|Minus)|not|rangeTo"
    )
    computed_call = r"\.get(?:Declared)?Methods?\("

    def has_local_functions(self, path: str) -> bool:
        return path.endswith(".java")

    def implied_symbol(self, path: str, text: str, name: str) -> str:
        """Lombok generates accessors, builders and the methods of `Object`."""
        if not path.endswith(".java") or not re.search(_LOMBOK, text):
            return ""
        if accessor := re.fullmatch(r"(?:get|set|is|with)([A-Z])(\w*)", name):
            return GENERATED if re.search(rf"\b{accessor[1].lower()}{accessor[2]}\b", text) else ""
        return GENERATED if name in ("builder", "toString", "equals", "hashCode") or name.endswith("Builder") else ""


IDIOMS = JvmIdioms()
