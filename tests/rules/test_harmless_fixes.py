"""Graphs that a fix could make worse."""

import json
import os

import pytest

import graphvet
from tests.harness import edge, encode, graph, layer, node, triples, vet

APP, CART = "file:app.py", "file:cart.py"


def by_id(value):
    return {each["id"]: each for each in value["nodes"]}


@pytest.mark.parametrize(
    ("written", "path"),
    [
        (r'"caf\303\251/a.py"', "café/a.py"),
        (r"\350\213\227/a.py", "苗/a.py"),
        (r'"lib/\350\213\227.py"', "lib/苗.py"),
        (r'"caf\\303\\251/a.py"', "café/a.py"),
        (r'caf\303\251/a.py"', "café/a.py"),
        (r'"caf\303\251/a.py', "café/a.py"),
        ('"my lib/a.py"', "my lib/a.py"),
        (r"logs\2024\101\a.py", "logs/2024/101/a.py"),
    ],
)
def test_a_path_as_git_prints_it_is_decoded(written, path):
    file = node(f"file:{written}", filePath=written, name=written.rpartition("/")[2] if "/" in written else "a.py")
    fixed = by_id(vet(graph(file, node(f"function:{written}:run", filePath=written))).fixed)
    assert fixed[f"function:{path}:run"]["filePath"] == path
    assert fixed[f"file:{path}"]["name"] == path.rpartition("/")[2]


@pytest.mark.parametrize(("path", "count"), [("../old/a.py", 1), ("lib/../../a.py", 1), ("lib/..a.py", 0)])
def test_a_path_that_leaves_the_project_is_reported_and_kept(path, count):
    vetted = vet(graph(node(f"file:{path}")))
    assert (vetted.rules.get("path-style", 0), vetted.unsafe.changed) == (count, False)


@pytest.mark.parametrize("rest", ["cart.py::Pear", "cart.py#Pear", "cart.py:Pear:12", "fruit::Pear"])
def test_a_name_is_taken_from_an_id_of_any_style(rest):
    fixed = vet(graph(node(f"class:{rest}", name=..., filePath="cart.py"))).fixed
    assert by_id(fixed)[f"class:{rest}"]["name"] == "Pear"


@pytest.mark.parametrize("word", ["markup", "controller", "hook", "feature"])
@pytest.mark.parametrize("prefix", ["file:{}:", "{}:", "file:", ""])
def test_a_file_of_an_invented_type_stays_a_file(word, prefix):
    fixed = vet(
        graph(node(prefix.format(word) + "site/a.html", type=word, name="a.html", filePath="site/a.html"))
    ).fixed
    assert by_id(fixed)["file:site/a.html"]["type"] == "file"


@pytest.mark.parametrize("word", ["page", "view"])
def test_a_file_does_not_become_an_article_or_a_table(word):
    fixed = by_id(vet(graph(node("file:site/a.tsx", type=word))).fixed)["file:site/a.tsx"]
    assert (fixed["type"], fixed["originalType"]) == ("file", word)


def test_a_thing_in_a_file_does_not_become_the_file():
    thing = node("file:widget:site/a.html:menu", type="widget", name="menu", filePath="site/a.html")
    assert vet(graph(thing)).fixed["nodes"][-1]["type"] == "concept"


@pytest.mark.parametrize("word", ["belongs_to", "belongs-to", "owned_by", "has", "part_of", "composes"])
@pytest.mark.parametrize("ids", [("table:a.sql:tree", "table:a.sql:plot"), ("class:a.rb:Tree", "class:b.rb:Plot")])
def test_a_reference_between_peers_is_no_containment(word, ids):
    first, second = ids
    fixed = vet(graph(node(first), node(second), extra_edges=[edge(first, word, second)])).fixed
    source, edge_type, target = triples(fixed)[2]
    assert (source, target) == ids
    assert edge_type != "contains"


def test_a_file_that_belongs_to_a_module_is_contained():
    fixed = vet(graph(node("module:shop"), extra_edges=[edge(CART, "belongs_to", "module:shop")])).fixed
    assert ("module:shop", "contains", CART) in triples(fixed)


