"""What a judge knows about one file."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

_EXTENSIONS = {
    "Python": "py",
    "TypeScript": "ts mts cts",
    "TSX": "tsx",
    "JavaScript": "js jsx mjs cjs",
    "Vue": "vue",
    "Svelte": "svelte",
    "Go": "go",
    "Rust": "rs",
    "C": "c",
    "C++": "h cc cpp cxx hh hpp inl",
    "C#": "cs",
    "Java": "java",
    "Kotlin": "kt kts",
    "Swift": "swift",
    "PHP": "php",
    "Ruby": "rb",
    "Dart": "dart",
    "shell": "sh bash",
}
_LANGUAGES = {extension: name for name, listed in _EXTENSIONS.items() for extension in listed.split()}
SCRIPTS = ("TypeScript", "TSX", "JavaScript", "Vue", "Svelte")
OTHER = "other"
SLACK = 3  # lines that a range may be off at either end


class Definition(NamedTuple):
    name: str
    lead: int  # with its decorators and comments
    start: int
    end: int | None  # None if the judge cannot tell
    is_symbol: bool  # a function or a type, as opposed to a variable or a field

    def fits(self, start: int, end: int) -> bool | None:
        if not self.lead - SLACK <= start <= self.start + SLACK:
            return False
        if start == end:
            return True
        return None if self.end is None else abs(self.end - end) <= SLACK


class Import(NamedTuple):
    line: int
    module: str
    files: list[str]  # what it names for certain
    maybe: list[str]  # what it loads on the way, or may name
    is_plain: bool = True  # not a re-export, not only for types, not computed or mocked
    passes_on: bool = False


@dataclass
class Facts:
    words: set[str]  # outside comments
    comment_words: set[str]
    definitions: list[Definition] = field(default_factory=list)
    imports: list[Import] | None = None  # None if no judge reads this language's imports
    imported_names: set[str] = field(default_factory=set)
    exported_names: set[str] = field(default_factory=set)
    is_complete: bool = False  # a compiler's parser listed every definition

    def named(self, name: str) -> list[Definition]:
        return [each for each in self.definitions if each.name == name]


def language_of(path: str) -> str:
    return _LANGUAGES.get(path.rpartition(".")[2], OTHER)


def family_of(path: str) -> str:
    """Languages of one family import each other's files."""
    language = language_of(path)
    return "JavaScript" if language in SCRIPTS else "C" if language == "C++" else language


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def module_word(path: str) -> str:
    """The word by which an import would name a file."""
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    return folders[-1] if folders and stem in ("index", "__init__", "mod", "lib") else stem


def lead_of(lines: list[str], start: int) -> int:
    """The first of the comment and decorator lines directly above a line."""
    while start > 1 and lines[start - 2].lstrip().startswith(("#", "//", "/*", "*", "@", "[", "template")):
        start -= 1
    return start
