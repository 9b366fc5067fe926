import json
import os
import re
import subprocess
import sys

import pytest

import graphvet
from tests.harness import cli, edge, encode, graph, layer, node

DANGLING = {"func:shop/payments.py:charge_card", "file:README.md", "file:shop/inventory.py"}
SAMPLE = """\
# café
ignore = ["dangling-edge", "source"]
strict = true

[severity]
unknown-type = "warning"
"""


def levels(project, **options):
    return {finding.rule: finding.severity for finding in graphvet.check(project, **options).findings}


def subjects(project, **options):
    return {finding.subject for finding in graphvet.check(project, **options).findings}


@pytest.mark.parametrize(
    "content",
    [
        *(SAMPLE.encode(codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.upper().replace("TRUE", '" Yes "').encode(),
        b'version = "1"\nignore = " Dangling_Edge, source"\nstrict = 1\nseverity = {unknown_type = " WARN "}',
        b'[tool.graphvet]\nstrict = "true"\nseverity = {unknown-type="warning", source="off", dangling-edge="off"}',
    ],
)
def test_it_reads_as_people_save_and_type_it(shop, content):
    (shop / "graphvet.toml").write_bytes(content)
    assert levels(shop) == {"unknown-type": "warning", "noncanonical-value": "warning"}
    assert not graphvet.check(shop).approved


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("selct = []", "no key 'selct'; did you mean 'select'?"),
        ("[lint]", "no key 'lint'; the keys are select, ignore,"),
        ('[[ignore]]\npath = "a"', "ignore[0]: expected `str`, got `object`"),
        ('[ignore-paths]\nmissing-file = ["a/*"]', "ignore-paths: 'missing-file': there is no rule 'a/*'"),
        ('ignore-paths = ["*.{js,ts}"]', "a pattern for each"),
        ('llm-command = "sh"', "no key 'llm-command'"),
        ('ignore = ["orphan-nod"]', "ignore: there is no rule 'orphan-nod'; did you mean 'orphan-node'?"),
        ('[severity]\nself-edge = "eror"', "did you mean 'error'?"),
        ("[severity]\nstrict = true", "move 'strict' above"),
        ('[ignore-paths]\napp.py = "all"', "ignore-paths[...]: expected `str | array`, got `object`"),
        ('ignore-paths = ["src\\vendor"]', "not valid TOML"),
        ('ignore-paths = ["src\\tests"]', "forward slashes"),
        ('ignore-paths = ["../x"]', "stay inside"),
        ('ignore-paths = ["!x"]', "negated"),
        ('baseline = "../b.json"', "stay inside"),
        ("baseline = 'C:\\b.json'", "stay inside"),
        ("select = 3", "select: expected `str | array`, got `int`"),
        ('strict = "maybe"', "true or false"),
        ("strict = True", "(at line 1, column 10), in 'strict = True'"),
        ("strict = true\nSTRICT = false", "given twice"),
        ("version = 2", "reads version 1"),
        pytest.param("select = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("a." * 100_000 + "b = 1", "nested too deeply", id="dotted"),
        pytest.param("#" * (2 << 20), "over the limit", id="huge"),
    ],
)
def test_a_bad_config_names_its_fault(shop, text, message):
    (shop / "graphvet.toml").write_text(text, encoding="utf-8")
    with pytest.raises(graphvet.GraphvetError, match=f"graphvet.toml.*{re.escape(message)}"):
        graphvet.check(shop)


@pytest.mark.posix
@pytest.mark.parametrize("kind", ["a pipe", "a directory", "a link"])
def test_what_is_no_file_of_the_project_exits_2_once(shop, kind):
    (shop / ".ua" / "domain-graph.json").write_bytes(encode(graph()))
    (shop.parent / "outside.toml").write_text("")
    makers = {"a pipe": os.mkfifo, "a directory": os.mkdir, "a link": lambda path: os.symlink("../outside.toml", path)}
    makers[kind](shop / "graphvet.toml")
    result = cli("check", shop)
    assert (result.returncode, result.stderr.count(f"is {kind}")) == (2, 1)


def test_pyproject_counts_only_with_our_table_and_below_our_own_file(shop):
    everything = levels(shop)
    (shop / "pyproject.toml").write_text('dependencies = ["graphvet"\n')
    assert levels(shop) == everything
    (shop / "pyproject.toml").write_text('[tool.graphvet]\nselect = "wrong-lines"\n', encoding="utf-16")
    assert set(levels(shop)) == {"wrong-lines"}
    (shop / "graphvet.toml").write_text('select = "unknown-type"')
    assert set(levels(shop)) == {"unknown-type"}
    assert set(levels(shop, config=shop / "pyproject.toml")) == {"wrong-lines"}
    assert levels(shop, config=False) == everything


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".graphvet.toml", 'select = "unknown-type"'),
        ("pyproject.toml", '[tool]\ngraphvet.select = "unknown-type"'),
        ("pyproject.toml", 'tool = {graphvet = {select = "unknown-type"}}'),
        ("pyproject.toml", '[ "tool" . "graphvet" ]\nselect = "unknown-type"'),
    ],
)
def test_other_places_for_a_config(shop, name, text):
    (shop / name).write_text(text)
    assert set(levels(shop)) == {"unknown-type"}


