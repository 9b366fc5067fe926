"""Times `sync` and `describe --plan` on a made-up Python project and on one ten times its size, in processor time.

    python benchmarks/sync_scale.py [FILES]

Each file has nine functions, which call functions of other files. In the large commit, a folder with a tenth of the
files is renamed, and one function in twenty each is renamed, moved, rewritten, deleted or new.
"""

import argparse
import shutil
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from json import dumps
from pathlib import Path
from random import Random

from judges.graph import Graph, Node
from sync_speed import GRAPHVET, Workbench

_GRAPH = ".ua/knowledge-graph.json"


@dataclass(eq=False)
class Function:
    module: str
    name: str
    seed: int  # of its body
    callee: "Function | None" = None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="?", type=int, default=500, help="of the smaller project")
    parser.add_argument("--short", action="store_true", help="stop after the first sync and its plan")
    options = parser.parse_args()
    small, large = (measure(files, is_short=options.short) for files in (options.files, 10 * options.files))
    for name, costs in small.items():
        grown = zip(costs, large[name], ("s", "MB"), strict=True)
        print(f"{name:<20}", *(f"{one:8.2f} to {ten:8.2f} {unit} ({ten / one:4.1f} times)" for one, ten, unit in grown))


def measure(files: int, *, is_short: bool) -> dict[str, list[float]]:
    chance = Random(0)
    functions = [Function(f"part{n // 9 % 10}.module{n // 9}", f"work_{n}", n) for n in range(9 * files)]
    for function in functions:
        function.callee = chance.choice(functions)
    with tempfile.TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        (bench.root / _GRAPH).parent.mkdir(parents=True)
        (bench.root / "main.py").write_text("import part0.module0\n")
        start = Graph([Node("file:main.py", "file", "main.py", "main.py")], [], "").to_json()
        start["layers"] = [{"id": "layer:all", "name": "All", "description": "All", "nodeIds": ["file:main.py"]}]
        (bench.root / _GRAPH).write_text(dumps(start, indent=2))
        bench.git("init", "-q")
        commit(bench, functions)
        bench.run("cold, --complete", GRAPHVET, "sync", "--complete")
        bench.run("describe all", GRAPHVET, "describe", "--plan")
        if is_short:
            return bench.medians
        # Summaries that graphvet derived are not measured against the code, as a model's are.
        (bench.root / _GRAPH).write_text((bench.root / _GRAPH).read_text("utf-8").replace('"derivedBy"', '"writtenBy"'))
        for function in functions[:3]:
            function.seed += len(functions)
            commit(bench, functions)
            bench.run("one function", GRAPHVET, "sync")
        shutil.rmtree(bench.root / "part9")
        commit(bench, reworked(functions, chance))
        bench.run("a large commit", GRAPHVET, "sync")
        bench.run("describe after it", GRAPHVET, "describe", "--plan")
        return bench.medians


def reworked(functions: list[Function], chance: Random) -> list[Function]:
    for function in functions:
        function.module = function.module.replace("part9", "moved")
    for function in functions[::20]:
        function.name += "_renamed"
    for function in functions[1::20]:
        function.module = chance.choice(functions).module
    for function in functions[2::20]:
        function.seed += 2 * len(functions)
    deleted = set(functions[3::20])
    for function in functions:
        function.callee = None if function.callee in deleted else function.callee
    new = [Function(each.module, f"new_{each.name}", each.seed + 3 * len(functions)) for each in functions[4::20]]
    return [each for each in functions if each not in deleted] + new


def commit(bench: Workbench, functions: list[Function]) -> None:
    imports, bodies = defaultdict(str), defaultdict(str)
    for each in functions:
        pick = Random(each.seed).randrange
        lines = [f"def {each.name}(order):", f'"""Does step {each.seed} of the work."""']
        lines += (f"order.field_{pick(500)} = order.rate_{pick(500)} * {pick(100)}" for _ in range(10))
        lines += [f"return {each.callee.name}(order)"] if each.callee else []
        bodies[each.module] += "\n\n" + "\n    ".join(lines) + "\n"
        if each.callee and each.callee.module != each.module:
            imports[each.module] += f"from {each.callee.module} import {each.callee.name}\n"
    for module, text in bodies.items():
        file = bench.root / f"{module.replace('.', '/')}.py"
        file.parent.mkdir(exist_ok=True)
        if not file.exists() or file.read_text("utf-8") != imports[module] + text:
            file.write_text(imports[module] + text)
    bench.commit(".")


if __name__ == "__main__":
    main()
