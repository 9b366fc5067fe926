"""A sync that the last one has left nothing to do answers from memory, and only then."""

import json

import pytest

from graphvet.cli.main import main
from tests.harness import node
from tests.sync.support import PACK, function, shop_graph

CHANGES = {
    "nothing": lambda shop: None,
    "the graph is committed": lambda shop: (shop.git("add", "-f", ".ua"), shop.commit({})),
    "a file out of scope": lambda shop: shop.commit({"poetry.lock": "x"}),
    "a file out of scope that has a node": lambda shop: shop.commit({"build/make.py": "\n" + function("make")}),
    "a commit": lambda shop: shop.commit({"post.py": "X = 1\n"}),
    "an edit": lambda shop: shop.commit({"app.py": "import lib.tax\n", "lib/cart.py": function("wrap")}),
    "an edit behind an import": lambda shop: shop.commit({"lib/door.py": function("levy", "other")}),
    "uncommitted work": lambda shop: shop.write({"post.py": "X = 1\n"}),
    "a commit that the working tree takes back": lambda shop: (
        shop.commit({"post.py": "X = 1\n"}),
        (shop.root / "post.py").unlink(),
    ),
    "a reworded commit": lambda shop: shop.git("commit", "-q", "--amend", "-m", "Reworded"),
    "the prose": lambda shop: shop.rewrite(PACK, "Packs it by size."),
    "the config": lambda shop: shop.commit({"graphvet.toml": "strict = true\n"}),
    "the scope": lambda shop: shop.write({".ua/.understandignore": "lib/\n"}),
    "a sidecar": lambda shop: shop.write({".ua/meta.json": "{}"}),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_answer_is_that_of_a_whole_run(shop, change, capsys, monkeypatch, tmp_path):
    def answer():
        exit_code = main(["sync", str(shop.root), "--format", "json"])
        return exit_code, json.loads(capsys.readouterr().out), shop.load()

    value = shop_graph()
    value["nodes"].append(node("function:build/make.py:make", lineRange=[1, 11]))
    shop.start({"build/make.py": function("make")}, value)
    shop.commit(
        {
            "lib/cart.py": "from lib.door import levy\n" + function("pack", parameters="order, size", calls=["levy"]),
            "lib/door.py": "from lib.tax import levy\n",
        }
    )
    answer()
    CHANGES[change](shop)
    before, quick = shop.data_files(), answer()
    shop.write({f".ua/{name}": content for name, content in before.items()})
    monkeypatch.setenv("GRAPHVET_CACHE_DIR", str(tmp_path / "empty"))
    assert quick == answer()