def test_a_graph_with_no_project_takes_the_config_of_the_working_directory(shop, tmp_path):
    loose = (shop / ".ua" / "knowledge-graph.json").rename(tmp_path / "graph.json")
    (tmp_path / "graphvet.toml").write_text('ignore = ["schema", "integrity"]')
    assert cli("check", loose, cwd=tmp_path).returncode == 0
    assert cli("check", "-", cwd=tmp_path, stdin=loose.read_bytes()).returncode == 0
    assert cli("check", loose, "--no-config", cwd=tmp_path).returncode == 1


def test_a_project_with_no_config_does_not_pay_for_the_toml_parser(shop):
    (shop / "pyproject.toml").write_text('[dependency-groups]\ndev = ["graphvet"]\n[tool.ruff]\n')
    code = "import sys, graphvet; graphvet.check(sys.argv[1], source=False); assert 'tomllib' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, shop], check=True)


def test_flags_outrank_the_config(shop):
    config = {"select": ["schema", "integrity"], "ignore": ["dangling-edge"]}
    assert set(levels(shop, config=config, select=["integrity", "wrong-lines"])) == {"dangling-edge", "wrong-lines"}
    assert set(levels(shop, config=config, ignore=["unknown-type"])) == {"noncanonical-value"}


def test_each_graph_gets_its_own_projects_config_and_gate_none(shop, tmp_path):
    (shop / "graphvet.toml").write_text('ignore = "all"')
    (tmp_path / "graphvet.toml").write_text("broken")
    assert cli("check", "shop", cwd=tmp_path).returncode == 0
    assert cli("check", "--no-config", cwd=shop).returncode == 1
    assert len(json.loads(cli("gate", ".ua/knowledge-graph.json", "-", cwd=shop).stdout)["issues"]) == 4


@pytest.mark.parametrize(
    ("config", "hidden"),
    [
        ({"ignore-paths": "shop/emails.py"}, {"shop/emails.py"}),
        ({"ignore-paths": ["web"]}, {"file:web/basket.ts -> file:web/client.ts"}),
        ({"ignore-paths": {".\\shop\\inv*.py": "integrity"}}, {"file:shop/inventory.py"}),
        ({"ignore-paths": {"**/pricing.py": ["wrong-lines"]}}, {"function:shop/pricing.py:order_total"}),
        ({"ignore-paths": {"shop/": "self-edge"}}, set()),
        ({"ignore-ids": "function:*:refund_card"}, {"function:shop/payments.py:refund_card"}),
        ({"ignoreIds": ["file:shop/emails.py"]}, {"shop/emails.py"}),
        ({"ignore-ids": {"*": "dangling-edge"}}, DANGLING),
    ],
)
def test_ignores_by_path_and_id(shop, config, hidden):
    assert subjects(shop) - subjects(shop, config=config) == hidden


@pytest.mark.parametrize("config", [{"ignore-paths": "app/[slug]/"}, {"ignore-ids": "file:app/[slug]/*"}])
def test_brackets_may_be_part_of_a_name_and_an_edge_belongs_to_both_ends(config):
    page = "file:app/[slug]/page.tsx"
    value = graph(node(page, tags=["Bad Tag"]), extra_edges=[edge(page, "imports", "file:gone.ts")])
    assert len(subjects(value)) == 2
    assert not subjects(value, config=config)


def test_an_ignored_finding_is_not_fixed(shop):
    (shop / "graphvet.toml").write_text('ignore = "wrong-lines"\nignore-ids = ["file:README.md"]')
    assert cli("fix", shop).returncode == 1
    left = subjects(shop, config=False)
    assert {"file:README.md", "function:shop/pricing.py:order_total"} <= left
    assert "func:shop/payments.py:charge_card" not in left


@pytest.mark.parametrize(
    "hiding",
    [{"ignore": "empty-layer"}, {"ignore-ids": "layer:old"}, {"severity": {"empty-layer": "off"}}],
)
def test_no_fix_adds_an_error_that_the_config_hides(hiding):
    value = graph()
    value["layers"].append(layer("old", ["file:gone.py"]))
    assert graphvet.fix(value, unsafe=True).changed
    result = graphvet.fix(value, unsafe=True, config=hiding)
    assert (result.changed, result.skipped) == (False, {"dangling-layer-ref": 1})


def test_fix_judges_its_result_by_the_configured_severities(shop):
    config = {"severity": {"all": "warning", "unsupported-import": "error"}}
    result = graphvet.fix(shop, write=False, config=config)
    assert {finding.rule for finding in result.report.findings if finding.severity == "error"} == {"unsupported-import"}
    assert result.fixed["unknown-type"] == 1
