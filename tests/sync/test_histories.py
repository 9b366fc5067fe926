"""Random histories of edits, moves and renames."""

import os
import random
import shutil
from dataclasses import dataclass, field
from itertools import count

import pytest

import graphvet
from tests.harness import edge, graph, layer, node, step
from tests.sync.support import REMOVED, Shop, function

SEEDS = range(int(os.environ.get("GRAPHVET_HISTORIES", "8")))


@dataclass(eq=False)
class Function:
    name: str
    body: str  # never changes, and so tells which function this is
    path: str
    lines: int = 12
    calls: list = field(default_factory=list)

    @property
    def id(self):
        return f"function:{self.path}:{self.name}"


class Code:
    def __init__(self, seed):
        self.chance, self.numbers = random.Random(seed), count()
        self.files = {f"{folder}/{self.fresh('m')}.py": self.fresh("K") for folder in ("core", "core", "web", "web")}
        self.functions = []
        for _ in range(10):
            self.add()

    def fresh(self, prefix):
        return f"{prefix}{next(self.numbers)}"

    def any(self):
        return self.chance.choice(self.functions)

    def add(self):
        calls = self.chance.sample(self.functions, min(len(self.functions), 1))
        self.functions.append(
            Function(self.fresh("f"), self.fresh("b"), self.chance.choice([*self.files]), calls=calls)
        )

    def add_file(self):
        self.files[f"core/{self.fresh('m')}.py"] = self.fresh("K")

    def edit(self):
        self.any().lines += 1

    def call(self):
        caller, callee = self.chance.sample(self.functions, 2)
        caller.calls = [callee]

    def rename(self):
        self.any().name = self.fresh("f")

    def move(self):
        self.any().path = self.chance.choice([*self.files])

    def move_file(self):
        old, new = self.chance.choice([*self.files]), f"{self.chance.choice(['core', 'web'])}/{self.fresh('m')}.py"
        self.files[new] = self.files.pop(old)
        for each in self.functions:
            each.path = new if each.path == old else each.path

    def delete(self):
        self.functions.remove(gone := self.any())
        for each in self.functions:
            each.calls = [callee for callee in each.calls if callee is not gone]

    def shuffle(self):
        self.chance.shuffle(self.functions)

    def step(self):
        steps = (self.add, self.add_file, self.edit, self.call, self.rename, self.move, self.move_file, self.delete)
        for change in self.chance.choices((*steps, self.shuffle), k=2):
            change()

    def texts(self):
        return {path: self._text(path, constant) for path, constant in self.files.items()}

    def _text(self, path, constant):
        own = [each for each in self.functions if each.path == path]
        callees = [callee for each in own for callee in each.calls if callee.path != path]
        imports = sorted({f"from {callee.path[:-3].replace('/', '.')} import {callee.name}\n" for callee in callees})
        constants = [f"{constant}_{number} = 'what makes this file the one that it is'\n" for number in range(90)]
        bodies = (function(e.name, e.body, lines=e.lines, calls=[callee.name for callee in e.calls]) for e in own)
        return "".join((*imports, *constants, *bodies))

    def graph(self):
        """The analysis leaves out the last two functions."""
        files, shown = [f"file:{path}" for path in self.files], self.functions[:-2]
        return graph(
            nodes=[
                *map(node, files),
                *(node(each.id, summary=f"Prose of {each.body}.", lineRange=[1, 2]) for each in shown),
            ],
            edges=[edge(f"file:{each.path}", "contains", each.id) for each in shown],
            layers=[layer("all", files)],
            tour=[step(1, files)],
        )


def structure(shop):
    return {node_id: each.get("lineRange") for node_id, each in shop.nodes.items()}, shop.edges


@pytest.mark.parametrize("seed", SEEDS)
def test_many_syncs_give_what_one_gives_and_lose_no_prose(tmp_path, seed):
    code, shop = Code(seed), Shop(tmp_path / "stepwise")
    described, left_out = code.functions[:-2], code.functions[-2:]
    shop.start(dict.fromkeys(["app.py", "lib/cart.py", "lib/tax.py"], "") | code.texts(), code.graph())
    graphvet.sync(shop.root)
    first = shop.data_files()
    for _ in range(5):
        before = code.texts()
        code.step()
        shop.commit(dict.fromkeys(before) | code.texts())
        assert graphvet.sync(shop.root).approved
    assert not graphvet.sync(shop.root).changed

    at_once = Shop(shutil.copytree(shop.root, tmp_path / "at-once", ignore=shutil.ignore_patterns(".ua")))
    at_once.write({f".ua/{name}": content for name, content in first.items()}).sync()
    assert structure(shop) == structure(at_once)

    for each in (shop, at_once):
        symbols = {node_id: found["summary"] for node_id, found in each.nodes.items() if found["type"] == "function"}
        assert symbols.keys() == {known.id for known in code.functions if known not in left_out}
        for known in described:
            prose = f"Prose of {known.body}."
            assert symbols[known.id] == prose if known in code.functions else prose in str(each.load(REMOVED))
