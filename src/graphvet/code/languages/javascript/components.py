"""Vue and Svelte components: their script blocks, parsed in place so that lines stay true."""

import re

from msgspec.structs import replace

from graphvet.code.languages.base import Language, Project, Resolver
from graphvet.code.languages.javascript import language as javascript
from graphvet.code.languages.javascript import tsx, typescript
from graphvet.model.facts import Definition, FileFacts, Import

# An unclosed comment or block runs to the end of the file, which keeps the search linear.
_BLOCK = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(script|style)((?:\s(?:"[^"]*+"|'[^']*+'|[^<>"'])*+)?)(?:(?<=/)>|>(.*?)(?:</\1\s*>|\Z))""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(rb"""\s(lang|src|type)=["']?([^"'\s]+)""")
_SNIPPET = re.compile(rb"\{#snippet\s+([\w$]+)|\{/snippet\}")
_LANGUAGES = {b"js": javascript, b"jsx": javascript, b"ts": typescript, b"typescript": typescript, b"tsx": tsx}


class Component(Language):
    name = "component"
    family = "javascript"

    def parse(self, source: bytes) -> FileFacts:
        script, linked, dialects = bytearray(), [], set()
        position, line = 0, 1
        for block in _BLOCK.finditer(source):
            attributes = dict(_ATTRIBUTE.findall(block[2] or b""))
            is_code = block[1] == b"script" and b"json" not in attributes.get(b"type", b"")
            start, end = block.span(3) if is_code and block[3] else (block.start(), block.start())
            script += b";" + b"\n" * source.count(b"\n", position, start) + source[start:end]
            line += source.count(b"\n", position, end)
            position = end
            if is_code:
                dialects.add(attributes.get(b"lang", b"js"))
            if b"src" in attributes:
                linked.append(Import(attributes[b"src"].decode(errors="replace"), line, ("*",), "reexport"))
        dialect = next((name for name in reversed(_LANGUAGES) if name in dialects), b"js")
        facts: FileFacts = _LANGUAGES[dialect].LANGUAGE.parse(bytes(script))
        whole = Definition("default", 1, len(source.splitlines()) or 1, 1)
        return replace(
            facts,
            definitions=(*facts.definitions, *_snippets(source), whole),
            imports=(*facts.imports, *linked),
            has_errors=facts.has_errors or not dialects <= _LANGUAGES.keys(),
        )

    def resolver(self, project: Project) -> Resolver:
        return javascript.LANGUAGE.resolver(project)


def _snippets(source: bytes) -> list[Definition]:
    """Svelte's functions that are written in the markup."""
    snippets, opened = [], []
    position, line = 0, 1
    for tag in _SNIPPET.finditer(source):
        line += source.count(b"\n", position, tag.start())
        position = tag.start()
        if tag[1]:
            opened.append((tag[1].decode(), line))
        elif opened:
            name, start = opened.pop()
            snippets.append(Definition(name, start, line, start))
    return snippets


LANGUAGE = Component()
