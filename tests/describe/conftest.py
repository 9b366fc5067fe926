import json

import pytest

from graphvet.cli.main import main
from tests.code.projects import GRAPH, Project
from tests.harness import edge, encode, graph, layer, node, step
from tests.llm.conftest import Run, server  # noqa: F401 - keeps every SDK on the stand-in server

PACK, WRAP, SHIP = "function:cart.py:pack", "function:cart.py:wrap", "function:cart.py:ship"


def function(name, verb="step", lines=12):
    return f"def {name}(order):\n" + "".join(f"    {verb}_{name}_{n}({verb}{n})\n" for n in range(lines)) + "\n\n"


class Shop(Project):
    """A committed project whose graph is true: app.py, and cart.py with `pack` and `wrap`."""

    def __init__(self, root, capfd):
        super().__init__(root)
        self._capfd = capfd
        files = {"app.py": "import cart\n", "cart.py": function("pack") + function("wrap"), "old_prices.py": "A = 1\n"}
        app, cart, old = "file:app.py", "file:cart.py", "file:old_prices.py"
        made = graph(
            nodes=[
                node(app, summary="Starts the shop."),
                node(cart, summary="Gets an order ready."),
                node(old, summary="Last year's prices."),
                node(PACK, summary="Puts goods into boxes.", lineRange=[1, 13]),
                node(WRAP, summary="Wraps each box in paper.", lineRange=[16, 28]),
            ],
            edges=[edge(app, "imports", cart), edge(cart, "contains", PACK), edge(cart, "contains", WRAP)],
            layers=[layer("core", [app, cart, old])],
            tour=[step(1, [app]), step(2, [cart], description="The cart reads old_prices.py first.")],
        )
        made["project"]["gitCommitHash"] = self.commit(files)
        self.commit({GRAPH: encode(made)})

    @property
    def graph(self):
        return json.loads((self.root / GRAPH).read_bytes())

    def node(self, node_id):
        return next(each for each in self.graph["nodes"] if each["id"] == node_id)

    def run(self, command, *options):
        return Run(main([command, str(self.root), *map(str, options)]), *self._capfd.readouterr())

    def change(self, files):
        self.commit(files)
        assert self.run("sync").code == 0

    def plan(self, *options):
        run = self.run("describe", "--plan", *options)
        assert run.code == 0, run.err
        return json.loads(run.out)

    def items(self, *options):
        return {item["id"]: item for item in self.plan(*options)["items"]}

    def answer(self, *items, commit=None, options=()):
        answers = self.root.parent / "answers.json"
        answers.write_text(json.dumps({"commit": commit or self.git("rev-parse", "HEAD"), "items": items}))
        return self.run("describe", "--apply", answers, *options)


@pytest.fixture
def shop(tmp_path, capfd):
    return Shop(tmp_path / "shop", capfd)


@pytest.fixture
def stale(shop):
    """`pack` is rewritten, `ship` is new, and a tour step names a file that is gone."""
    shop.change({"cart.py": function("pack", "redo") + function("wrap") + function("ship"), "old_prices.py": None})
    return shop
