"""A small project with its graph, and the ways in which an update changes one."""

import json

from tests.harness import edge, encode, graph, layer, node, step, vet

APP, CART, TAX, README = "file:app.py", "file:cart.py", "file:tax.py", "document:README.md"
MAIN, TOTAL, SHIP = "function:app.py:main", "function:cart.py:total", "function:cart.py:ship"
FILES = {
    "app.py": "import cart\nimport tax\n\n\ndef main():\n    return cart.total([tax.RATE])\n",
    "cart.py": "def total(prices):\n    return sum(prices)\n\n\ndef ship(order):\n" + "    order.step()\n" * 11,
    "tax.py": "RATE = 0.2\n",
    "README.md": "# Shop\n",
}


def shop(commit=""):
    made = graph(
        nodes=[
            *map(node, (APP, CART, TAX, README)),
            node(MAIN, lineRange=[5, 6]),
            node(TOTAL, lineRange=[1, 2]),
            node(SHIP, lineRange=[5, 16], xNote="kept"),
        ],
        edges=[
            edge(APP, "imports", CART, description="For the total."),
            edge(APP, "imports", TAX),
            edge(APP, "contains", MAIN),
            edge(CART, "contains", TOTAL),
            edge(CART, "contains", SHIP),
            edge(MAIN, "calls", TOTAL),
            edge(README, "documents", CART),
            edge(README, "documents", APP),
        ],
        layers=[layer("entry", [APP, README]), layer("cart", [CART]), layer("tax", [TAX])],
        tour=[
            step(at, [each], description=f"Read {each}.") for at, each in enumerate((README, APP, CART, TAX, SHIP), 1)
        ],
    )
    made["project"]["gitCommitHash"] = commit
    return made


def without(value, *ids):
    def unlisted(groups):
        groups = [group | {"nodeIds": [each for each in group["nodeIds"] if each not in ids]} for group in groups]
        return [group for group in groups if group["nodeIds"]]

    return value | {
        "nodes": [each for each in value["nodes"] if each["id"] not in ids],
        "edges": [each for each in value["edges"] if each["source"] not in ids and each["target"] not in ids],
        "layers": unlisted(value["layers"]),
        "tour": unlisted(value["tour"]),
    }


def unlinked(value, *pairs):
    return value | {"edges": [each for each in value["edges"] if (each["source"], each["target"]) not in pairs]}


def reworded(value, path=""):
    nodes = value["nodes"]
    return value | {"nodes": [n | {"summary": f"Anew: {n['summary']}"} if path in n["id"] else n for n in nodes]}


def respelt(value, before, after):
    return json.loads(json.dumps(value).replace(before, after))


def against(repo, old, new, **options):
    previous = repo.root.parent / "previous.json"
    previous.write_bytes(encode(old))
    return vet(new, root=repo.root, against=previous, **options)


def history(vetted):
    return {(f.rule, f.severity, f.subject) for f in vetted.report.findings if f.rule.startswith("lost-")}


def content(value):
    return {part: sorted(json.dumps(each, sort_keys=True) for each in value[part]) for part in PARTS}


def by_id(value):
    return {each["id"]: each for each in value["nodes"]}


PARTS = ("nodes", "edges", "layers", "tour")
