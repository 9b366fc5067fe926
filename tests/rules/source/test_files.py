import pytest

from tests.code.projects import module
from tests.harness import edge, graph, node, triples, vet
from tests.rules.source.shop import APP, CODE, found, nodes, reasons, rules


def test_a_true_graph_has_no_finding(shop):
    vetted = shop.vet(total={"lineRange": [1, 13]})
    assert vetted.rules == {}
    verified = {kind: tally.verified for kind, tally in vetted.report.source.claims.items()}
    assert verified == {"files": 2, "symbols": 1, "lines": 1, "imports": 1, "calls": 0, "relations": 1}
    assert vetted.report.source.reanalyze == []


def test_an_invented_file_rejects_once(shop):
    vetted = shop.vet(node("file:tax.py"), node("function:tax.py:rate"), edges=[edge(APP, "imports", "file:tax.py")])
    finding = vetted.only("missing-file")
    assert (finding.severity, finding.subject, finding.pointer) == ("error", "tax.py", "/nodes/3/filePath")
    assert not vetted.safe.changed
    assert nodes(vetted.forced).keys() == nodes(graph()).keys()


def test_a_deleted_file_is_drift(shop):
    shop.analyse({"tax.py": "rate = 1\n"}).commit({"tax.py": None})
    vetted = shop.vet(node("file:tax.py"))
    (finding,) = found(vetted, "missing-file")
    assert finding.drift and vetted.report.approved
    assert "file:tax.py" not in nodes(vetted.forced)


def test_a_file_committed_with_the_graph_is_drift_even_after_a_fix(shop):
    shop.save(shop.graph(node("file:tax.py"))).commit({"tax.py": "rate = 1\n"})
    shop.commit({"tax.py": None})
    shop.save(shop.graph(node("file:tax.py", tags=["fixed"]))).commit({})
    assert shop.check().approved
    assert "missing-file" in rules(shop.check())


def test_a_file_deleted_before_the_analysis_is_no_drift(shop):
    shop.save().commit({"tax.py": "rate = 1\n"})
    shop.analyse({"tax.py": None}).save(shop.graph(node("file:tax.py")))
    assert not shop.check().approved


def test_a_rename_is_followed_everywhere(shop):
    shop.commit({"cart.py": None, "lib/basket.py": "\n" * 9 + CODE["cart.py"], "app.py": "import lib.basket\n"})
    vetted = shop.vet(total={"lineRange": [1, 13]})
    assert vetted.rules == {"missing-file": 1, "wrong-lines": 1, "stale-graph": 1}
    fixed = nodes(vetted.fixed)
    assert fixed["file:lib/basket.py"]["name"] == "basket.py"
    assert fixed["function:lib/basket.py:total"]["lineRange"] == [10, 22]
    assert (APP, "imports", "file:lib/basket.py") in triples(vetted.fixed)
    assert rules(vetted.safe.report) == ["stale-graph"]


def test_a_symbol_dropped_from_a_renamed_file_stays_drift(shop):
    shop.analyse({"tax.py": module("rate", 30) + module("old", 1)})
    shop.commit({"tax.py": None, "vat.py": module("rate", 30)})
    vetted = shop.vet(node("file:tax.py"), node("function:tax.py:old"))
    assert vetted.report.approved and vetted.safe.report.approved
    assert "function:vat.py:old" in nodes(vetted.fixed)


def test_a_rename_from_before_the_analysis_rejects_and_is_followed(shop):
    shop.commit({"tax.py": module("rate")})
    vetted = shop.analyse({"tax.py": None, "vat.py": module("rate")}).vet(node("file:tax.py"))
    assert vetted.only("missing-file").severity == "error"
    assert "file:vat.py" in nodes(vetted.fixed)


def test_nodes_left_over_beside_those_of_the_new_path_are_only_removed(shop):
    shop.analyse({"tax.py": module("rate")}).commit({"tax.py": None, "vat.py": module("rate")})
    vetted = shop.vet(node("file:tax.py"), node("file:vat.py"))
    assert not vetted.safe.changed
    assert nodes(vetted.forced).keys() - nodes(graph()).keys() == {"file:vat.py"}
    assert vetted.report.source.reanalyze == []


@pytest.mark.parametrize(("claimed", "real"), [("Lib/Tax.py", "lib/tax.py"), ("src/net.rs", "src/net/mod.rs")])
def test_another_spelling_is_mended(bare, claimed, real):
    vetted = bare.write({real: ""}).vet(node(f"file:{claimed}"))
    vetted.only("missing-file")
    assert nodes(vetted.fixed)[f"file:{real}"]["filePath"] == real


