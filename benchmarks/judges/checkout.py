"""One repository: its files and history by git, and each file's facts by the judge of its language."""

import subprocess
import tempfile
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from judges.ctags import read_tagged
from judges.facts import OTHER, Facts, family_of
from judges.graph import DATA_DIRECTORIES, find_graph
from judges.includes import MANIFESTS, Includes
from judges.python import read_python
from judges.typescript import read_scripts

_LARGEST = 1 << 20  # bytes; larger files are generated, and no judge reads them
_EXCLUDED = (
    "node_modules/ vendor/ venv/ .venv/ __pycache__/ dist/ build/ out/ coverage/ .next/ .cache/ .turbo/ target/ obj/ "
    ".idea/ .vscode/ package-lock.json yarn.lock pnpm-lock.yaml LICENSE .gitignore .editorconfig .prettierrc "
    ".eslintrc* *.generated.* *.lock *.png *.jpg *.jpeg *.gif *.svg *.ico *.woff *.woff2 *.ttf *.eot *.mp3 *.mp4 "
    "*.pdf *.zip *.tar *.gz *.min.js *.min.css *.map *.log"
)


class Checkout:
    def __init__(self, root: Path, compiler: Path, ctags: str) -> None:
        self.root, self._compiler, self._ctags = root, compiler, ctags
        entries = [entry.split("\t", 1) for entry in self.git("ls-tree", "-rtz", "HEAD")]
        self.paths = {path for _, path in entries}  # with folders and links
        self.files = {path for mode, path in entries if mode.startswith("100")}
        self.submodules = tuple(f"{path}/" for mode, path in entries if mode.startswith("160"))

    def git(self, *arguments: str, may_fail: bool = False) -> list[str]:
        """The output's NUL-separated items."""
        result = subprocess.run(["git", "-C", self.root, *arguments], capture_output=True, check=not may_fail)
        return list(filter(None, result.stdout.decode(errors="replace").split("\0")))

    def text(self, path: str) -> str | None:
        file = self.root / path
        if path not in self.files or not file.is_file() or file.stat().st_size > _LARGEST:
            return None
        return file.read_bytes().decode("utf-8-sig", errors="replace")

    @cached_property
    def in_scope(self) -> set[str]:
        """Git applies the analyser's exclusions, which are written in its own pattern language."""
        graph = find_graph(self.root)
        lists = [folder / ".understandignore" for folder in (graph.parent if graph else self.root, self.root)]
        own = [file.read_text("utf-8-sig", errors="replace") for file in lists if file.is_file()]
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as patterns:
            print(*_EXCLUDED.split(), *own, sep="\n", file=patterns, flush=True)
            excluded = self.git("-c", "core.ignoreCase=true", "ls-files", "-ciz", "-X", patterns.name)
        return {path for path in self.files.difference(excluded) if path.partition("/")[0] not in DATA_DIRECTORIES}

    @cached_property
    def facts(self) -> dict[str, Facts]:
        """For the code files in scope that their judge can parse."""
        by_family: dict[str, dict[str, str]] = defaultdict(dict)
        for path in sorted(self.in_scope):
            if family_of(path) != OTHER and (text := self.text(path)) is not None:
                by_family[family_of(path)][path] = text
        found = read_python(by_family.pop("Python", {}))
        found |= read_scripts(self.root, self.files, by_family.pop("JavaScript", {}), self._compiler)
        texts = {path: text for family in by_family.values() for path, text in family.items()}
        manifests = {path: self.text(path) or "" for path in sorted(self.files) if path.endswith(MANIFESTS)}
        includes = Includes(self.files, texts, manifests)
        for path, facts in read_tagged(self.root, texts, self._ctags).items():
            facts.imports = includes.of(path)
            found[path] = facts
        return dict(sorted(found.items()))

    def reached(self, path: str, *, through_any: bool) -> set[str]:
        """What a file may import: directly or through re-exports, or else through any chain of imports."""
        seen: set[str] = set()
        pending = [path]
        while pending:
            file = pending.pop()
            facts = self.facts.get(file)
            for each in (facts.imports or []) if facts else []:
                if through_any or each.passes_on or file == path:
                    new = {*each.files, *each.maybe} - seen
                    seen |= new
                    pending += new
        return seen
