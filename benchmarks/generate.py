"""Writes a seeded, realistic graph of any size: clean, or with one kind of fault.

    python benchmarks/generate.py 100000 graph.json --variant dangling

Elements are written as they are made; only the paths and names stay in memory.
"""

import argparse
import json
import math
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple, TextIO

VARIANTS = {
    "clean": "no finding",
    "dialect": "every edge has `relation` for `type`",
    "dangling": "10% of the edges dangle; half of those can be relinked",
    "broken-references": "10% of the ids in edges, layers and the tour are broken; half of those can be relinked",
    "dangling-ids": "one more edge for each node, each to a different missing id",
    "duplicate-id": "as many nodes again, all with one id",
    "hub": "clean, and one node has an edge to every other",
    "one-line": "`dangling`, with no line breaks",
}
FEWEST_NODES = 200  # enough for three layers


def words(text: str) -> list[str]:
    return text.split()


AREAS = words("api core data ui jobs auth sync util")
NOUNS = words("""
    order cart user token price stock quote route page form menu file job task queue event alert audit batch cache
    claim draft email entry feed grant group image index label lease limit link lock log note offer plan post rate
    role rule slot tag team term tier trip
""")
VERBS = words("load save find send sort read list pick scan sign emit drop sync test mark pack rank lock open copy")
ADJECTIVES = words("new stale paid local remote shared pending signed public hidden active queued nested recent")
LINKS = words("for from with after before beside under without against into")
SUMMARY_SLOTS = (VERBS, ADJECTIVES, NOUNS, LINKS, ADJECTIVES, NOUNS)
SUMMARY_COUNT = math.prod(map(len, SUMMARY_SLOTS))
SUMMARY_STRIDE = 32_452_843  # a prime, so no two nodes land on the same sentence
FUNCTION_NAMES = [verb + noun.title() for verb in VERBS for noun in NOUNS]
CLASS_NAMES = [noun.title() + role for noun in NOUNS for role in ("Store", "View", "Pool")]
FILES_PER_DIRECTORY = 12  # a README, the code, and a test of the last file of code

Element = dict[str, Any]


class File(NamedTuple):
    type: str
    path: str
    area: str
    symbols: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.type}:{self.path}"

    def symbol_id(self, name: str) -> str:
        return f"{symbol_type(name)}:{self.path}:{name}"


def symbol_type(name: str) -> str:
    return "class" if name[0].isupper() else "function"


