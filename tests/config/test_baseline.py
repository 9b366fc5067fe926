import json
import os
import shutil

import pytest

import graphvet
from tests.harness import cli, edge, encode, graph

GRAPH = ".ua/knowledge-graph.json"
NAME = "graphvet-baseline.json"


@pytest.fixture
def baseline(shop):
    assert graphvet.check(shop, write_baseline=shop / NAME).baseline.accepted == 10
    return shop / NAME


def change_edges(shop, change):
    value = json.loads((shop / GRAPH).read_text("utf-8"))
    (shop / GRAPH).write_bytes(encode(value | {"edges": change(value["edges"])}))


def test_it_survives_reordering_and_is_written_the_same(shop, baseline):
    before = baseline.read_bytes()
    change_edges(shop, lambda edges: edges[::-1])
    report = graphvet.check(shop, baseline=baseline, strict=True)
    assert (report.approved, report.baseline.accepted, report.baseline.stale) == (True, 10, [])
    assert cli("check", "--write-baseline", NAME, cwd=shop).returncode == 0
    assert baseline.read_bytes() == before


def test_one_more_occurrence_is_new(shop, baseline):
    change_edges(shop, lambda edges: [*edges, edge("file:shop/api.py", "related", "file:shop/inventory.py")])
    report = graphvet.check(shop, baseline=baseline)
    assert [finding.subject for finding in report.findings] == ["file:shop/inventory.py"]
    assert not report.approved


def test_stale_entries_are_reported_unless_their_rule_did_not_run(shop, baseline):
    change_edges(shop, lambda edges: [each for each in edges if each["target"] != "file:shop/inventory.py"])
    result = cli("check", shop, "--baseline", baseline, "--no-source", "--ignore", "schema", "--format", "json")
    entry = json.loads(result.stdout)["graphs"][0]
    assert entry["baseline"]["stale"] == [{"rule": "dangling-edge", "subject": "file:shop/inventory.py", "count": 1}]
    assert any("1 baseline entry is stale" in note for note in entry["notes"])
    assert result.returncode == 0


def test_writing_again_keeps_other_graphs_and_rules_that_did_not_run(shop, baseline):
    other = shutil.copytree(shop, shop.parent / "other")
    assert not graphvet.check(other, baseline=baseline).approved
    assert cli("check", other, "--write-baseline", baseline).returncode == 0
    assert cli("check", shop, "--no-source", "--write-baseline", baseline).returncode == 0
    assert list(json.loads(baseline.read_text("utf-8"))["graphs"]) == [f"../other/{GRAPH}", GRAPH]
    assert cli("check", shop, other, "--strict", "--baseline", baseline).returncode == 0


def test_it_is_portable(shop, baseline, tmp_path):
    (shop / "graphvet.toml").write_text(f'baseline = "{NAME}"')
    assert str(tmp_path) not in baseline.read_text("utf-8")
    moved = shop.rename(tmp_path / "moved")
    assert cli("check", "..", cwd=moved / "web").returncode == 0
    assert cli("check", "--no-baseline", cwd=moved).returncode == 1
    assert cli("check", "-", "--root", moved, stdin=(moved / GRAPH).read_bytes()).returncode == 0
    (moved / ".ua").rename(moved / ".understand-anything")
    assert graphvet.check(moved).approved


def test_the_baseline_is_no_uncovered_file(shop):
    graphvet.check(shop, write_baseline=shop / "old.json")
    assert graphvet.check(shop, baseline=shop / "old.json").findings == []


def test_fix_mends_accepted_findings_and_exits_as_check_would(shop, baseline):
    result = graphvet.fix(shop, baseline=baseline)
    assert (result.approved, sum(result.fixed.values()), len(result.report.baseline.stale)) == (True, 6, 6)


def test_the_review_stays_blocked_by_an_accepted_structural_error(shop, baseline):
    result = cli("check", shop, "--baseline", baseline, "--llm-dry-run")
    assert "structural error" in result.stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (GRAPH, None),
        (".ua/domain-graph.json", None),
        (".ua/old-knowledge-graph-baseline.json", None),
        ("copy.json", encode(graph())),
        ("cut-off.json", encode(graph())[:200]),
        ("package.json", b'{"version": 1, "name": "x"}'),
        ("README.md", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_replaces_nothing_but_a_baseline(shop, name, content):
    target = shop / name
    if content:
        target.write_bytes(content)
    before = target.exists() and target.read_bytes()
    with pytest.raises(graphvet.GraphvetError):
        graphvet.check(shop, write_baseline=target)
    assert (target.exists() and target.read_bytes()) == before


def test_no_report_replaces_it(shop, baseline):
    before = baseline.read_bytes()
    assert cli("check", shop, "--baseline", baseline, "-o", baseline).returncode == 2
    assert baseline.read_bytes() == before


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_it_reads_as_people_save_and_type_it(shop, baseline, codec):
    text = baseline.read_text("utf-8").replace("\n", "\r\n").replace(": 1", ': " 1"').replace(".ua/", ".\\\\.ua\\\\")
    baseline.write_bytes(text.replace("dangling-edge", "Dangling_Edge ").replace("graphs", "Graphs").encode(codec))
    assert graphvet.check(shop, baseline=baseline, strict=True).approved


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 2, "graphs": {}}', "version is 2"),
        ('{"version": 1, "grafs": {}}', "did you mean 'graphs'"),
        ('{"version": 1, "graphs": {"g": {"findings": {"self-edge": {"x": -1}}}}}', "expected `int` >= 0"),
        ("{\n<<<<<<< HEAD\n", "merge conflict"),
        ('{"version": 1,}', "trailing comma$"),
        ("[]", "expected an object"),
        pytest.param("[" * 100_000, "nested", id="deep"),
    ],
)
def test_a_bad_baseline_names_its_fault(shop, content, message):
    (shop / NAME).write_text(content)
    with pytest.raises(graphvet.GraphvetError, match=message):
        graphvet.check(shop, baseline=shop / NAME)


@pytest.mark.posix
@pytest.mark.parametrize("flag", ["--baseline", "--write-baseline"])
def test_what_is_no_ordinary_file_exits_2(shop, flag):
    os.mkfifo(shop / "pipe")
    with open(shop / "huge", "wb") as file:
        file.truncate(1 << 30)
    for name, message in (("pipe", "a pipe"), ("web", "a directory"), ("huge", "over the limit")):
        result = cli("check", "--no-source", flag, name, cwd=shop)
        assert (result.returncode, message in result.stderr) == (2, True)
