"""`check --since`: a pull request's own findings."""

import json

import pytest

import graphvet
from graphvet.output.formats import FORMATS
from tests.code.projects import GRAPH, module
from tests.harness import edge, encode, node
from tests.history.support import APP, CART, FILES, TAX, respelt, shop
from tests.teams.support import Repository, added

OLD_FAULT, NEW_FAULT = edge(APP, "related", "concept:old-ghost"), edge(APP, "related", "concept:new-ghost")


@pytest.fixture
def branch(repo):
    """A branch off a main whose graph is rejected and stale, and lacks a file."""
    commit = repo.commit(FILES | {"old.py": module("old")})
    graph = added(shop(commit), nodes=[node("function:cart.py:invented")], edges=[OLD_FAULT])
    repo.commit({GRAPH: encode(graph), "README.md": "# The shop\n"})
    repo.git("switch", "-qc", "topic")
    return repo


def found(repo, since="main", **options):
    return sorted((each.rule, each.subject) for each in graphvet.check(repo.root, since=since, **options).findings)


def test_a_branch_that_changes_nothing_hears_nothing(branch):
    whole = graphvet.check(branch.root)
    (entry,) = json.loads(branch.graphvet("--since", "main", "--strict", "--format", "json").stdout)["graphs"]
    assert (whole.approved, entry["approved"], entry["findings"]) == (False, True, [])
    assert entry["since"] == {"commit": branch.git("rev-parse", "main"), "known": len(whole.findings)}


def test_a_change_of_the_code_alone(branch):
    branch.commit({"new.py": module("new")})
    assert found(branch) == [("stale-graph", branch.git("rev-parse", "main^")), ("uncovered-file", "new.py")]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_has_the_new_finding_alone(branch, name):
    branch.commit({GRAPH: encode(added(branch.read(), edges=[NEW_FAULT]))})
    done = branch.graphvet("--since", "main", "--format", name)
    assert done.returncode == 1
    assert "dangling-edge" in done.stdout
    assert "missing-symbol" not in done.stdout
    assert "that main already had" in done.stdout


def test_old_findings_follow_a_file_that_moves(branch):
    branch.git("mv", "cart.py", "basket.py")
    branch.git("mv", "old.py", "older.py")
    app = FILES["app.py"].replace("cart", "basket")
    branch.commit({GRAPH: encode(respelt(branch.read(), "cart.py", "basket.py")), "app.py": app})
    assert [rule for rule, _ in found(branch)] == ["stale-graph"]


def test_of_two_findings_with_one_subject_the_new_one_is_reported(branch):
    graph = branch.read()
    graph["edges"].insert(0, edge(CART, "related", OLD_FAULT["target"]))
    branch.write({GRAPH: encode(graph)})
    (finding,) = graphvet.check(branch.root, since="main", source=False).findings
    assert finding.pointer.startswith("/edges/0")


def test_a_branch_that_lags_is_not_blamed_for_what_main_has_mended(branch):
    branch.git("switch", "-q", "main")
    branch.commit({GRAPH: encode(shop(branch.git("rev-parse", "HEAD")))})
    branch.git("switch", "-q", "topic")
    assert found(branch) == []


def test_the_files_beside_the_graph_are_read_from_that_commit_too(branch):
    branch.commit({".ua/meta.json": json.dumps({"gitCommitHash": "f" * 40})})
    assert [rule for rule, _ in found(branch)] == ["sidecar-mismatch"]
    assert found(branch, "HEAD") == []


def test_a_baseline_and_the_commit_do_not_accept_one_finding_twice(branch):
    baseline = branch.root.parent / "baseline.json"
    graphvet.check(branch.root, write_baseline=baseline)
    branch.write({GRAPH: encode(added(branch.read(), edges=[OLD_FAULT | {"source": TAX}]))})
    assert found(branch, baseline=baseline) == [("dangling-edge", OLD_FAULT["target"])]


@pytest.mark.parametrize("earlier", [None, "{"])
def test_all_is_new_where_the_commit_has_no_readable_graph(branch, earlier):
    graph = branch.read()
    branch.commit({GRAPH: earlier})
    branch.write({GRAPH: encode(graph)})
    report = graphvet.check(branch.root, since="HEAD")
    assert report.findings == graphvet.check(branch.root).findings
    assert "Every finding is new" in report.notes[-1]


def test_a_shallow_clone(branch, tmp_path):
    branch.commit({GRAPH: encode(added(branch.read(), edges=[NEW_FAULT]))})
    branch.git("clone", "-q", "--depth=2", branch.root.as_uri(), str(tmp_path / "clone"))
    clone = Repository(tmp_path / "clone")
    assert found(clone, "HEAD^") == [("dangling-edge", NEW_FAULT["target"])]
    assert "git fetch --unshallow" in clone.graphvet("--since", "HEAD~2").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--since=nowhere"], "git has no commit 'nowhere'"),
        (["--since="], "git has no commit ''"),
        (["--since=main", "--write-baseline=old.json"], "cannot go with --since"),
    ],
)
def test_what_is_refused(branch, arguments, message):
    done = branch.graphvet(*arguments)
    assert done.returncode == 2
    assert message in done.stderr