def plan_files(node_count: int, random: Random) -> list[File]:
    """Files that make exactly that many nodes, with their symbols."""
    files: list[File] = []
    stems: list[str] = []
    while node_count:
        number, position = divmod(len(files), FILES_PER_DIRECTORY)
        area = AREAS[number % len(AREAS)]
        serial, noun = divmod(number // len(AREAS), len(NOUNS))
        directory = f"src/{area}/{NOUNS[noun]}{serial or ''}"
        if position == 0:
            stems = random.sample(NOUNS, FILES_PER_DIRECTORY)
            files.append(File("document", f"{directory}/README.md", area))
        elif position == FILES_PER_DIRECTORY - 1:
            files.append(File("file", f"{directory}/{stems[position - 1]}.test.ts", area))
        else:
            names = random.sample(CLASS_NAMES, random.randint(0, 1))
            names += random.sample(FUNCTION_NAMES, random.randint(1, 7))
            files.append(File("file", f"{directory}/{stems[position]}.ts", area, tuple(names[: node_count - 1])))
        node_count -= 1 + len(files[-1].symbols)
    return files


def summaries(random: Random) -> Iterator[str]:
    position = random.randrange(SUMMARY_COUNT)
    while True:
        rest = position = (position + SUMMARY_STRIDE) % SUMMARY_COUNT
        chosen = []
        for slot in SUMMARY_SLOTS:
            rest, index = divmod(rest, len(slot))
            chosen.append(slot[index])
        yield "Helps to {} each {} {} {} the {} {}.".format(*chosen)


def make_nodes(files: list[File], random: Random) -> Iterator[Element]:
    sentences = summaries(random)

    def node(file: File, node_id: str, node_type: str, name: str, **lines: list[int]) -> Element:
        return {
            "id": node_id,
            "type": node_type,
            "name": name,
            "filePath": file.path,
            **lines,
            "summary": next(sentences),
            "tags": [file.area, *random.sample(NOUNS, random.randint(1, 2))],
            "complexity": random.choice(("simple", "simple", "moderate", "complex")),
        }

    for file in files:
        yield node(file, file.id, file.type, file.path.rpartition("/")[2])
        end = random.randint(2, 20)
        for name in file.symbols:
            start, end = end + 2, end + random.randint(12, 60)
            yield node(file, file.symbol_id(name), symbol_type(name), name, lineRange=[start, end])


def edge(source: str, target: str, edge_type: str, weight: float) -> Element:
    return {"source": source, "target": target, "type": edge_type, "direction": "forward", "weight": weight}


def make_edges(files: list[File], random: Random) -> Iterator[Element]:
    code = [file for file in files if file.symbols]
    for index, file in enumerate(files):
        if file.type == "document":
            yield edge(file.id, files[index + 1 if index + 1 < len(files) else 1].id, "documents", 0.5)
        elif file.path.endswith(".test.ts"):
            yield edge(file.id, files[index - 1].id, "imports", 0.7)
            yield edge(files[index - 1].id, file.id, "tested_by", 0.5)
        else:
            # Squaring favours the first files, which become the utilities that much of the code imports.
            picked = dict.fromkeys(code[int(random.random() ** 2 * len(code))] for _ in range(random.randint(1, 5)))
            yield from code_edges(file, [other for other in picked if other is not file], random)


def code_edges(file: File, imported: list[File], random: Random) -> Iterator[Element]:
    for other in imported:
        yield edge(file.id, other.id, "imports", 0.7)
    for name in file.symbols:
        symbol = file.symbol_id(name)
        yield edge(file.id, symbol, "contains", 1)
        if random.random() < 0.4:
            yield edge(file.id, symbol, "exports", 0.8)
        if imported and random.random() < 0.8:
            other = random.choice(imported)
            yield edge(symbol, other.symbol_id(other.symbols[-1]), "calls", 0.8)


def make_layers(files: list[File]) -> Iterator[Element]:
    for area in AREAS:
        if members := [file.id for file in files if file.area == area]:
            description = f"Everything under src/{area}."
            yield {"id": f"layer:{area}", "name": area.title(), "description": description, "nodeIds": members}


def make_tour(files: list[File], random: Random) -> Iterator[Element]:
    for order, noun in enumerate(random.sample(NOUNS, 8), 1):
        yield {
            "order": order,
            "title": f"The life of one {noun}",
            "description": f"Follow each {noun} from where it is made to where it is stored.",
            "nodeIds": [file.id for file in random.sample(files, 3)],
        }


def node_ids(files: list[File]) -> Iterator[str]:
    for file in files:
        yield file.id
        yield from map(file.symbol_id, file.symbols)


def broken(node_id: str, random: Random) -> str:
    """An id that names no node: half the time a misspelling of this one, else something that is not there."""
    prefix, _, rest = node_id.partition(":")
    if random.random() < 0.5:
        wrong_prefix = "func" if prefix == "function" else "module"
        return random.choice((f"{wrong_prefix}:{rest}", f"{prefix}:./{rest}", f"{prefix}:{node_id}", rest))
    return f"{node_id}Legacy" if ":" in rest else node_id.replace(".", "-legacy.", 1)


def with_broken_ids(elements: Iterable[Element], fields: tuple[str, ...], random: Random) -> Iterator[Element]:
    def maybe(value: Any) -> Any:
        if isinstance(value, list):
            return [maybe(item) for item in value]
        return broken(value, random) if random.random() < 0.1 else value

    for element in elements:
        yield element | {field: maybe(element[field]) for field in fields}


def make_parts(node_count: int, variant: str, seed: int) -> dict[str, Iterable[Element]]:
    # Each part draws from its own generator, so a variant differs from the clean graph by its faults alone.
    files = plan_files(node_count, Random(f"{seed} files"))
    nodes: Iterable[Element] = make_nodes(files, Random(f"{seed} nodes"))
    edges: Iterable[Element] = make_edges(files, Random(f"{seed} edges"))
    layers, tour = make_layers(files), make_tour(files, Random(f"{seed} tour"))
    faults = Random(f"{seed} faults")
    hub = files[1].id
    match variant:
        case "dialect":
            edges = ({"relation" if key == "type" else key: value for key, value in item.items()} for item in edges)
        case "dangling" | "one-line":
            edges = with_broken_ids(edges, ("target",), faults)
        case "broken-references":
            edges = with_broken_ids(edges, ("source", "target"), faults)
            layers, tour = (with_broken_ids(part, ("nodeIds",), faults) for part in (layers, tour))
        case "dangling-ids":
            edges = chain(edges, (edge(hub, broken(other, faults), "related", 0.5) for other in node_ids(files)))
        case "duplicate-id":
            original = next(make_nodes(files[1:], faults))
            nodes = chain(nodes, (original | {"summary": text} for text in islice(summaries(faults), node_count)))
        case "hub":
            edges = chain(edges, (edge(hub, other, "related", 0.5) for other in node_ids(files) if other != hub))
    return {"nodes": nodes, "edges": edges, "layers": layers, "tour": tour}


def write_graph(out: TextIO, node_count: int, variant: str = "clean", seed: int = 1) -> None:
    project = {
        "name": "generated",
        "languages": ["typescript"],
        "frameworks": [],
        "description": "A generated project, for benchmarks.",
        "analyzedAt": "2026-01-05T10:00:00Z",
        "gitCommitHash": "",
    }
    one_line = variant == "one-line"
    encode = (json.JSONEncoder(separators=(",", ":")) if one_line else json.JSONEncoder(indent=2)).encode
    # Each piece is encoded at its true depth, and the brackets around it are cut off.
    array_end, object_end = ("]", "}") if one_line else ("\n  ]", "\n}")
    out.write(encode({"version": "1.0.0", "project": project}).removesuffix(object_end))
    for part, elements in make_parts(node_count, variant, seed).items():
        remaining, is_first = iter(elements), True
        while batch := list(islice(remaining, 1000)):
            text = encode({part: batch}).removesuffix(array_end + object_end)
            out.write("," + text.partition("{" if is_first else "[")[2])
            is_first = False
        out.write(array_end)
    out.write(object_end + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="variants:\n" + "\n".join(f"  {name:19}{about}" for name, about in VARIANTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("nodes", type=int)
    parser.add_argument("output")
    parser.add_argument("--variant", choices=VARIANTS, default="clean", metavar="NAME")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.nodes < FEWEST_NODES:
        parser.error(f"a clean graph needs at least {FEWEST_NODES} nodes")
    try:
        with open(options.output, "w", encoding="utf-8", newline="\n") as out:
            write_graph(out, options.nodes, options.variant, options.seed)
    except OSError as error:
        sys.exit(f"cannot write {options.output}: {error.strerror}")


if __name__ == "__main__":
    main()
