"""Python's calls, by jedi's "go to definition"."""

import ast
import sysconfig
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jedi

Place = tuple[str, int]  # the path and line of a `def` or a `class`
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

jedi.settings.auto_import_modules = []  # jedi would import these modules instead of reading them
jedi.settings.dynamic_params = False  # a parameter's type is not guessed from the callers


def read_calls(root: Path, texts: dict[str, str]) -> list[dict[str, Any]]:
    project = _Project(root, texts)
    return [project.describe(*function) for function in project.functions]


class _Project:
    def __init__(self, root: Path, texts: dict[str, str]) -> None:
        self._root, self._texts = root, texts
        self._script: jedi.Script | None = None
        trees = dict(_parsed(texts))
        self.functions = [(path, *found) for path, tree in trees.items() for found in _outermost(tree, None)]
        self._index = {(path, node.lineno): index for index, (path, _, node) in enumerate(self.functions)}
        self._methods = {
            ((path, owner.lineno), node.name): index
            for index, (path, owner, node) in enumerate(self.functions)
            if owner
        }
        nodes = [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]
        # Asking jedi is slow, so it is asked only about the names that can mean one of the project's definitions.
        self._names = {node.name for _, node in nodes if isinstance(node, (*_FUNCTIONS, ast.ClassDef))}
        self._names |= {node.asname for _, node in nodes if isinstance(node, ast.alias) and node.name in self._names}
        # With unsafe extensions off, jedi imports compiled modules only from this interpreter's own search path.
        search_path = [root, root / "src", sysconfig.get_path("stdlib")]
        self._jedi = jedi.Project(root, sys_path=list(map(str, search_path)), load_unsafe_extensions=False)
        self._subclasses: dict[Place, list[Place]] = defaultdict(list)
        for path, node in nodes:
            for base in node.bases if isinstance(node, ast.ClassDef) else ():
                for place in self._definitions(path, base.value if isinstance(base, ast.Subscript) else base) or ():
                    self._subclasses[place].append((path, node.lineno))

    def describe(self, path: str, owner: ast.ClassDef | None, function: ast.FunctionDef) -> dict[str, Any]:
        calls, dispatches, passes, unknown = [], [], [], []
        nodes = list(ast.walk(function))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        for node in nodes:
            places = self._definitions(path, node)
            if places is None:
                unknown.append(_name_of(node))
                continue
            targets = {self._index[place] for place in places if place in self._index}
            if node not in called:
                passes += targets
                continue
            (calls if len(places) == 1 else dispatches).extend(targets)
            dispatches += (self._methods[place, "__init__"] for place in places if (place, "__init__") in self._methods)
            if isinstance(node, ast.Attribute) and not ast.unparse(node.value).startswith("super("):
                dispatches += (override for target in targets for override in self._overrides(target))
        heading = {"path": path, "owner": owner.name if owner else "", "name": function.name}
        lines = {"start": function.lineno, "end": function.end_lineno}
        return heading | lines | {"calls": calls, "dispatches": dispatches, "passes": passes, "unknown": unknown}

    def _overrides(self, method: int) -> Iterator[int]:
        path, owner, node = self.functions[method]
        classes = [(path, owner.lineno)] if owner else []
        for place in classes:  # the list grows as subclasses are found
            classes += (each for each in self._subclasses[place] if each not in classes)
        return (self._methods[place, node.name] for place in classes[1:] if (place, node.name) in self._methods)

    def _definitions(self, path: str, node: ast.AST) -> set[Place] | None:
        """Where a name is defined. None if jedi cannot tell."""
        if _name_of(node) not in self._names:
            return set()
        if self._script is None or self._script.path != self._root / path:
            environment = jedi.InterpreterEnvironment()
            self._script = jedi.Script(
                self._texts[path], path=self._root / path, project=self._jedi, environment=environment
            )
        line = self._texts[path].split("\n")[node.end_lineno - 1]
        column = len(line.encode()[: node.end_col_offset].decode()) - 1  # ast counts bytes, and jedi characters
        try:
            found = self._script.goto(node.end_lineno, column, follow_imports=True)
        except Exception:  # jedi fails on some valid code
            return None
        return {(str(each.module_path).removeprefix(f"{self._root}/"), each.line) for each in found} or None


def _parsed(texts: dict[str, str]) -> Iterator[tuple[str, ast.Module]]:
    for path, text in texts.items():
        try:
            yield path, ast.parse(text)
        except (SyntaxError, ValueError):
            continue


def _outermost(parent: ast.AST, owner: ast.ClassDef | None) -> Iterator[tuple[ast.ClassDef | None, ast.FunctionDef]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, _FUNCTIONS):
            yield owner, node
        else:
            yield from _outermost(node, node if isinstance(node, ast.ClassDef) else owner)


def _name_of(node: ast.AST) -> str:
    if not isinstance(node, (ast.Name, ast.Attribute)) or not isinstance(node.ctx, ast.Load):
        return ""
    return node.id if isinstance(node, ast.Name) else node.attr
