"""An accented letter may be one character or two. Both spell one name."""

import json
import os
import unicodedata

import pytest

import graphvet
from tests.code.projects import GRAPH, module
from tests.harness import cli, edge, encode, graph, node
from tests.rules.source.shop import nodes, rules

pytestmark = pytest.mark.parametrize(("on_disk", "in_graph"), [("NFC", "NFD"), ("NFD", "NFC"), ("NFD", "NFD")])
PATH = "été/café.py"


def spelt(form, text):
    return unicodedata.normalize(form, text)


def accented_nodes(form):
    return node(spelt(form, f"file:{PATH}")), node(spelt(form, f"function:{PATH}:crème"))


@pytest.fixture
def cafe(shop, on_disk, in_graph):
    shop.analyse({spelt(on_disk, PATH): module(spelt(on_disk, "crème"))})
    shop.save(shop.graph(*accented_nodes(in_graph))).commit({})
    return shop


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
@pytest.mark.parametrize("options", [(), ("--rev", "HEAD")])
def test_the_graph_is_true(cafe, locale, options):
    environment = os.environ | {"LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = cli("check", cafe.root, "--format=json", *options, env=environment)
    (report,) = json.loads(done.stdout)["graphs"]
    assert (report["findings"], report["claims"]["symbols"]["verified"]) == ([], 2)


def test_without_git(bare, on_disk, in_graph):
    assert bare.write({spelt(on_disk, PATH): module("crème")}).vet(*accented_nodes(in_graph)).rules == {}


def test_a_deleted_file_is_drift(cafe, on_disk):
    cafe.commit({spelt(on_disk, PATH): None})
    assert [each.drift for each in cafe.check().findings if each.rule == "missing-file"] == [True]


def test_a_move_is_followed(cafe, on_disk, in_graph):
    cafe.commit({spelt(on_disk, PATH): None, "bar.py": module(spelt(on_disk, "crème"))})
    assert {"file:bar.py", spelt(in_graph, "function:bar.py:crème")} <= nodes(
        graphvet.fix(cafe.root / GRAPH).data
    ).keys()


def test_an_import(shop, on_disk, in_graph):
    shop.analyse({"a.js": spelt(in_graph, "import './café.js';\n"), spelt(on_disk, "café.js"): "export {};\n"})
    target = spelt(in_graph, "file:café.js")
    shop.save(shop.graph(node("file:a.js"), node(target), edges=[edge("file:a.js", "imports", target)]))
    assert (rules(shop.check()), shop.check().source.claims["imports"].verified) == ([], 2)


def test_an_update_that_only_respells_loses_nothing(tmp_path, on_disk, in_graph):
    (tmp_path / "old.json").write_bytes(encode(graph(*accented_nodes(on_disk))))
    report = graphvet.check(encode(graph(*accented_nodes(in_graph))), against=tmp_path / "old.json")
    assert report.findings == []
