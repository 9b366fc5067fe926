"""Python, by CPython's `ast`."""

import ast
import io
import posixpath
import sys
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Iterator

from judges.facts import Definition, Facts, Import, lead_of, words_in


def read_python(texts: dict[str, str]) -> dict[str, Facts]:
    modules = _Modules(texts)
    return {path: facts for path, text in texts.items() if (facts := _read(path, text, modules))}


class _Modules:
    """Any folder that is no package may be on sys.path, and so may a script's own."""

    def __init__(self, paths: dict[str, str]) -> None:
        self._paths = paths
        self._by_name: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for path in paths:
            parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
            for at in range(len(parts)):
                self._by_name[".".join(parts[at:])].append(("/".join(parts[:at]), path))

    def find(self, importer: str, level: int, name: str) -> tuple[list[str], list[str]]:
        """The file that a module is for certain, and those that it may be."""
        folder = posixpath.dirname(importer)
        if level:
            base = posixpath.normpath(posixpath.join(folder, *[".."] * (level - 1), *name.split(".")))
            options = (posixpath.normpath(f"{base}/__init__.py"), f"{base}.py")
            return [path for path in options if path in self._paths][:1], []
        options = [(root, path) for root, path in self._by_name.get(name, ()) if path != importer]
        likely = [each for each in options if posixpath.join(each[0], "__init__.py") not in self._paths or not each[0]]
        above = [each for each in likely if not each[0] or f"{folder}/".startswith(f"{each[0]}/")]
        best = above or likely
        is_certain = len(best) == 1 and name.partition(".")[0] not in sys.stdlib_module_names
        return ([best[0][1]], []) if is_certain else ([], [path for _, path in options])


def _read(path: str, text: str, modules: _Modules) -> Facts | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
        tokens = list(tokenize.generate_tokens(io.StringIO(text).readline))
    except (SyntaxError, ValueError, RecursionError, tokenize.TokenError):
        return None
    code = words_in(" ".join(token.string for token in tokens if token.type != tokenize.COMMENT))
    facts = Facts(code, words_in(text) - code, imports=[], is_complete=True)
    lines, for_types = text.split("\n"), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            lead = lead_of(lines, min(each.lineno for each in (node, *node.decorator_list)))
            facts.definitions.append(Definition(node.name, lead, node.lineno, node.end_lineno, True))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for name in _assigned(node):
                facts.definitions.append(Definition(name, node.lineno, node.lineno, node.end_lineno, False))
                if name == "__all__" and node.value:
                    facts.exported_names |= words_in(ast.unparse(node.value))
        elif isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
            for_types |= set(ast.walk(node))
        elif isinstance(node, ast.Import | ast.ImportFrom):
            facts.imported_names |= {alias.asname or alias.name for alias in node.names}
            facts.imports += _imports(path, node, modules, node not in for_types)
    if path.endswith("__init__.py"):
        facts.exported_names |= facts.imported_names
    return facts


def _assigned(node: ast.Assign | ast.AnnAssign) -> Iterator[str]:
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        for part in ast.walk(target):
            if isinstance(part, ast.Name | ast.Attribute) and isinstance(part.ctx, ast.Store):
                yield part.id if isinstance(part, ast.Name) else part.attr


def _imports(path: str, node: ast.Import | ast.ImportFrom, modules: _Modules, runs: bool) -> Iterator[Import]:
    level, in_package = getattr(node, "level", 0), path.endswith("__init__.py")
    for alias in node.names:
        name = ".".join(filter(None, (getattr(node, "module", None), alias.name)))
        files, maybe = modules.find(path, level, name)
        if not files and not maybe and isinstance(node, ast.ImportFrom):
            name = node.module or ""
            files, maybe = modules.find(path, level, name)
        parts = name.split(".")
        for count in range(len(parts)):
            certain, possible = modules.find(path, level, ".".join(parts[:count]))
            maybe = maybe + certain + possible
        yield Import(node.lineno, name, files, maybe, runs and not in_package, in_package or alias.name == "*")