def test_a_file_of_the_same_name_is_suggested(bare):
    vetted = bare.write({"lib/tax.py": ""}).vet(node("file:tax.py"))
    assert found(vetted, "missing-file")[0].suggestion == "lib/tax.py"


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("secret.env", "ignored by git"),
        ("settings.local.json", "ignored by git"),
        ("dist/app.js", "out of scope"),
        ("../other/a.py", "outside the root, or not a regular file"),
        ("/etc/hosts.conf", "outside the root, or not a regular file"),
        ("https://example.org/a.py", "outside the root, or not a regular file"),
        ("migrations/*.sql", "not the path of one file"),
        ("cart.py:12", "not the path of one file"),
        ("N/A", "not the path of one file"),
    ],
)
def test_absent_and_unverified(shop, path, reason):
    shop.write({".gitignore": "*.env\n"})
    vetted = shop.vet(node("config:settings", filePath=path), select="source")
    assert (vetted.rules, reasons(vetted, "files")) == ({}, {reason: 1})


def test_paths_that_are_no_fault(shop):
    shop.analyse({"lib/a.py": ""})
    vetted = shop.vet(
        node("module:lib", filePath="lib/"),
        node("module:all", filePath="."),
        node("file:lib/a.py", filePath=".\\lib\\a.py"),
        node("module:a", filePath=str(shop.root / "lib/a.py")),
        node("table:public.users", filePath=...),
        select="source",
    )
    assert vetted.rules == {}


def test_a_step_outlives_its_file(shop):
    vetted = shop.vet(node("step:buy:pay", filePath="pay.py"), select="source")
    assert vetted.only("missing-file").fix is None


def test_a_graph_of_other_code_is_said_once_and_left_alone(bare):
    paths = [f"m{number}.py" for number in range(12)]
    bare.write({f"backend/{path}": "" for path in paths})
    vetted = bare.vet(*(node(f"file:{path}") for path in paths), node("function:cart.py:other"), select="source")
    assert "'backend'" in vetted.only("missing-file").message
    assert not vetted.unsafe.changed


def test_wiki_paths(bare):
    bare.write({"wiki/ideas/a.md": "", "wiki/B.md": "", "raw/paper.pdf": ""})
    pages = [node(f"article:{name}", filePath=f"{name}.md") for name in ("ideas/a", "b", "c")]
    value = graph(kind="knowledge", nodes=[*pages, node("source:paper", filePath="raw/paper.pdf")], edges=[])
    vetted = vet(value, root=bare.root, select="source")
    assert [finding.subject for finding in vetted.report.findings] == ["wiki/b.md", "wiki/c.md"]
    assert nodes(vetted.fixed)["article:B"]["filePath"] == "B.md"


def test_a_design_graph_has_no_source(bare):
    assert vet(graph(node("file:nope.py"), kind="design"), root=bare.root).rules == {}


def test_uncovered_files_come_code_first(shop):
    shop.analyse({"README.md": "", "z.py": "", "logo.png": "", ".ua/meta.json": "", "graphvet.toml": ""})
    shop.write({"new.py": ""})
    findings = found(shop.vet(), "uncovered-file")
    assert [(each.subject, each.drift) for each in findings] == [
        ("new.py", True),
        ("z.py", False),
        ("README.md", False),
    ]
    assert [each.cause for each in findings] == ["code", "code", "other"]


@pytest.mark.parametrize("name", ["domain-graph.json", "billing-knowledge-graph.json"])
def test_a_partial_graph_need_not_cover_everything(shop, name):
    shop.analyse({"z.py": ""}).save().save(name=f".ua/{name}")
    assert (rules(shop.check()), rules(shop.check(f".ua/{name}"))) == (["uncovered-file"], [])


def test_a_node_for_a_file_out_of_scope(shop):
    shop.write({".gitignore": "secret.py\n", "secret.py": "", "dist/a.js": "", ".ua/config.json": ""})
    vetted = shop.vet(node("file:secret.py"), node("file:dist/a.js"), node("config:.ua/config.json"))
    assert vetted.rules == {"ignored-file": 2}


def test_following_a_move_is_a_guess_if_it_renames_a_shared_id(shop):
    shop.analyse({"a.py": "def f(): ...\n", "b.py": "b = 1\n"}).commit({"a.py": None, "z.py": "def f(): ...\n"})
    twins = [node("file:a.py"), node("file:a.py", filePath="b.py")]
    assert found(shop.vet(*twins, select="missing-file"), "missing-file")[0].fix == "unsafe"


def test_a_move_is_followed_with_crlf_and_in_an_id_with_a_hash(shop):
    code = b"def f():\r\n  pass\r\n"
    shop.analyse({"a.py": code}).write({"a.py": None, "z.py": code})
    assert "function:z.py#f" in nodes(shop.vet(node("function:a.py#f", name="f", filePath="a.py")).fixed)
