"""Which of a project's functions call which, according to go/types, the TypeScript checker and jedi.

A function is a named one that no other named function encloses. What its nested functions do counts as its own.
The judges only read the code: they never build, import or run it.
"""

import json
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from judges.facts import SCRIPTS, language_of

LANGUAGES = {"go": ("Go",), "typescript": SCRIPTS, "python": ("Python",)}
_HERE = Path(__file__).parent


class Function(NamedTuple):
    """Other functions are given by their place in the judge's list."""

    path: str
    owner: str
    name: str
    start: int
    end: int
    calls: list[int]  # static calls
    dispatches: list[int]  # what a call may reach through an interface, an override or a constructor
    passes: list[int]  # what it uses as a value, without calling it
    unknown: list[str]  # the names in its body that the judge could not resolve


def judge(language: str, root: Path, texts: dict[str, str], tracked: set[str], compiler: Path) -> list[Function]:
    texts = {path: text for path, text in texts.items() if language_of(path) in LANGUAGES[language]}
    if language == "python":
        from judges.calls.python import read_calls

        return [Function(**found) for found in read_calls(root, texts)]
    command = ["go", "run", "go_types.go"] if language == "go" else ["node", "checker.cjs", str(compiler)]
    request = json.dumps({"root": str(root), "tracked": sorted(tracked), "texts": texts}).encode()
    environment = os.environ | {"CGO_ENABLED": "0", "GOPROXY": "off"}
    output = subprocess.run(command, cwd=_HERE, env=environment, input=request, stdout=subprocess.PIPE, check=True)
    return [Function(**found) for found in json.loads(output.stdout)]
