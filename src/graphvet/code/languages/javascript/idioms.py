"""What JavaScript does that a parse does not show."""

import re

from graphvet.model.idioms import Idioms

_ANONYMOUS_EXPORT = (
    r"(?:export\s+default|module\.exports\s*=)\s*(?:async\b\s*)?(?:(?:function|class)\b\s*(?:[*({<]|extends\b)|[({\[]|"
    r"(?!function\b|class\b|async\b)[\w.]+\s*[(<])"
)


class JavaScriptIdioms(Idioms):
    embedded_keywords = ()
    exports_by_value = True

    def has_unnamed_symbol(self, path: str, text: str) -> bool:
        return path.endswith((".vue", ".svelte")) or re.search(_ANONYMOUS_EXPORT, text) is not None


IDIOMS = JavaScriptIdioms()