def test_each_overload_keeps_an_edge():
    spray = "function:cart.py:spray"
    overloads = [node(spray, lineRange=[line, line + 1]) for line in (2, 10, 20)]
    vetted = vet(graph(*overloads, extra_edges=[edge(CART, "contains", spray)] * 3))
    assert (vetted.rules.get("duplicate-edge"), vetted.safe.changed) == (None, False)
    assert {(CART, "contains", spray + end) for end in ("", "#2", "#3")} <= set(triples(vetted.forced))


@pytest.mark.parametrize(
    "layers",
    [[layer("core", [])] * 2, ["core", "core"], [layer("api", [APP, CART]), layer("core", [])]],
)
def test_a_node_that_names_its_layer_joins_only_one(layers):
    value = graph(layers=layers)
    value["nodes"][:2] = [each | {"layer": "core"} for each in value["nodes"][:2]]
    result = graphvet.fix(encode(value), unsafe=True)
    assert (result.approved, [each["nodeIds"] for each in result.data["layers"]]) == (True, [[APP, CART]])


def test_a_files_id_is_its_path():
    vetted = vet(graph(node("file:python:lib/a.py", name="a.py", filePath="lib/a.py")))
    assert "upstream's update skips it" in vetted.only("id-prefix").message
    assert by_id(vetted.fixed)["file:lib/a.py"]["originalId"] == "file:python:lib/a.py"


def test_an_id_with_another_path_is_kept_while_either_may_be_right():
    assert vet(graph(node("file:lib/a.py", filePath="a.py"))).only("id-prefix").fix is None


def test_a_ci_job_does_not_make_a_domain_graph():
    assert not vet(graph(node("step:ci.yml:test"), tour=[])).report.approved
    assert vet(graph(node("flow:checkout"), tour=[])).report.approved


@pytest.mark.parametrize("earlier", [None, b'{"version": 1, "removed": []}'])
def test_a_fix_that_cannot_write_records_no_removal(tmp_path, monkeypatch, earlier):
    path, removed = tmp_path / "graph.json", tmp_path / "graphvet-removed.json"
    path.write_bytes(encode(graph(extra_edges=[edge(APP, "related", "concept:nothing")])))
    if earlier:
        removed.write_bytes(earlier)
    monkeypatch.setattr(os, "access", lambda file, _: file != str(path))
    with pytest.raises(graphvet.GraphvetError, match="read-only"):
        graphvet.fix(path, unsafe=True, write=True)
    assert (removed.read_bytes() if removed.exists() else None) == earlier


@pytest.fixture
def subdomains(tmp_path):
    """Two subdomain graphs with an edge between them, and a main graph without it."""
    sales, stock, crossing = (
        node("domain:sales"),
        node("domain:stock"),
        ("domain:sales", "cross_domain", "domain:stock"),
    )
    graphs = {
        "sales-": graph(sales, extra_edges=[edge(*crossing), edge(APP, "related", "concept:nothing")]),
        "stock-": graph(stock),
        "": graph(sales, stock),
    }
    (tmp_path / ".ua").mkdir()
    for name, value in graphs.items():
        (tmp_path / f".ua/{name}knowledge-graph.json").write_text(json.dumps(value))
    return tmp_path / ".ua", crossing


def test_an_edge_to_another_subdomain_does_not_dangle(subdomains):
    directory, crossing = subdomains
    result = graphvet.fix(directory / "sales-knowledge-graph.json", unsafe=True, source=False)
    assert (result.fixed, crossing in triples(result.data)) == ({"dangling-edge": 1}, True)


def test_an_edge_that_the_merge_dropped_comes_back(subdomains):
    directory, crossing = subdomains
    result = graphvet.fix(directory / "knowledge-graph.json", source=False)
    assert (result.fixed, crossing in triples(result.data)) == ({"lost-edge": 1}, True)


def test_no_edge_is_removed_while_another_subdomain_cannot_be_read(subdomains):
    directory, _ = subdomains
    (directory / "stock-knowledge-graph.json").write_text("{")
    with pytest.raises(graphvet.GraphvetError, match="mend it first"):
        graphvet.fix(directory / "sales-knowledge-graph.json", unsafe=True, source=False)
