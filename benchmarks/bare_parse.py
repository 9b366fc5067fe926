"""The baseline of source_speed.py: reads and parses the files listed on standard input, and prints the seconds."""

import sys
import time
from functools import cache
from importlib import import_module

from judges.facts import language_of

# The others are tree_sitter_NAME.language(). Vue and Svelte have no grammar here.
_GRAMMARS = {
    "TypeScript": ("typescript", "language_typescript"),
    "TSX": ("typescript", "language_tsx"),
    "PHP": ("php", "language_php"),
    "C++": ("cpp", "language"),
    "C#": ("c_sharp", "language"),
    "shell": ("bash", "language"),
}


def has_grammar(path: str) -> bool:
    return language_of(path) not in ("Vue", "Svelte", "other")


@cache
def parser_for(language: str):
    from tree_sitter import Language, Parser

    package, function = _GRAMMARS.get(language, (language.lower(), "language"))
    return Parser(Language(getattr(import_module(f"tree_sitter_{package}"), function)()))


def main() -> None:
    jobs = [(path, parser_for(language_of(path))) for path in sys.stdin.read().split("\0")]
    start = time.perf_counter()
    for path, parser in jobs:
        with open(path, "rb") as file:
            parser.parse(file.read())
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
